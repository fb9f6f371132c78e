package graphrepo

import "context"

// Entry is the record's copy of a line of the journal. It belongs to no namespace, and is never deleted.
type Entry struct {
	ID string
	// Seq orders entries by when they were made.
	Seq int64
	// Body is "" where only ids are asked for.
	Body string
}

// Journal holds the entries that the record has applied.
type Journal interface {
	// AddEntry adds one that changes no namespace, unless its id is there.
	AddEntry(ctx context.Context, entry Entry) error
	CountEntries(ctx context.Context) (int, error)
	// NewestEntries returns them by falling Seq, without their bodies.
	NewestEntries(ctx context.Context, limit int) ([]Entry, error)
	// Entries returns those with the ids, with their bodies if whole.
	Entries(ctx context.Context, ids []string, whole bool) ([]Entry, error)
}

// JournalWriter adds entries in the transaction that applies them.
type JournalWriter interface {
	// HasEntry reports whether there is one with an id, or with "" any at all.
	HasEntry(ctx context.Context, id string) (bool, error)
	AddEntry(ctx context.Context, entry Entry) error
}
