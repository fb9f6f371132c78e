package api

import "time"

// Recall is the record of one search or context. It has no query.
type Recall struct {
	ID        string      `json:"id"`
	At        time.Time   `json:"at"`
	Reference string      `json:"reference,omitempty"`
	Hits      []RecallHit `json:"hits" doc:"In the order in which they were given."`
}

// RecallHit is a memory as it was when it was returned. One that has been forgotten says only that.
type RecallHit struct {
	MemoryID  string   `json:"memory_id,omitempty"`
	Version   int      `json:"version,omitempty"`
	Score     *float64 `json:"score,omitempty" doc:"0 for a line of a context that was no hit of its search."`
	Forgotten bool     `json:"forgotten,omitempty"`
}

// RecallFilter narrows a list of recalls. An empty field filters nothing.
type RecallFilter struct {
	Reference string `query:"reference"`
	MemoryID  string `query:"memory_id" doc:"Only those that returned this memory."`
}
