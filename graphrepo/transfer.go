package graphrepo

import (
	"context"

	"github.com/stemma-memory/stemma/memory"
)

// Position is where a namespace stands during a Store.View.
type Position struct {
	// Clock is at or above every reading in the namespace, and below every later one.
	Clock int64
	// Sweeping is true if the namespace has steps left.
	Sweeping bool
}

// TransferReader answers what exports and imports ask. No answer holds a memory's text.
type TransferReader interface {
	// Serials lists those of memories and trails, in order.
	Serials(ctx context.Context, after int64, limit int) ([]int64, error)
	// Outlines returns those of the memories and trails that exist.
	Outlines(ctx context.Context, serials []int64) ([]Outline, error)
	// Voices takes the Seqs of statements by serial, and returns those that a memory has. A trail has none.
	Voices(ctx context.Context, statements map[int64][]int64) ([]Voice, error)
	// RevokedSources lists their ids, in order.
	RevokedSources(ctx context.Context, after string, limit int) ([]string, error)
	// LastReceipt returns the highest Seq of a receipt, or 0. Every forgetting raises it.
	LastReceipt(ctx context.Context) (int64, error)
	// Burying reports whether a purge has yet to bury the point of one of these memories.
	Burying(ctx context.Context, serials []int64) (bool, error)
}

// TransferWriter holds what only an import changes.
type TransferWriter interface {
	// Revive stores new records in the places of the trails that have their
	// serials. The links that led to a trail then lead to its memory.
	Revive(ctx context.Context, records []*memory.Record, stamp Stamp) error
}

// Outline is a memory or a trail without its content. Its parents are in order.
type Outline struct {
	memory.Node
	// Size is roughly how many bytes its Record takes.
	Size int
}

// Voice is a statement without its content.
type Voice struct {
	Memory memory.Ref
	Seq    int64
	Source string
	// Current is true if it states the memory's current text.
	Current bool
}
