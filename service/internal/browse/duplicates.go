package browse

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/service/internal/view"
)

const (
	// entitiesPerPage is how many one page of duplicates looks through, and entitiesPerRead how many at once.
	entitiesPerPage, entitiesPerRead = 1000, 200
	// mostLookalikes is how many entities of one name are compared with another.
	mostLookalikes = 10
)

// Duplicates lists pairs of entities that may be one. A page may be short and still have a next one.
func (g *Graph) Duplicates(ctx context.Context, namespace string, paging api.Paging) (page api.Page[api.Duplicate], err error) {
	p, after, err := view.NewNumberPager("duplicates", paging)
	if err != nil {
		return page, err
	}
	r, err := g.store.Read(ctx, namespace)
	if err != nil {
		return page, err
	}
	entities, err := r.Entities(ctx, graphrepo.EntityFilter{After: after, Limit: entitiesPerPage + 1})
	if err != nil {
		return page, err
	}
	page.Items = []api.Duplicate{}
	done := 0
	for chunk := range slices.Chunk(lists.First(entities, entitiesPerPage), entitiesPerRead) {
		pairs, err := duplicatesOf(ctx, r, chunk)
		if err != nil {
			return page, err
		}
		for _, own := range pairs {
			// One entity's pairs stay together.
			if len(page.Items) > 0 && len(page.Items)+len(own) > paging.Limit {
				page.NextCursor = p.CursorAfter(view.NumberKey(entities[done-1].Serial))
				return page, nil
			}
			page.Items, done = append(page.Items, own...), done+1
		}
	}
	if done < len(entities) {
		page.NextCursor = p.CursorAfter(view.NumberKey(entities[done-1].Serial))
	}
	return page, nil
}

// duplicatesOf returns the pairs that are found from each entity's name.
func duplicatesOf(ctx context.Context, r graphrepo.GraphReader, entities []graphrepo.Listed) ([][]api.Duplicate, error) {
	variants := lists.Map(entities, func(e graphrepo.Listed) []knowledge.Variant { return knowledge.Variants(e.Entity) })
	names, err := r.Names(ctx, nil, lists.Distinct(lists.Map(slices.Concat(variants...), func(v knowledge.Variant) string { return v.Folded })), nil)
	slices.SortFunc(names, func(a, b knowledge.Name) int {
		return slices.Compare([]string{a.Entity.Name, a.Entity.Type}, []string{b.Entity.Name, b.Entity.Type})
	})
	byFold := map[string][]knowledge.Name{}
	for _, name := range names {
		byFold[name.Folded] = append(byFold[name.Folded], name)
	}

	pairs := make([][]api.Duplicate, len(entities))
	for i, e := range entities {
		for _, variant := range variants[i] {
			for _, other := range lists.First(byFold[variant.Folded], mostLookalikes) {
				if pair, found := knowledge.Pair(e.Entity, variant, other); found {
					pairs[i] = append(pairs[i], api.Duplicate{Entity: view.Node(pair.Entity), Into: view.Node(pair.Into), Reason: string(pair.Likeness)})
				}
			}
		}
	}
	return pairs, err
}
