// Package forget decides what a deletion, a revocation, a prune or an erasure
// removes, and writes its receipt. It plans under the namespace's lock, hands
// the plan to the record as a sweep, and then has the index catch up.
package forget

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/index"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// sweepTimeout bounds a request that forgets. The reconciler finishes what it leaves.
const sweepTimeout = 30 * time.Minute

// Forgetter removes memories and all that came from them.
type Forgetter struct {
	store  *record.Store
	syncer *index.Syncer
	policy memory.Policy
}

// New returns a forgetter that prunes by a policy.
func New(store *record.Store, syncer *index.Syncer, policy memory.Policy) *Forgetter {
	return &Forgetter{store: store, syncer: syncer, policy: policy}
}

// Delete removes a memory, and with Cascade its descendants.
func (f *Forgetter) Delete(ctx context.Context, namespace, id string, d api.Deletion) (api.Forgotten, error) {
	return f.carryOut(ctx, namespace, d.DryRun, func(ctx context.Context, tx *record.Tx) (p plan, err error) {
		m, err := record.FindMemory(ctx, tx, id)
		if err != nil {
			return p, err
		}
		p.bar(m)
		if !d.Cascade {
			p.Bury = []memory.Ref{m.Ref()}
			return p, nil
		}
		descendants, err := tx.Descendants(ctx, m.Serial)
		p.Remove = memory.Refs(descendants)
		if err != nil || m.Kind() != memory.Turn {
			return p, err
		}
		return p, p.spareFacts(ctx, tx, memory.Serials(p.Remove))
	})
}

// Revoke removes what came from a source, and blocks later writes from it.
func (f *Forgetter) Revoke(ctx context.Context, namespace, source string, r api.Revocation) (api.Forgotten, error) {
	if err := text.CheckID("id", source); err != nil {
		return api.Forgotten{}, err
	}
	return f.carryOut(ctx, namespace, r.DryRun, func(ctx context.Context, tx *record.Tx) (p plan, err error) {
		p.Source = source
		p.Remove, err = tx.Dependents(ctx, source, r.KeepCorroborated)
		if err != nil {
			return p, err
		}
		shared, err := tx.Shared(ctx, source)
		if err != nil {
			return p, err
		}
		if r.KeepCorroborated {
			return p, p.spareCorroborated(ctx, tx, shared)
		}
		return p, p.spareFacts(ctx, tx, shared)
	})
}

// Restore lifts the block on a source. It brings nothing back.
func (f *Forgetter) Restore(ctx context.Context, namespace, id string) (source api.Source, err error) {
	_, err = f.store.Write(ctx, namespace, func(tx *record.Tx) (err error) {
		found, err := record.FindSource(ctx, tx, id)
		if err != nil {
			return err
		}
		source = api.Source{ID: found.ID, Memories: found.Memories}
		return tx.SetRevoked(ctx, id, false)
	})
	return source, err
}

// Erase removes all that a namespace holds, its revocations and receipts too.
func (f *Forgetter) Erase(ctx context.Context, namespace string, dryRun bool) (api.Forgotten, error) {
	return f.carryOut(ctx, namespace, dryRun, func(ctx context.Context, tx *record.Tx) (plan, error) {
		memories, err := tx.Beliefs(ctx, time.Time{})
		if err != nil {
			return plan{}, err
		}
		trails, err := tx.Trails(ctx)
		return plan{Sweep: record.Sweep{Clear: true, Remove: append(
			lists.Map(memories, func(b graphrepo.Believed) memory.Ref { return b.Ref }),
			lists.Map(trails, func(t graphrepo.Trail) memory.Ref { return t.Ref })...)}}, err
	})
}

// errRollBack ends a transaction that must leave nothing behind.
var errRollBack = errors.New("rolled back on purpose")

// carryOut is carryOutUntil for a request. It goes on if the caller hangs up,
// since the namespace is closed until it is done.
func (f *Forgetter) carryOut(ctx context.Context, namespace string, dryRun bool, makePlan func(context.Context, *record.Tx) (plan, error)) (api.Forgotten, error) {
	return f.carryOutUntil(context.WithoutCancel(ctx), namespace, dryRun, makePlan)
}

// carryOutUntil makes a plan under the namespace's lock and takes its steps.
// Those that are left when ctx ends stay in the record, for whoever comes next.
func (f *Forgetter) carryOutUntil(ctx context.Context, namespace string, dryRun bool, makePlan func(context.Context, *record.Tx) (plan, error)) (api.Forgotten, error) {
	ctx, cancel := context.WithTimeout(ctx, sweepTimeout)
	defer cancel()

	var forgotten api.Forgotten
	work, err := f.store.Write(ctx, namespace, func(tx *record.Tx) error {
		p, err := makePlan(ctx, tx)
		if err != nil {
			return err
		}
		deleted, weakened := memory.IDs(memory.Living(slices.Concat(p.Remove, p.Bury))), memory.IDs(memory.Living(p.Retract))
		receipt := graphrepo.Receipt{ID: uuid.NewString(), Seq: tx.Next().Seq, At: tx.Now, Deleted: len(deleted), Weakened: len(weakened)}
		if receipt.Entities, receipt.Relations, err = p.addAssertions(ctx, tx); err != nil {
			return err
		}
		forgotten = view.Forgotten(receipt, deleted, weakened)
		forgotten.DryRun = dryRun
		if dryRun {
			return errRollBack
		}
		if p.Source != "" {
			if err := tx.SetRevoked(ctx, p.Source, true); err != nil {
				return err
			}
		}
		if err := p.storeBars(ctx, tx, receipt.Seq); err != nil {
			return err
		}
		if err := tx.AddReceipt(ctx, receipt); err != nil {
			return err
		}
		return tx.BeginSweep(ctx, p.Sweep, receipt.ID)
	})
	if errors.Is(err, errRollBack) {
		return forgotten, nil
	} else if err != nil {
		return api.Forgotten{}, err
	}

	f.syncer.SyncUntil(ctx, namespace, work, nil)
	// Another replica may have taken some of the steps, so only the store knows.
	if kept, _ := f.store.Committed(namespace).Receipt(ctx, forgotten.ID); kept != nil {
		forgotten.VectorsPurged = kept.Purged
	}
	return forgotten, nil
}
