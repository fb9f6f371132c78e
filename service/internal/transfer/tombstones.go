package transfer

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/service/internal/index"
	"github.com/stemma-memory/stemma/service/internal/jobs"
	"github.com/stemma-memory/stemma/service/internal/record"
)

var (
	errPurging   = problem.Down("the index is still purging what this namespace forgot; try again shortly", nil)
	errUncleared = errors.New("tombstones have to be cleared first")
)

// tombstones clears the index for one lot. A memory that the namespace once had
// and forgot has left a tombstone, which would keep its point out. No index is
// called under the namespace's lock, so a transaction that needs places cleared
// is rolled back, and runs again when they are.
type tombstones struct {
	syncer    *index.Syncer
	namespace string
	// cleared are the serials whose places have been emptied, and wanted those that a transaction asks for.
	cleared, wanted []int64
}

func newTombstones(syncer *index.Syncer, namespace string) *tombstones {
	return &tombstones{syncer: syncer, namespace: namespace}
}

// clearFor runs a transaction that calls require, until that is satisfied.
func (t *tombstones) clearFor(ctx context.Context, transact func() error) error {
	deadline := time.Now().Add(record.LockWait)
	for {
		err := transact()
		switch {
		case errors.Is(err, errUncleared):
			if err := t.syncer.ClearTombstones(ctx, t.namespace, t.wanted); err != nil {
				return err
			}
			t.cleared = append(t.cleared, t.wanted...)
		case errors.Is(err, errPurging) && time.Now().Before(deadline) && jobs.Sleep(ctx, jobs.PollInterval):
		default:
			return err
		}
	}
}

// require fails unless the memories that a transaction restores have their places in the index free.
func (t *tombstones) require(ctx context.Context, tx *record.Tx, serials []int64) error {
	// Another import may have restored one of these meanwhile, and lost its point to the clearing.
	if unused := lists.Without(slices.Clone(t.cleared), serials); len(unused) > 0 {
		if err := tx.Reindex(ctx, unused); err != nil {
			return err
		}
	}
	if len(serials) == 0 {
		return nil
	}
	if receipt, err := tx.LastReceipt(ctx); err != nil || receipt == 0 {
		return err
	}
	burying, err := tx.Burying(ctx, serials)
	if err != nil {
		return err
	}
	if burying {
		t.cleared = lists.Without(t.cleared, serials)
		return errPurging
	}
	if t.wanted = lists.Without(slices.Clone(serials), t.cleared); len(t.wanted) > 0 {
		return errUncleared
	}
	return nil
}
