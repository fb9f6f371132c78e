package forget

import (
	"context"
	"maps"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/service/internal/record"
)

// glance is how many of an entity's newest assertions are asked whether they state its name, before all are.
const glance = 8

// addRenamings sees to it that no assertion keeps a type or a name that only the removed ones stated.
func (p *plan) addRenamings(ctx context.Context, tx *record.Tx, removed []knowledge.Assertion, holds *record.HoldChanges) error {
	gone := lists.Set(p.Unassert)
	keys, err := doubtfulNames(ctx, tx, removed, gone)
	if err != nil {
		return err
	}
	remaining := map[int64]knowledge.Assertion{}
	for chunk := range slices.Chunk(keys, record.RemovalsPerStep) {
		naming, err := tx.Assertions(ctx, graphrepo.Selector{Naming: chunk})
		if err != nil {
			return err
		}
		for _, a := range naming {
			if !gone[a.Seq] {
				remaining[a.Seq] = p.afterwards(a)
			}
		}
	}

	var testators []knowledge.Assertion
	if p.subject != "" {
		testators = removed // Deleting an entity or a relation forgets no speaker.
	}
	orphans := knowledge.FindOrphans(keys, slices.Collect(maps.Values(remaining)), testators)
	var names record.NameLookup
	names.AddEntities(orphans.Words()...)
	catalog, err := names.Catalog(ctx, tx)
	if err != nil {
		return err
	}
	p.Rename = orphans.Rename(catalog.Names())
	for _, renaming := range p.Rename {
		a := remaining[renaming.Seq]
		holds.Add([]knowledge.Assertion{a}, -1)
		renaming.Apply(&a)
		holds.Add([]knowledge.Assertion{a}, +1)
	}
	return nil
}

// doubtfulNames returns the keys of the entities that the removed assertions
// stated, less those that a recent one states too. That spares loading a hub.
func doubtfulNames(ctx context.Context, r graphrepo.GraphReader, removed []knowledge.Assertion, gone map[int64]bool) ([]string, error) {
	var keys, safe []string
	for _, a := range removed {
		keys = append(keys, a.Stated()...)
	}
	keys = lists.Distinct(keys)
	for chunk := range slices.Chunk(keys, record.RemovalsPerStep) {
		recent, err := r.Assertions(ctx, graphrepo.Selector{Holding: chunk, Limit: glance})
		if err != nil {
			return nil, err
		}
		for _, a := range recent {
			if !gone[a.Seq] {
				safe = append(safe, a.Stated()...)
			}
		}
	}
	return lists.Without(keys, safe), nil
}
