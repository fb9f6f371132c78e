package api

// Verification holds the options of comparing the index with the record.
type Verification struct {
	Repair bool `json:"repair,omitempty" doc:"Also mend what is found."`
}

// Drift counts what a verification found, before any repair.
type Drift struct {
	Missing  int  `json:"missing" doc:"Memories without a point."`
	Orphaned int  `json:"orphaned" doc:"Points without a memory."`
	Outdated int  `json:"outdated" doc:"Points that differ from their memory."`
	Pending  int  `json:"pending" doc:"Index work that is known and under way, which is not drift."`
	Repaired bool `json:"repaired"`
}

// Reindexing says how far a rebuild has come.
type Reindexing struct {
	Memories int `json:"memories"`
	Pending  int `json:"pending" doc:"What goes on in the background."`
}

// Key says what the caller's key may do.
type Key struct {
	Actor string `json:"actor" doc:"As receipts name it."`
	Role  string `json:"role" doc:"read, write or admin in the namespace, or empty for none."`
}
