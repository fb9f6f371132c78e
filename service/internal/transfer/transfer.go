// Package transfer moves a namespace out and in, in the format of package
// archive. An export reads the record a page at a time. An import stores
// through package write, and asks the index only to clear tombstones.
package transfer

import (
	"golang.org/x/sync/semaphore"

	"github.com/stemma-memory/stemma/service/internal/forget"
	"github.com/stemma-memory/stemma/service/internal/index"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/write"
)

// Transfer moves a namespace out and in.
type Transfer struct {
	store    *record.Store
	syncer   *index.Syncer
	memories *write.Memories
	journal  *forget.Journal
	recalls  *record.Recalls
	// room is the memory that all imports share for very large records.
	room *semaphore.Weighted
}

// New returns a Transfer that imports through a writer of memories.
func New(store *record.Store, syncer *index.Syncer, memories *write.Memories, journal *forget.Journal, recalls *record.Recalls) *Transfer {
	return &Transfer{store: store, syncer: syncer, memories: memories, journal: journal, recalls: recalls, room: semaphore.NewWeighted(sharedRoom)}
}
