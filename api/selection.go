package api

// Selector selects memories, outdated ones too. All that it gives must hold.
type Selector struct {
	IDs            []string `json:"ids,omitzero" doc:"Any of these."`
	SourceIDs      []string `json:"source_ids,omitzero" doc:"Any of these."`
	Tags           []string `json:"tags,omitzero" doc:"All of these."`
	Kinds          []string `json:"kinds,omitzero" enum:"note,turn,fact" doc:"Any of these."`
	Filter         Object   `json:"filter,omitzero" doc:"On the metadata, as in a search."`
	ObservedAfter  *string  `json:"observed_after,omitempty" doc:"Inclusive. A bare date is midnight in the service's time zone."`
	ObservedBefore *string  `json:"observed_before,omitempty" doc:"Exclusive."`
	Mentions       []string `json:"mentions,omitzero" doc:"Up to 100 strings. Any occurs in a text, an old text, a speaker, metadata, a claim, a tag or what the memory asserts, ignoring case and width; in scripts with spaces, as whole words."`
	Entity         *string  `json:"entity,omitempty" doc:"An entity's id, name#type or name: the memories that assert it, or mention its name or an alias."`
}

// Finding asks for a page of the memories that a selector selects.
type Finding struct {
	Select Selector `json:"select"`
	Limit  *int     `json:"limit,omitempty" doc:"From 1 to 1000; 100 by default."`
	Cursor string   `json:"cursor,omitempty" doc:"The next_cursor of the page before."`
}

// Found is a memory with its history.
type Found struct {
	Namespace string `json:"namespace"`
	Memory
	History          []Event `json:"history" doc:"Its latest 100 versions, oldest first."`
	HistoryTruncated bool    `json:"history_truncated,omitempty" doc:"It has earlier ones, which GET memories/{id}/history lists."`
}

// Forgetting forgets the memories that a selector selects.
type Forgetting struct {
	Select    Selector `json:"select"`
	Cascade   *bool    `json:"cascade,omitempty" doc:"Also their descendants; true by default."`
	WithTurns *bool    `json:"with_turns,omitempty" doc:"Also the turns that selected facts came from, and the assistant's replies to those; true by default."`
	DryRun    bool     `json:"dry_run,omitempty" doc:"Change nothing."`
	Terms
}

// Across names the namespaces of a request that spans several.
type Across struct {
	Namespaces string `json:"namespaces" doc:"A glob, in which only * is special. Namespaces in which the key lacks the role are passed over."`
}

// FindingAcross is a Finding in several namespaces.
type FindingAcross struct {
	Across
	Finding
}

// ForgettingAcross is a Forgetting in several namespaces.
type ForgettingAcross struct {
	Across
	Forgetting
}

// ForgottenIn is the receipt of one namespace.
type ForgottenIn struct {
	Namespace string `json:"namespace"`
	Forgotten
}

// ForgottenAcross has a receipt for each namespace that had a match, in order.
type ForgottenAcross struct {
	Receipts []ForgottenIn `json:"receipts" doc:"Their lists hold 100000 ids in all."`
	Plan     string        `json:"plan,omitempty" doc:"Of a dry run: what to send as expect. It also fits what a run that was cut short has left."`
}

// JournalApplied counts the lines that were sent to the journal.
type JournalApplied struct {
	Applied int `json:"applied"`
	Known   int `json:"known" doc:"Those that the record had already."`
}
