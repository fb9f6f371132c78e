package record

import (
	"context"
	"maps"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
)

// glance is how many of an entity's newest assertions are asked whether they state its name, before all are.
const glance = 8

// NameLoss describes assertions that go, or that an import leaves out.
type NameLoss struct {
	// Stated are the keys of the entities whose type and name they stated.
	Stated []string
	// Gone has the Seq of those that are still in the store.
	Gone map[int64]bool
	// Testators are those whose speakers are not forgotten.
	Testators []knowledge.Assertion
}

// Renamings returns what keeps the remaining assertions from holding a type or a
// name that only the lost ones stated. It also returns those assertions, by Seq.
func (l NameLoss) Renamings(ctx context.Context, r graphrepo.GraphReader) ([]knowledge.Renaming, map[int64]knowledge.Assertion, error) {
	keys, err := l.doubtful(ctx, r)
	if err != nil {
		return nil, nil, err
	}
	remaining := map[int64]knowledge.Assertion{}
	for chunk := range slices.Chunk(keys, RemovalsPerStep) {
		naming, err := r.Assertions(ctx, graphrepo.Selector{Naming: chunk})
		if err != nil {
			return nil, nil, err
		}
		for _, a := range naming {
			if !l.Gone[a.Seq] {
				remaining[a.Seq] = a
			}
		}
	}

	orphans := knowledge.FindOrphans(keys, slices.Collect(maps.Values(remaining)), l.Testators)
	var names NameLookup
	names.AddEntities(orphans.Words()...)
	catalog, err := names.Catalog(ctx, r)
	if err != nil {
		return nil, nil, err
	}
	return orphans.Rename(catalog.Names()), remaining, nil
}

// doubtful returns the stated keys, less those that a recent assertion states too. That spares loading a hub.
func (l NameLoss) doubtful(ctx context.Context, r graphrepo.GraphReader) ([]string, error) {
	keys := lists.Distinct(l.Stated)
	var safe []string
	for chunk := range slices.Chunk(keys, RemovalsPerStep) {
		recent, err := r.Assertions(ctx, graphrepo.Selector{Holding: chunk, Limit: glance})
		if err != nil {
			return nil, err
		}
		for _, a := range recent {
			if !l.Gone[a.Seq] {
				safe = append(safe, a.Stated()...)
			}
		}
	}
	return lists.Without(keys, safe), nil
}

// QueueRenamings takes from the stored assertions the names of those of these entities that none of them states.
func (tx *Tx) QueueRenamings(ctx context.Context, keys []string) error {
	renamings, _, err := NameLoss{Stated: keys}.Renamings(ctx, tx)
	if err != nil || len(renamings) == 0 {
		return err
	}
	return tx.queue(ctx, Sweep{Rename: renamings}.steps("")...)
}
