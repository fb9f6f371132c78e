package service

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
)

// sweepTimeout bounds a request that forgets. The reconciler finishes what it leaves.
const sweepTimeout = 30 * time.Minute

// Forget removes memories and all that came from them.
type Forget struct {
	ledger  *ledger
	indexer *indexer
	policy  memory.Policy
}

// Delete removes a memory, and with Cascade its descendants.
func (f *Forget) Delete(ctx context.Context, namespace, id string, d api.Deletion) (api.Forgotten, error) {
	return f.carryOut(ctx, namespace, d.DryRun, func(ctx context.Context, c *change) (p plan, err error) {
		m, err := findMemory(ctx, c, id)
		if err != nil {
			return p, err
		}
		if !d.Cascade {
			return plan{bury: []memory.Ref{refOf(m)}}, nil
		}
		descendants, err := c.Descendants(ctx, m.Serial)
		return plan{remove: mapped(descendants, nodeRef)}, err
	})
}

// Revoke removes what came from a source, and blocks later writes from it.
func (f *Forget) Revoke(ctx context.Context, namespace, source string, r api.Revocation) (api.Forgotten, error) {
	if err := text.CheckID("id", source); err != nil {
		return api.Forgotten{}, err
	}
	return f.carryOut(ctx, namespace, r.DryRun, func(ctx context.Context, c *change) (p plan, err error) {
		p.source = source
		if err := c.SetRevoked(ctx, source, true); err != nil {
			return p, err
		}
		if p.remove, err = c.Dependents(ctx, source, r.KeepCorroborated); err != nil || !r.KeepCorroborated {
			return p, err
		}
		return p, p.spareCorroborated(ctx, c)
	})
}

// spareCorroborated sorts out the memories that other sources stated too. So
// far p.remove holds all that lose a text and all that descend from those. A
// shared memory stays unless another source derived it from one of them.
func (p *plan) spareCorroborated(ctx context.Context, c *change) error {
	shared, err := c.Shared(ctx, p.source)
	if err != nil {
		return err
	}
	tainted, spared := setOf(memory.Serials(p.remove)), map[int64]bool{}
	p.counting = map[[2]int64]bool{}
	for chunk := range slices.Chunk(distinct(shared), recordsPerStep) {
		records, err := c.Records(ctx, chunk)
		if err != nil {
			return err
		}
		for _, r := range records {
			if !slices.ContainsFunc(r.Links(), func(l memory.Link) bool { return l.SoleSource != p.source && tainted[l.Parent] }) {
				spared[r.Serial] = true
				p.retract = append(p.retract, refOf(&r.Memory))
				r.Retract(p.source, memory.Moment{}) // On a copy that is not saved.
				for _, s := range r.Statements {
					p.counting[[2]int64{r.Serial, s.Seq}] = r.Counts(s.Seq)
				}
			}
		}
	}
	p.remove = slices.DeleteFunc(p.remove, func(r memory.Ref) bool { return spared[r.Serial] })
	return nil
}

// Restore lifts the block on a source. It brings nothing back.
func (f *Forget) Restore(ctx context.Context, namespace, id string) (source api.Source, err error) {
	_, err = f.ledger.write(ctx, namespace, func(c *change) (err error) {
		if source, err = findSource(ctx, c, id); err != nil {
			return err
		}
		source.Revoked = false
		return c.SetRevoked(ctx, id, false)
	})
	return source, err
}

// Erase removes all that a namespace holds, its revocations and receipts too.
func (f *Forget) Erase(ctx context.Context, namespace string, dryRun bool) (api.Forgotten, error) {
	return f.carryOut(ctx, namespace, dryRun, func(ctx context.Context, c *change) (plan, error) {
		memories, err := c.Beliefs(ctx, time.Time{})
		if err != nil {
			return plan{}, err
		}
		trails, err := c.Trails(ctx)
		return plan{clear: true, remove: append(
			mapped(memories, func(b graphrepo.Believed) memory.Ref { return b.Ref }),
			mapped(trails, func(t graphrepo.Trail) memory.Ref { return t.Ref })...)}, err
	})
}

// errRollBack ends a transaction that must leave nothing behind.
var errRollBack = errors.New("rolled back on purpose")

// carryOut makes a plan under the namespace's lock and takes all its steps. It
// goes on if the caller hangs up, since the namespace is closed until it is done.
func (f *Forget) carryOut(ctx context.Context, namespace string, dryRun bool, makePlan func(context.Context, *change) (plan, error)) (api.Forgotten, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), sweepTimeout)
	defer cancel()

	var forgotten api.Forgotten
	owed, err := f.ledger.write(ctx, namespace, func(c *change) error {
		p, err := makePlan(ctx, c)
		if err != nil {
			return err
		}
		deleted, weakened := mapped(living(slices.Concat(p.remove, p.bury)), refID), mapped(living(p.retract), refID)
		receipt := graphrepo.Receipt{ID: uuid.NewString(), Seq: c.tick().Seq, At: c.now, Deleted: len(deleted), Weakened: len(weakened)}
		if receipt.Entities, receipt.Relations, err = p.addAssertions(ctx, c); err != nil {
			return err
		}
		forgotten = api.Forgotten{Receipt: presentReceipt(receipt), Deleted: deleted, Weakened: weakened}
		if forgotten.DryRun = dryRun; dryRun {
			return errRollBack
		}
		if err := c.AddReceipt(ctx, receipt); err != nil {
			return err
		}
		return c.begin(ctx, p, receipt.ID)
	})
	if errors.Is(err, errRollBack) {
		return forgotten, nil
	} else if err != nil {
		return api.Forgotten{}, err
	}

	f.indexer.settle(ctx, namespace, owed, nil)
	// Another replica may have taken some of the steps, so only the store knows.
	if kept, _ := f.ledger.store.Read(namespace).Receipt(ctx, forgotten.ID); kept != nil {
		forgotten.VectorsPurged = kept.Purged
	}
	return forgotten, nil
}
