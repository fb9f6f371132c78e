package forget

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
)

// Prune deletes the memories whose confidence has faded, without cascade.
func (f *Forgetter) Prune(ctx context.Context, namespace string, dryRun bool) (api.Forgotten, error) {
	return f.carryOut(ctx, namespace, order{operation: pruning, dryRun: dryRun, makePlan: f.planPruning})
}

func (f *Forgetter) planPruning(ctx context.Context, tx *record.Tx) (p plan, err error) {
	p.Bury, err = f.prunable(ctx, tx, tx.Now)
	return p, err
}

func (f *Forgetter) prunable(ctx context.Context, r graphrepo.Reader, now time.Time) ([]memory.Ref, error) {
	all, err := r.Beliefs(ctx, time.Time{})
	if err != nil {
		return nil, err
	}
	var faded []memory.Ref
	var outdated []int64
	for _, m := range all {
		if f.policy.Assess(m.Belief, now).Prunable {
			faded = append(faded, m.Ref)
		}
		if m.Status != memory.Current {
			outdated = append(outdated, m.Serial)
		}
	}
	if len(faded) == 0 || len(outdated) == 0 {
		return spareQuoted(ctx, r, faded)
	}
	rivals, err := r.Rivals(ctx, outdated, nil)
	if err != nil {
		return nil, err
	}
	spared := memory.Spare(rivals, lists.Set(memory.Serials(faded)))
	return spareQuoted(ctx, r, slices.DeleteFunc(faded, func(m memory.Ref) bool { return spared[m.Serial] }))
}

// PruneAll is the scheduled pruning. It looks before it takes a namespace's
// lock and again under it, so of several replicas one prunes and leaves a
// receipt, and the others find nothing to do.
func (f *Forgetter) PruneAll(ctx context.Context, log *slog.Logger) {
	err := f.store.EachNamespace(ctx, func(namespace string) error {
		faded, err := f.prunable(ctx, f.store.Committed(namespace), f.store.Now())
		if err != nil || len(faded) == 0 {
			return err
		}
		pruned, err := f.carryOutUntil(access.WithActor(ctx, "schedule"), namespace, order{operation: pruning, onlyIfAny: true, makePlan: f.planPruning})
		if err != nil && ctx.Err() == nil {
			log.Warn("a namespace was not pruned this time", "error", err)
		} else if pruned.ID != "" {
			log.Info("pruned", "memories", pruned.Counts.Deleted, "receipt", pruned.ID)
		}
		return ctx.Err()
	})
	if err != nil && !errors.Is(err, context.Canceled) {
		log.Warn("pruning stopped early, and goes on next time", "error", err)
	}
}
