package api

import "time"

// Terms are what every route that forgets takes.
type Terms struct {
	Reason string `json:"reason,omitempty" query:"reason" doc:"Kept as sent, in the receipt and the journal. At most 512 bytes."`
	Expect string `json:"expect,omitempty" query:"expect" doc:"The plan of a dry run. If anything else would go, nothing does, and the answer is plan_changed."`
}

// Deletion holds the options of deleting a memory.
type Deletion struct {
	Cascade bool `query:"cascade" doc:"Also delete all its descendants."`
	DryRun  bool `query:"dry_run" doc:"Change nothing."`
	Terms
}

// Revocation holds the options of revoking a source.
type Revocation struct {
	DryRun           bool `json:"dry_run,omitempty" doc:"Change nothing."`
	KeepCorroborated bool `json:"keep_corroborated,omitempty" doc:"Remove only this source's statements from memories that others stated too."`
	Terms
}

// Receipt says that something was forgotten, and not what.
type Receipt struct {
	ID            string    `json:"id"`
	DryRun        bool      `json:"dry_run"`
	At            time.Time `json:"at"`
	Counts        Counts    `json:"counts"`
	VectorsPurged bool      `json:"vectors_purged" doc:"The vector store has confirmed."`

	Operation string `json:"operation" doc:"delete, revoke, prune, erase, delete_entity, delete_relation or forget. Empty on a receipt of format 1."`
	Actor     string `json:"actor" doc:"The key's name or fingerprint; local for a service without keys, and schedule for its own pruning."`
	Reason    string `json:"reason,omitempty"`
	Plan      string `json:"plan,omitempty" doc:"Of a dry run: what to send as expect."`
}

// Counts says how much went.
type Counts struct {
	Deleted   int `json:"deleted"`
	Weakened  int `json:"weakened"`
	Entities  int `json:"entities"`
	Relations int `json:"relations"`
}

// Forgotten is a receipt with the ids, which are shown this once and not kept.
type Forgotten struct {
	Receipt
	Deleted   []string `json:"deleted"`
	Weakened  []string `json:"weakened"`
	Truncated bool     `json:"truncated,omitempty" doc:"A list was cut at 100000 ids. The counts are exact, and all of it is forgotten."`
}

// Pruning holds the options of pruning.
type Pruning struct {
	DryRun bool `json:"dry_run,omitempty" doc:"Change nothing."`
	Terms
}
