package record

import (
	"context"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

// viewWait is how long a view waits for its turn. It outlasts a large sweep,
// since an export that has begun can't be refused, only broken off.
const viewWait = 30 * time.Minute

// View runs do on a namespace as it is at one moment, with no sweep half done.
// No reading in the namespace is above clock. Writers wait meanwhile, and do may run twice.
func (s *Store) View(ctx context.Context, namespace string, do func(r graphrepo.Reader, clock int64) error) error {
	return s.withLock(ctx, namespace, viewWait, func() error {
		for {
			sweeping := false
			err := s.graph.View(ctx, namespace, func(r graphrepo.Reader, at graphrepo.Position) error {
				if sweeping = at.Sweeping; sweeping {
					return nil
				}
				return do(r, at.Clock)
			})
			if err != nil || !sweeping {
				return err
			}
			// What the steps leave for the index is in the outbox.
			for tookStep := true; tookStep; {
				if _, tookStep, err = s.stepOrRun(ctx, namespace, changeNothing); err != nil {
					return err
				}
			}
		}
	})
}

// ReviveRecords stores memories in the places of their trails, and notes that the index lacks them.
func (tx *Tx) ReviveRecords(ctx context.Context, records []*memory.Record) error {
	if len(records) == 0 {
		return nil
	}
	if err := tx.Revive(ctx, records, tx.Stamp); err != nil {
		return err
	}
	var affected Affected
	for _, r := range records {
		r.Stored()
		tx.work.Serials = append(tx.work.Serials, r.Serial)
		affected.Add(r)
		// What superseded the trail now supersedes the memory.
		affected.Judge(r.Serial)
		affected.Relink(r.Serial)
	}
	_, err := tx.UpdateStatuses(ctx, affected)
	return err
}
