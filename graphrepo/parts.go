package graphrepo

import (
	"context"

	"github.com/stemma-memory/stemma/memory"
)

// PartReader reads parts of memories, at a cost that does not grow with their
// histories or their sources. It leaves out trails and what does not exist.
type PartReader interface {
	// Heads returns memories without their statements.
	Heads(ctx context.Context, serials []int64) ([]memory.Head, error)
	// Statements returns, by serial, those that each need selects, without their
	// events. They are in no order, and one may come twice.
	Statements(ctx context.Context, needs map[int64]memory.Need) (map[int64][]memory.Statement, error)
	// History returns a page of a memory's versions.
	History(ctx context.Context, serial int64, page HistoryPage) ([]memory.HistoryEntry, error)
	// SourcesOf lists the ids of a memory's sources, in order.
	SourcesOf(ctx context.Context, serial int64, after string, limit int) ([]string, error)
	// StatedBy returns those of the memories that have a statement from any of the sources.
	StatedBy(ctx context.Context, serials []int64, sources []string) ([]int64, error)
}

// HistoryPage selects up to Limit versions whose numbers lie strictly between After and Before.
type HistoryPage struct {
	After, Before int64
	Limit         int
	NewestFirst   bool
}
