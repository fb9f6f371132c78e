package browse

import (
	"cmp"
	"context"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// Graph reads the entity graph.
type Graph struct {
	store  *record.Store
	chains []knowledge.Chain
	zone   *time.Location
}

// NewGraph returns a reader that infers by some rules, and reads bare dates in a zone.
func NewGraph(store *record.Store, chains []knowledge.Chain, zone *time.Location) *Graph {
	return &Graph{store: store, chains: chains, zone: zone}
}

// Entity reads one entity.
func (g *Graph) Entity(ctx context.Context, namespace, id string) (api.Entity, error) {
	r, err := g.store.Read(ctx, namespace)
	if err != nil {
		return api.Entity{}, err
	}
	entity, err := record.FindEntity(ctx, r, id)
	if err != nil {
		return api.Entity{}, err
	}
	views, err := view.ReadEntities(ctx, r, []knowledge.Entity{entity})
	return only(views, err, "entity", id)
}

// Relation reads one relation.
func (g *Graph) Relation(ctx context.Context, namespace, id string) (api.Edge, error) {
	r, err := g.store.Read(ctx, namespace)
	if err != nil {
		return api.Edge{}, err
	}
	edge, err := record.FindRelation(ctx, r, id)
	if err != nil {
		return api.Edge{}, err
	}
	views, err := view.ReadEdges(ctx, r, memory.Viewpoint{Now: g.store.Now()}, []knowledge.Edge{edge})
	return only(views, err, "relation", id)
}

// only returns the one reply, or a refusal if its subject has gone since it was found.
func only[T any](views []T, err error, what, id string) (none T, _ error) {
	if len(views) == 0 {
		return none, cmp.Or(err, problem.New(problem.NotFound, "id: the %s %q has just been forgotten", what, id))
	}
	return views[0], err
}

// Entities lists exact matches and then the others, each oldest first. In a
// cursor, the serial of an exact match is negative.
func (g *Graph) Entities(ctx context.Context, namespace string, f api.EntityFilter, paging api.Paging) (page api.Page[api.Entity], err error) {
	p, after, err := view.NewNumberPager("entities", paging)
	if err := cmp.Or(err, text.CheckUnlessEmpty("q", f.Q, text.CheckName), text.CheckUnlessEmpty("type", f.Type, text.CheckName)); err != nil {
		return page, err
	}
	r, err := g.store.Read(ctx, namespace)
	if err != nil {
		return page, err
	}

	var found []graphrepo.Listed
	filter := graphrepo.EntityFilter{Folded: text.Fold(f.Q), Exact: true, Kind: knowledge.TypeKind(f.Type), After: -after, Limit: p.Fetch()}
	if filter.Folded != "" && after <= 0 {
		if found, err = r.Entities(ctx, filter); err != nil {
			return page, err
		}
		for i := range found {
			found[i].Serial = -found[i].Serial
		}
	}
	filter.Exact = false
	filter.After = max(after, 0)
	filter.Limit = p.Fetch() - len(found)
	if filter.Limit > 0 {
		others, err := r.Entities(ctx, filter)
		if err != nil {
			return page, err
		}
		found = append(found, others...)
	}
	entities := view.PageOf(p, found, func(e graphrepo.Listed) string { return view.NumberKey(e.Serial) }, func(e graphrepo.Listed) knowledge.Entity { return e.Entity })
	page.NextCursor = entities.NextCursor
	page.Items, err = view.ReadEntities(ctx, r, entities.Items)
	return page, err
}
