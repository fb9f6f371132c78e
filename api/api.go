// Package api holds the requests and replies of the HTTP API. The OpenAPI
// document is generated from these types. In a request, a nil field is absent.
package api

import (
	"bytes"
	"time"
)

// Object is a user's JSON object, kept as text so that no number loses digits.
type Object []byte

// MarshalJSON writes an absent object as an empty one.
func (o Object) MarshalJSON() ([]byte, error) {
	if len(o) == 0 {
		return []byte("{}"), nil
	}
	return o, nil
}

// UnmarshalJSON reads null as absent.
func (o *Object) UnmarshalJSON(data []byte) error {
	*o = nil
	if string(data) != "null" {
		*o = bytes.Clone(data)
	}
	return nil
}

// Paging selects a page of a list.
type Paging struct {
	Limit  int    `query:"limit" default:"100" doc:"Items on the page, from 1 to 1000."`
	Cursor string `query:"cursor" doc:"The next_cursor of the page before."`
}

// Page is a part of a list.
type Page[T any] struct {
	Items      []T    `json:"items"`
	NextCursor string `json:"next_cursor,omitempty" doc:"Absent on the last page."`
}

// Problem is an error, sent as application/problem+json.
type Problem struct {
	Status int    `json:"status"`
	Title  string `json:"title"`
	Code   string `json:"code" doc:"What went wrong, for programs."`
	Detail string `json:"detail" doc:"The field at fault and the remedy."`
}

func (p *Problem) Error() string { return p.Detail }

// Health says that the process is alive.
type Health struct {
	Status  string `json:"status" enum:"ok"`
	Version string `json:"version"`
}

// Readiness says what the service runs on, and what of it works.
type Readiness struct {
	Status   string   `json:"status" enum:"ok,degraded,down"`
	Graph    string   `json:"graph" enum:"neo4j,sqlite"`
	Vectors  string   `json:"vectors" enum:"qdrant,embedded"`
	Embedder string   `json:"embedder" enum:"local,openai,none"`
	Problems []string `json:"problems" doc:"Why the status is not ok."`
}

// Namespace is one tenant.
type Namespace struct {
	ID string `json:"id"`
}

// Source is where statements came from.
type Source struct {
	ID       string `json:"id"`
	Memories int    `json:"memories" doc:"How many memories have a statement from it."`
	Revoked  bool   `json:"revoked"`
}

// Stats describes a namespace.
type Stats struct {
	Memories     MemoryStats `json:"memories"`
	Graph        GraphStats  `json:"graph"`
	PendingIndex int         `json:"pending_index" doc:"Memories that the index has yet to write or purge."`
	CountedAt    *time.Time  `json:"counted_at,omitempty" doc:"When the counts were made, if they are kept ones. Nothing has been forgotten since."`
}

// MemoryStats counts memories.
type MemoryStats struct {
	Total        int            `json:"total"`
	Roots        int            `json:"roots"`
	Derived      int            `json:"derived"`
	MaxDepth     int            `json:"max_depth"`
	BySourceType map[string]int `json:"by_source_type"`
	ByTier       map[string]int `json:"by_tier"`
}

// GraphStats counts entities and relations.
type GraphStats struct {
	Nodes     int            `json:"nodes"`
	Edges     int            `json:"edges"`
	ByType    map[string]int `json:"by_type"`
	ByRel     map[string]int `json:"by_rel"`
	Truncated bool           `json:"truncated,omitempty" doc:"by_type or by_rel has only its 1000 most common names."`
}
