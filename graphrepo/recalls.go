package graphrepo

import (
	"context"
	"time"
)

// Recall says what a search returned. It holds no text but the caller's reference.
type Recall struct {
	ID        string      `json:"id"`
	Seq       int64       `json:"seq"`
	At        time.Time   `json:"at"`
	Reference string      `json:"reference,omitzero"`
	Hits      []RecallHit `json:"hits"`
}

// RecallHit names a memory by its serial, so that nothing of a forgotten one is left.
type RecallHit struct {
	Serial  int64   `json:"serial"`
	Version int     `json:"version"`
	Score   float64 `json:"score"`
}

// RecallFilter selects the recalls with the IDs if it has any, and otherwise a page by falling Seq. An empty field filters nothing.
type RecallFilter struct {
	IDs       []string
	Reference string
	Serial    int64
	Before    int64
	Limit     int
}

// RecallReader finds recalls.
type RecallReader interface {
	Recalls(ctx context.Context, filter RecallFilter) ([]Recall, error)
}

// RecallWriter stores and expires them.
type RecallWriter interface {
	AddRecalls(ctx context.Context, recalls []Recall) error
	// ExpireRecalls deletes up to limit from before a time, and returns how many.
	ExpireRecalls(ctx context.Context, before time.Time, limit int) (int, error)
}
