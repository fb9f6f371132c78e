package record

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/graphrepo/derive"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
)

// leaseSize covers a batch, whose items take one clock reading each.
const leaseSize = 2 * text.MaxItems

// Tx is one transaction, at one instant and with one revision. It holds the namespace's lock.
type Tx struct {
	graphrepo.Tx
	Namespace string
	Now       time.Time
	// Stamp goes on every memory that the transaction changes.
	Stamp graphrepo.Stamp

	// seq is the last clock reading that has been used.
	seq         int64
	work        IndexWork
	queuedSteps bool
}

func newTx(stored graphrepo.Tx, namespace string, first int64, now time.Time) *Tx {
	return &Tx{
		Tx: stored, Namespace: namespace, Now: now.UTC().Round(0), seq: first,
		Stamp: graphrepo.Stamp{Revision: first, Due: time.Now().Add(Grace)},
	}
}

// Next takes the next of the leased clock readings.
func (tx *Tx) Next() memory.Moment {
	tx.seq++
	return memory.Moment{Seq: tx.seq, Time: tx.Now}
}

// SkipTo moves the clock on, so that all later readings come after one that was made elsewhere.
func (tx *Tx) SkipTo(ctx context.Context, reading int64) error {
	tx.seq = max(tx.seq, reading)
	return tx.ExtendLease(ctx)
}

// ExtendLease lengthens the lease if the transaction has taken more readings than it holds.
func (tx *Tx) ExtendLease(ctx context.Context) error {
	// Half the lease is left for the steps that follow.
	if tx.seq < tx.Stamp.Revision+leaseSize/2 {
		return nil
	}
	return tx.Extend(ctx, tx.seq+leaseSize)
}

// SaveRecords stores records, and notes that the index lacks them.
func (tx *Tx) SaveRecords(ctx context.Context, records []*memory.Record) error {
	if len(records) == 0 {
		return nil
	}
	if err := tx.Save(ctx, records, tx.Stamp); err != nil {
		return err
	}
	for _, r := range records {
		r.Stored()
		if !r.Trail {
			r.Revision = tx.Stamp.Revision
			r.Pending = true
			tx.work.Serials = append(tx.work.Serials, r.Serial)
		}
	}
	return nil
}

// Affected collects what a change has a bearing on.
type Affected = derive.Affected

// UpdateStatuses stores all that follows from a change, and returns the verdicts that are new.
func (tx *Tx) UpdateStatuses(ctx context.Context, a Affected) (map[int64]memory.Verdict, error) {
	verdicts, err := derive.Update(ctx, tx.Tx, a, tx.Stamp)
	tx.work.Serials = slices.AppendSeq(tx.work.Serials, maps.Keys(verdicts))
	return verdicts, err
}

// Reindex gives memories a new revision, and notes that the index lacks it.
func (tx *Tx) Reindex(ctx context.Context, serials []int64) error {
	memories, err := tx.Memories(ctx, serials)
	if err != nil {
		return err
	}
	statuses := map[int64]memory.Status{}
	for _, m := range memories {
		statuses[m.Serial] = m.Status
	}
	if len(statuses) == 0 {
		return nil
	}
	tx.work.Serials = slices.AppendSeq(tx.work.Serials, maps.Keys(statuses))
	return tx.SetStatuses(ctx, statuses, tx.Stamp)
}
