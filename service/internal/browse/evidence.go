package browse

import (
	"cmp"
	"context"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// EntityEvidence lists the assertions of an entity and of its relations, newest first.
func (g *Graph) EntityEvidence(ctx context.Context, namespace, id string, paging api.Paging) (api.Page[api.Assertion], error) {
	return g.evidence(ctx, namespace, paging, func(r graphrepo.GraphReader) (string, error) {
		entity, err := record.FindEntity(ctx, r, id)
		return entity.Key(), err
	})
}

// RelationEvidence lists the assertions of a relation, newest first.
func (g *Graph) RelationEvidence(ctx context.Context, namespace, id string, paging api.Paging) (api.Page[api.Assertion], error) {
	return g.evidence(ctx, namespace, paging, func(r graphrepo.GraphReader) (string, error) {
		edge, err := record.FindRelation(ctx, r, id)
		return edge.Key(), err
	})
}

func (g *Graph) evidence(ctx context.Context, namespace string, paging api.Paging, findKey func(graphrepo.GraphReader) (string, error)) (page api.Page[api.Assertion], err error) {
	p, before, err := view.NewNumberPager("evidence", paging)
	if err != nil {
		return page, err
	}
	r, err := g.store.Read(ctx, namespace)
	if err != nil {
		return page, err
	}
	key, err := findKey(r)
	if err != nil {
		return page, err
	}
	assertions, err := r.Assertions(ctx, graphrepo.Selector{Holding: []string{key}, Before: before, Limit: p.Fetch()})
	if err != nil {
		return page, err
	}
	slices.SortFunc(assertions, func(a, b knowledge.Assertion) int { return cmp.Compare(b.Seq, a.Seq) })

	edges, err := record.EdgesOf(ctx, r, assertions)
	ids := map[string]string{}
	for key, edge := range edges {
		ids[key] = edge.ID()
	}
	keyOf := func(a knowledge.Assertion) string { return view.NumberKey(a.Seq) }
	return view.PageOf(p, assertions, keyOf, func(a knowledge.Assertion) api.Assertion { return view.Assertion(a, ids) }), err
}
