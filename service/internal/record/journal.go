package record

import (
	"context"

	"github.com/stemma-memory/stemma/graphrepo"
)

// Entries is the record's copy of the journal.
type Entries struct{ graphrepo.Journal }

// NewEntries returns a store's.
func NewEntries(s *Store) Entries { return Entries{s.graph} }

// Guard has Admit call check last, so that it can hold a request or refuse it. Call it before the store is used.
func (s *Store) Guard(check func(context.Context) error) { s.guard = check }

// Outages counts the failed checks of the store, and the times that it was found replaced. After either it may have gone back.
func (s *Store) Outages() int64 { return s.outages.Load() }
