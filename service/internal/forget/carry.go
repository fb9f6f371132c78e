package forget

import (
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/internal/journal"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// order is one forgetting as it was asked for.
type order struct {
	operation string
	dryRun    bool
	// onlyIfAny leaves no receipt, and returns none, if nothing would go.
	onlyIfAny bool
	makePlan  func(context.Context, *record.Tx) (plan, error)
}

// errRollBack ends a transaction that must leave nothing behind.
var errRollBack = errors.New("rolled back on purpose")

// carryOut is carryOutUntil for a request. It goes on if the caller hangs up,
// since the namespace is closed until it is done.
func (f *Forgetter) carryOut(ctx context.Context, namespace string, o order) (api.Forgotten, error) {
	return f.carryOutUntil(context.WithoutCancel(ctx), namespace, o)
}

// carryOutUntil makes a plan under the namespace's lock and takes its steps.
// Those that are left when ctx ends stay in the record, for whoever comes next.
func (f *Forgetter) carryOutUntil(ctx context.Context, namespace string, o order) (api.Forgotten, error) {
	ctx, cancel := context.WithTimeout(ctx, sweepTimeout)
	defer cancel()
	expected, err := f.checkTerms()
	if err == nil && !o.dryRun {
		err = f.journal.Check(ctx)
	}
	if err != nil {
		return api.Forgotten{}, err
	}
	var forgotten api.Forgotten
	work, err := f.store.Write(ctx, namespace, func(tx *record.Tx) (err error) {
		forgotten, err = f.begin(ctx, tx, o, expected)
		return err
	})
	if errors.Is(err, errRollBack) {
		return forgotten, nil
	} else if err != nil {
		return api.Forgotten{}, err
	}
	journalErr := f.journal.Flush(ctx)
	f.syncer.SyncUntil(ctx, namespace, work, nil)
	// Another replica may have taken some of the steps, so only the store knows.
	if kept, _ := f.store.Committed(namespace).Receipt(ctx, forgotten.ID); kept != nil {
		forgotten.VectorsPurged = kept.Purged
	}
	return forgotten, journalErr
}

// begin plans, and unless that is all that is wanted, stores the receipt and the journal's entry and begins the sweep.
func (f *Forgetter) begin(ctx context.Context, tx *record.Tx, o order, expected *expectation) (api.Forgotten, error) {
	p, err := o.makePlan(ctx, tx)
	if err != nil {
		return api.Forgotten{}, err
	}
	deleted, weakened := memory.IDs(memory.Living(slices.Concat(p.Remove, p.Bury))), memory.IDs(memory.Living(p.Retract))
	receipt := graphrepo.Receipt{
		ID: uuid.NewString(), Seq: tx.Next().Seq, At: tx.Now, Deleted: len(deleted), Weakened: len(weakened),
		Operation: o.operation, Actor: access.ActorOf(ctx), Reason: f.terms.Reason,
	}
	if receipt.Entities, receipt.Relations, err = p.addAssertions(ctx, tx); err != nil {
		return api.Forgotten{}, err
	}
	if o.onlyIfAny && p.isEmpty() {
		return api.Forgotten{}, errRollBack
	}
	if err := expected.check(&p, tx.Namespace); err != nil {
		return api.Forgotten{}, err
	}
	forgotten := view.Forgotten(receipt, deleted, weakened)
	if o.dryRun {
		forgotten.DryRun, forgotten.Plan = true, p.digest(tx.Namespace)
		return forgotten, errRollBack
	}
	if err := f.journal.note(ctx, tx, func() (journal.Entry, error) { return p.entry(ctx, tx, receipt) }); err != nil {
		return forgotten, err
	}
	if p.Source != "" {
		if err := tx.SetRevoked(ctx, p.Source, true); err != nil {
			return forgotten, err
		}
	}
	if err := tx.AddReceipt(ctx, receipt); err != nil {
		return forgotten, err
	}
	return forgotten, p.begin(ctx, tx, receipt.ID, receipt.Seq)
}
