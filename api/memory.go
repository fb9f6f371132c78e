package api

import "time"

// Origin says who makes a statement, and when they learnt it.
type Origin struct {
	SourceID   *string `json:"source_id,omitempty" doc:"The conversation, document or tool that it came from. Without one, a memory is its own source."`
	SourceType *string `json:"source_type,omitempty" enum:"bootstrapped,user_input,agent,tool_output"`
	IsExplicit *bool   `json:"is_explicit,omitempty" doc:"The user asked for it to be remembered."`
	ObservedAt *string `json:"observed_at,omitempty" doc:"RFC 3339 or a date; now by default."`
}

// Lifetime says how long a statement counts. A repeat that does not send a field keeps it.
type Lifetime struct {
	Durable   *bool   `json:"durable,omitempty" doc:"It does not decay, and is never pruned."`
	ExpiresAt *string `json:"expires_at,omitempty" doc:"RFC 3339 or a date, from which it is outdated; or never."`
}

// Period is a time in which something was current.
type Period struct {
	From time.Time  `json:"from"`
	To   *time.Time `json:"to" nullable:"true" doc:"Exclusive, and null while it has no end."`
}

// Viewpoint says from when a read looks.
type Viewpoint struct {
	AsOf            string `query:"as_of" doc:"RFC 3339 or a date. Answer with what was valid then."`
	IncludeOutdated bool   `query:"include_outdated" doc:"Also what is outdated, or with as_of was then."`
}

// Statement is one source saying one text.
type Statement struct {
	ID   *string `json:"id,omitempty" doc:"The memory to create, corroborate or edit."`
	Text string  `json:"text" doc:"At most 64 KiB."`
	Origin
	Lifetime
	Confidence      *float64       `json:"confidence,omitempty" doc:"From 0 to 1. Replaces the base confidence of the source type."`
	Tags            []string       `json:"tags,omitzero"`
	Metadata        Object         `json:"metadata,omitzero" doc:"At most 16 KiB and 8 levels."`
	DerivedFrom     []string       `json:"derived_from,omitzero" doc:"The ids of the memories that it was derived from."`
	Claim           *Claim         `json:"claim,omitempty"`
	Supersedes      []string       `json:"supersedes,omitzero" doc:"The ids of the memories that it replaces."`
	Entities        []EntityFact   `json:"entities,omitzero"`
	Relations       []RelationFact `json:"relations,omitzero"`
	Extract         bool           `json:"extract,omitempty" doc:"Also assert the entities and relations that rules find in the text."`
	ExpectedVersion *int           `json:"expected_version,omitempty" doc:"Refuse unless the memory is at this version; 0 if it must not exist."`
}

// Claim gives a key a value. Memories that give one key different values conflict.
type Claim struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// Batch is written whole or not at all, in order and at one instant.
type Batch struct {
	Memories []Statement `json:"memories" doc:"At most 1000."`
}

// BatchResult holds each item's memory as it is after the whole batch.
type BatchResult struct {
	Items []Memory `json:"items"`
}

// Patch replaces a memory's tags or metadata, or the lifetime of all its statements.
type Patch struct {
	Tags            []string `json:"tags,omitzero"`
	Metadata        Object   `json:"metadata,omitzero"`
	ExpectedVersion *int     `json:"expected_version,omitempty"`
	Lifetime
}

// Memory is a text with its provenance.
type Memory struct {
	ID                   string     `json:"id"`
	Text                 string     `json:"text"`
	Metadata             Object     `json:"metadata"`
	DerivedFrom          []string   `json:"derived_from" doc:"At most 1000."`
	DerivedFromTruncated bool       `json:"derived_from_truncated,omitempty" doc:"derived_from leaves some out. The lineage has them."`
	Claim                *Claim     `json:"claim,omitempty"`
	Status               string     `json:"status" enum:"current,superseded,outranked"`
	Stale                bool       `json:"stale" doc:"An ancestor was edited, superseded or outranked after this text was written."`
	Indexed              bool       `json:"indexed" doc:"The next search sees this version."`
	Provenance           Provenance `json:"provenance"`

	Durable      bool       `json:"durable" doc:"A statement of its text does not decay."`
	ExpiresAt    *time.Time `json:"expires_at" nullable:"true" doc:"Null unless all statements of its text expire."`
	Expired      bool       `json:"expired"`
	Valid        []Period   `json:"valid" doc:"The periods in which it was current, by observed_at. At most the latest 1000."`
	Supersedes   []string   `json:"supersedes" doc:"At most 1000."`
	SupersededBy []string   `json:"superseded_by" doc:"At most 1000."`
	OutrankedBy  []string   `json:"outranked_by" doc:"While it is outranked, the memory that took its place."`
	Truncated    bool       `json:"truncated,omitempty" doc:"valid, supersedes or superseded_by leaves some out."`

	Kind     string  `json:"kind" enum:"note,turn,fact" doc:"A note was written directly."`
	Speaker  string  `json:"speaker,omitempty" doc:"Who said a turn, or the turns of a fact."`
	Position *int    `json:"position,omitempty" doc:"That of a turn's message in its conversation."`
	Quotes   []Quote `json:"quotes,omitempty" doc:"The words that a fact rests on. At most the latest 10."`
}

