// Package forget decides what a deletion, a revocation, a prune or an erasure
// removes, and writes its receipt and its entry in the journal. It plans under the namespace's lock, hands
// the plan to the record as a sweep, and then has the index catch up.
package forget

import (
	"context"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/journal"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/index"
	"github.com/stemma-memory/stemma/service/internal/record"
)

// sweepTimeout bounds a request that forgets. The reconciler finishes what it leaves.
const sweepTimeout = 30 * time.Minute

// Forgetter removes memories and all that came from them.
type Forgetter struct {
	store   *record.Store
	syncer  *index.Syncer
	journal *Journal
	policy  memory.Policy
	zone    *time.Location
	terms   api.Terms
	// expected is terms.Expect, if a run across namespaces has read that already.
	expected *expectation
}

// New returns a forgetter that prunes by a policy, and reads bare dates in a zone.
func New(store *record.Store, syncer *index.Syncer, journal *Journal, policy memory.Policy, zone *time.Location) *Forgetter {
	return &Forgetter{store: store, syncer: syncer, journal: journal, policy: policy, zone: zone}
}

// The operations of receipts. They are stored.
const (
	deletion         = "delete"
	revocation       = "revoke"
	pruning          = "prune"
	erasure          = record.Erasure
	entityDeletion   = "delete_entity"
	relationDeletion = "delete_relation"
	bySelector       = "forget"
)

// Delete removes a memory, and with Cascade its descendants.
func (f *Forgetter) Delete(ctx context.Context, namespace, id string, d api.Deletion) (api.Forgotten, error) {
	return f.On(d.Terms).carryOut(ctx, namespace, deletionOf(id, d))
}

// Rehearse deletes a memory in a transaction that will be rolled back.
func Rehearse(ctx context.Context, f *Forgetter, tx *record.Tx, id string) error {
	_, err := f.begin(ctx, tx, deletionOf(id, api.Deletion{}), nil)
	return err
}

func deletionOf(id string, d api.Deletion) order {
	return order{operation: deletion, dryRun: d.DryRun, makePlan: func(ctx context.Context, tx *record.Tx) (p plan, err error) {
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
	}}
}

// Revoke removes what came from a source, and blocks later writes from it.
func (f *Forgetter) Revoke(ctx context.Context, namespace, source string, r api.Revocation) (api.Forgotten, error) {
	if err := text.CheckID("id", source); err != nil {
		return api.Forgotten{}, err
	}
	return f.On(r.Terms).carryOut(ctx, namespace, order{operation: revocation, dryRun: r.DryRun, makePlan: func(ctx context.Context, tx *record.Tx) (p plan, err error) {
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
	}})
}

// Restore lifts the block on a source. It brings nothing back.
func (f *Forgetter) Restore(ctx context.Context, namespace, id string) (source api.Source, err error) {
	if err := f.journal.Check(ctx); err != nil {
		return source, err
	}
	_, err = f.store.Write(ctx, namespace, func(tx *record.Tx) (err error) {
		found, err := record.FindSource(ctx, tx, id)
		if err != nil {
			return err
		}
		source = api.Source{ID: found.ID, Memories: found.Memories}
		if found.Revoked {
			err = f.journal.note(ctx, tx, func() (journal.Entry, error) { return journal.Entry{Operation: journal.Restore, Source: id}, nil })
		}
		if err != nil {
			return err
		}
		return tx.SetRevoked(ctx, id, false)
	})
	if err != nil {
		return source, err
	}
	return source, f.journal.Flush(ctx)
}

// Erase removes all that a namespace holds, its revocations and receipts too.
func (f *Forgetter) Erase(ctx context.Context, namespace string, dryRun bool) (api.Forgotten, error) {
	return f.carryOut(ctx, namespace, order{operation: erasure, dryRun: dryRun, makePlan: func(ctx context.Context, tx *record.Tx) (plan, error) {
		all, err := everything(ctx, tx)
		return plan{Sweep: record.Sweep{Clear: true, Remove: all}}, err
	}})
}

// everything returns a namespace's memories and trails.
func everything(ctx context.Context, r graphrepo.Reader) ([]memory.Ref, error) {
	memories, err := r.Beliefs(ctx, time.Time{})
	if err != nil {
		return nil, err
	}
	trails, err := r.Trails(ctx)
	return append(
		lists.Map(memories, func(b graphrepo.Believed) memory.Ref { return b.Ref }),
		lists.Map(trails, func(t graphrepo.Trail) memory.Ref { return t.Ref })...), err
}
