package api

import "time"

// Deletion holds the options of deleting a memory.
type Deletion struct {
	Cascade bool `query:"cascade" doc:"Also delete all its descendants."`
	DryRun  bool `query:"dry_run" doc:"Change nothing."`
}

// Revocation holds the options of revoking a source.
type Revocation struct {
	DryRun           bool `json:"dry_run,omitempty" doc:"Change nothing."`
	KeepCorroborated bool `json:"keep_corroborated,omitempty" doc:"Remove only this source's statements from memories that others stated too."`
}

// Receipt says that something was forgotten, and not what.
type Receipt struct {
	ID            string    `json:"id"`
	DryRun        bool      `json:"dry_run"`
	At            time.Time `json:"at"`
	Counts        Counts    `json:"counts"`
	VectorsPurged bool      `json:"vectors_purged" doc:"The vector store has confirmed."`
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
}