// Provenance says why a memory is believed, and how much.
type Provenance struct {
	SourceType         string     `json:"source_type" enum:"bootstrapped,user_input,agent,tool_output"`
	IsExplicit         bool       `json:"is_explicit"`
	Sources            []string   `json:"sources" doc:"The sources with a statement, of old texts too, in the order in which they came. At most 1000."`
	SourceCount        int        `json:"source_count" doc:"How many sources it has in all."`
	SourcesTruncated   bool       `json:"sources_truncated,omitempty" doc:"sources leaves some out. GET memories/{id}/sources lists them all."`
	Confidence         float64    `json:"confidence"`
	Tier               string     `json:"tier" enum:"very_high,high,medium,low,very_low"`
	CorroborationCount int        `json:"corroboration_count"`
	Factors            Factors    `json:"factors"`
	CreatedAt          time.Time  `json:"created_at"`
	UpdatedAt          time.Time  `json:"updated_at"`
	ObservedAt         time.Time  `json:"observed_at"`
	LastAccessedAt     *time.Time `json:"last_accessed_at" nullable:"true"`
	Version            int        `json:"version"`
	Tags               []string   `json:"tags"`
}

// Factors give confidence = min(1, base × decay + corroboration + access).
type Factors struct {
	Base          float64 `json:"base"`
	Decay         float64 `json:"decay"`
	Corroboration float64 `json:"corroboration"`
	Access        float64 `json:"access"`
}

// MemoryFilter narrows a list of memories. An empty field filters nothing.
type MemoryFilter struct {
	SourceID   string `query:"source_id"`
	SourceType string `query:"source_type" enum:"bootstrapped,user_input,agent,tool_output"`
	Tag        string `query:"tag"`
	Tier       string `query:"tier" enum:"very_high,high,medium,low,very_low"`
	Status     string `query:"status" enum:"current,superseded,outranked"`
	ClaimKey   string `query:"claim_key" doc:"Only memories whose claim has this key."`
	Kinds      string `query:"kinds" doc:"Any of note, turn and fact, with commas between."`
	Filter     string `query:"filter" doc:"On the metadata: a search's filter, as JSON."`
	// NewestFirst goes by when a memory was stored.
	NewestFirst bool `query:"newest_first"`
	Viewpoint
}

// Event is one version of a memory.
type Event struct {
	Version  int       `json:"version"`
	Event    string    `json:"event" enum:"created,corroborated,edited,updated,retracted"`
	At       time.Time `json:"at"`
	SourceID string    `json:"source_id,omitempty" doc:"Absent for a patch."`
	Text     string    `json:"text,omitempty" doc:"Absent for a retraction, and where the text has been forgotten."`
}

// MemorySource is a source that has a statement of a memory.
type MemorySource struct {
	ID string `json:"id"`
}

// Lineage is what a memory was derived from and what was derived from it.
type Lineage struct {
	Ancestors   []string      `json:"ancestors"`
	Descendants []string      `json:"descendants"`
	Depth       int           `json:"depth" doc:"The longest way to a root."`
	Edges       []LineageEdge `json:"edges"`
	// The counts are exact, also where the lists are cut.
	AncestorCount   int  `json:"ancestor_count"`
	DescendantCount int  `json:"descendant_count"`
	Truncated       bool `json:"truncated,omitempty" doc:"It has more than 10000 ancestors, 10000 descendants or 20000 edges. The nearest are shown; ask for the lineage of those to go on."`
}

// LineageEdge says that Child was derived from Parent.
type LineageEdge struct {
	Child  string `json:"child"`
	Parent string `json:"parent"`
}

// Conflict is a claim key that has an outranked memory.
type Conflict struct {
	Key       string   `json:"key"`
	Winner    string   `json:"winner"`
	Memories  []string `json:"memories" doc:"All with this key that are not superseded: the winner, and then the strongest first. At most 1000."`
	Values    []string `json:"values" doc:"The value that each of those gives the key, cut to 200 bytes."`
	Truncated bool     `json:"truncated,omitempty" doc:"There are more; the winner's rivals lists those with another value."`
}
