package write

import (
	"cmp"
	"context"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/ptr"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// Merge asserts that the entity with an id is another one, and returns the one that then stands for both.
func (g *Graph) Merge(ctx context.Context, namespace, id string, m api.Merge) (api.Entity, error) {
	if err := cmp.Or(knowledge.CheckReference("into", m.Into), text.CheckOptional("source_id", m.SourceID, text.CheckID)); err != nil {
		return api.Entity{}, err
	}
	source := ptr.Or(m.SourceID, "")
	return g.changeEntity(ctx, namespace, id, func(tx *record.Tx, from knowledge.Name) error {
		if err := CheckSource(ctx, tx, source); err != nil {
			return err
		}
		var names record.NameLookup
		names.AddReference(knowledge.Reference(m.Into))
		catalog, err := names.Catalog(ctx, tx)
		if err != nil {
			return err
		}
		into, err := catalog.Resolve("into", knowledge.Reference(m.Into))
		if err != nil {
			return err
		}
		if into == from.Entity {
			return problem.Invalidf("into", "is this entity itself; name the other one")
		}
		if catalog.Shown(into) == from.Entity {
			return problem.Invalidf("into", "has been merged into this entity; unmerge it first")
		}
		// The merge keeps its speaker's words for into, in case that entity's name is forgotten.
		merge := knowledge.NewMerge(from.Entity, into)
		if err := catalog.ResolveEnd(&merge, knowledge.TargetEnd, "into", knowledge.Reference(m.Into)); err != nil {
			return err
		}
		merge.Seq, merge.At, merge.Source = tx.Next().Seq, tx.Now, source
		known, err := tx.Assertions(ctx, graphrepo.Selector{Merging: []string{from.Entity.Key()}})
		if err != nil || slices.ContainsFunc(known, func(a knowledge.Assertion) bool { return a.Slot() == merge.Slot() }) {
			return err
		}
		return tx.ReplaceAssertions(ctx, nil, []knowledge.Assertion{merge})
	})
}

// Unmerge takes back every merge that ties the entity with an id to the one that it is merged into, and returns it.
func (g *Graph) Unmerge(ctx context.Context, namespace, id string) (api.Entity, error) {
	return g.changeEntity(ctx, namespace, id, func(tx *record.Tx, name knowledge.Name) error {
		merges, err := record.MergesAround(ctx, tx, []string{name.Entity.Key()})
		if err != nil {
			return err
		}
		undone := merges.Undo(name.Entity)
		if len(undone) == 0 {
			return problem.Invalidf("id", "has not been merged away; send one of the ids in an entity's merged list")
		}
		return tx.ReplaceAssertions(ctx, undone, nil)
	})
}

// RemoveAlias takes an alias, in any case or width, from every assertion of an entity.
func (g *Graph) RemoveAlias(ctx context.Context, namespace, id, alias string) (api.Entity, error) {
	if err := text.CheckName("alias", alias); err != nil {
		return api.Entity{}, err
	}
	folded := text.Fold(alias)
	return g.changeEntity(ctx, namespace, id, func(tx *record.Tx, name knowledge.Name) error {
		assertions, err := tx.Assertions(ctx, graphrepo.Selector{Involving: cmp.Or(name.Into, name.Entity).Key()})
		if err != nil {
			return err
		}
		giving := slices.DeleteFunc(assertions, func(a knowledge.Assertion) bool { return !slices.Contains(a.FoldedAliases(), folded) })
		if len(giving) == 0 {
			return problem.New(problem.NotFound, "alias: the entity has no alias %q; read it to see those that it has", alias)
		}
		without := slices.Clone(giving)
		for i, a := range without {
			without[i].Aliases = slices.DeleteFunc(slices.Clone(a.Aliases), func(own string) bool { return text.Fold(own) == folded })
		}
		return tx.ReplaceAssertions(ctx, giving, without)
	})
}

// changeEntity runs do on the entity with an id, and returns what that id finds afterwards.
func (g *Graph) changeEntity(ctx context.Context, namespace, id string, do func(*record.Tx, knowledge.Name) error) (reply api.Entity, err error) {
	read := func(tx *record.Tx) error {
		entity, err := record.FindEntity(ctx, tx, id)
		if err != nil {
			return err
		}
		replies, err := view.ReadEntities(ctx, tx, []knowledge.Entity{entity})
		if err == nil {
			reply = replies[0]
		}
		return err
	}
	inSteps := false
	_, err = g.store.Write(ctx, namespace, func(tx *record.Tx) error {
		name, err := record.FindName(ctx, tx, id)
		if err != nil {
			return err
		}
		if err := do(tx, name); err != nil {
			return err
		}
		if inSteps = tx.HasQueuedSteps(); inSteps {
			return nil
		}
		return read(tx)
	})
	if err == nil && inSteps {
		_, err = g.store.Write(ctx, namespace, read)
	}
	return reply, err
}
