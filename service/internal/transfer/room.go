package transfer

import (
	"golang.org/x/sync/semaphore"

	"github.com/stemma-memory/stemma/internal/archive"
	"github.com/stemma-memory/stemma/internal/problem"
)

const (
	// ownRoom is what any import may hold of one record. It draws the rest from sharedRoom.
	ownRoom    = 2 * lotBytes
	sharedRoom = archive.MaxRecord + archive.MaxLine
)

var errNoRoom = problem.Down("other imports are busy with very large memories; try again shortly", nil)

// reservation is one import's part of the shared room.
type reservation struct {
	room *semaphore.Weighted
	held int64
}

// resize never waits, since two imports that each hold a part would wait for each other.
func (r *reservation) resize(bytes int) error {
	needed := int64(min(max(bytes-ownRoom, 0), sharedRoom))
	if needed < r.held {
		r.room.Release(r.held - needed)
	} else if needed > r.held && !r.room.TryAcquire(needed-r.held) {
		return errNoRoom
	}
	r.held = needed
	return nil
}

func (r *reservation) release() { r.room.Release(r.held) }
