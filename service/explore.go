package service

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
)

const (
	maxDepth = 15
	// maxWalk is the most entities whose edges one request follows.
	maxWalk     = 100_000
	walkTimeout = 20 * time.Second
)

// Explore reads the entity graph.
type Explore struct {
	ledger *ledger
	chains []knowledge.Chain
}

func errNoSuch(what, id string) error {
	return problem.New(problem.NotFound, "id: this namespace has no %s %q; check the id and the namespace", what, id)
}

func findEntity(ctx context.Context, r graphrepo.GraphReader, id string) (knowledge.Entity, error) {
	if err := text.CheckID("id", id); err != nil {
		return knowledge.Entity{}, err
	}
	names, err := r.Names(ctx, []string{id}, nil, nil)
	if len(names) == 0 {
		return knowledge.Entity{}, cmp.Or(err, errNoSuch("entity", id))
	}
	return names[0].Entity, nil
}

func findRelation(ctx context.Context, r graphrepo.GraphReader, id string) (graphrepo.Attested, error) {
	if err := text.CheckID("id", id); err != nil {
		return graphrepo.Attested{}, err
	}
	edges, err := r.Relations(ctx, []string{id}, nil)
	if len(edges) == 0 {
		return graphrepo.Attested{}, cmp.Or(err, errNoSuch("relation", id))
	}
	return edges[0], nil
}

// Entity reads one entity.
func (x *Explore) Entity(ctx context.Context, namespace, id string) (api.Entity, error) {
	r, err := x.ledger.read(ctx, namespace)
	if err != nil {
		return api.Entity{}, err
	}
	entity, err := findEntity(ctx, r, id)
	if err != nil {
		return api.Entity{}, err
	}
	views, err := presentEntities(ctx, r, []knowledge.Entity{entity})
	return views[0], err
}

// Relation reads one relation.
func (x *Explore) Relation(ctx context.Context, namespace, id string) (api.Edge, error) {
	r, err := x.ledger.read(ctx, namespace)
	if err != nil {
		return api.Edge{}, err
	}
	edge, err := findRelation(ctx, r, id)
	return presentAttested(edge), err
}

// Entities lists exact matches and then the others, each oldest first. In a
// cursor, the serial of an exact match is negative.
func (x *Explore) Entities(ctx context.Context, namespace string, f api.EntityFilter, paging api.Paging) (page api.Page[api.Entity], err error) {
	p, after, err := newNumberPager("entities", paging)
	if err := cmp.Or(err, checkFilter("q", f.Q, text.CheckName), checkFilter("type", f.Type, text.CheckName)); err != nil {
		return page, err
	}
	r, err := x.ledger.read(ctx, namespace)
	if err != nil {
		return page, err
	}

	var found []graphrepo.Listed
	filter := graphrepo.EntityFilter{Folded: text.Fold(f.Q), Exact: true, Kind: knowledge.TypeKind(f.Type), After: -after, Limit: p.fetch()}
	if filter.Folded != "" && after <= 0 {
		if found, err = r.Entities(ctx, filter); err != nil {
			return page, err
		}
		for i := range found {
			found[i].Serial = -found[i].Serial
		}
	}
	if filter.Exact, filter.After, filter.Limit = false, max(after, 0), p.fetch()-len(found); filter.Limit > 0 {
		others, err := r.Entities(ctx, filter)
		if found = append(found, others...); err != nil {
			return page, err
		}
	}
	entities := pageOf(p, found, func(e graphrepo.Listed) string { return numberKey(e.Serial) }, func(e graphrepo.Listed) knowledge.Entity { return e.Entity })
	page.NextCursor = entities.NextCursor
	page.Items, err = presentEntities(ctx, r, entities.Items)
	return page, err
}

// route is what a traversal and a path have in common.
type route struct {
	direction knowledge.Direction
	// kinds is empty for all.
	kinds []string
	depth int
}

func newRoute(direction, rel, depthField string, depth int) (route, error) {
	r := route{direction: knowledge.Direction(direction), depth: depth}
	if rel != "" {
		r.kinds = []string{knowledge.RelKind(rel)}
	}
	if depth < 1 || depth > maxDepth {
		return r, problem.Invalidf(depthField, "is %d; send a number from 1 to %d", depth, maxDepth)
	}
	if !slices.Contains([]knowledge.Direction{knowledge.Out, knowledge.In, knowledge.Both}, r.direction) {
		return r, problem.Invalidf("direction", "must be out, in or both")
	}
	return r, checkFilter("rel", rel, text.CheckName)
}

// open resolves references, given as pairs of a field's name and its value, in one round trip.
func (x *Explore) open(ctx context.Context, namespace string, references ...[2]string) (graphrepo.Reader, []knowledge.Entity, error) {
	var names lookup
	for _, reference := range references {
		if err := knowledge.CheckReference(reference[0], reference[1]); err != nil {
			return nil, nil, err
		}
		names.reference(knowledge.Reference(reference[1]))
	}
	r, err := x.ledger.read(ctx, namespace)
	if err != nil {
		return nil, nil, err
	}
	catalog, err := names.catalog(ctx, r)
	entities := make([]knowledge.Entity, len(references))
	for i := 0; i < len(references) && err == nil; i++ {
		entities[i], err = catalog.Resolve(references[i][0], knowledge.Reference(references[i][1]))
	}
	return r, entities, err
}

// bounded runs a walk, and refuses it if it is too large to finish.
func (x *Explore) bounded(ctx context.Context, depthField string, walk func(context.Context) error) error {
	limited, cancel := context.WithTimeout(ctx, walkTimeout)
	defer cancel()
	err := walk(limited)
	tooSlow := err != nil && limited.Err() != nil && ctx.Err() == nil && x.ledger.ping(ctx, probeTimeout) == nil
	if tooSlow || errors.Is(err, graphrepo.ErrTooFar) || errors.Is(err, knowledge.ErrTooMuch) {
		return problem.Invalidf(depthField, "this walk is too large to finish (the limits are %d entities and %v); lower it, or name a rel or one direction",
			maxWalk, walkTimeout)
	}
	return err
}

// Traverse lists the edges around an entity: stored ones oldest first, and then inferred ones.
func (x *Explore) Traverse(ctx context.Context, namespace string, t api.Traversal, paging api.Paging) (page api.Page[api.Edge], err error) {
	way, err := newRoute(t.Direction, t.Rel, "depth", t.Depth)
	if err != nil {
		return page, err
	}
	r, start, err := x.open(ctx, namespace, [2]string{"start", t.Start})
	if err != nil {
		return page, err
	}
	err = x.bounded(ctx, "depth", func(ctx context.Context) (err error) {
		if premises := knowledge.Premises(x.chains, knowledge.RelKind(t.Rel)); t.Infer && len(premises) > 0 {
			walk := inferringWalk{record: r, route: way, chains: x.chains, premises: premises}
			page, err = walk.page(ctx, start[0], paging)
			return err
		}
		p, after, err := newNumberPager("edges", paging)
		if err != nil {
			return err
		}
		edges, err := r.Walk(ctx, graphrepo.Walk{
			From: []string{start[0].Key()}, Direction: way.direction, Kinds: way.kinds, Depth: way.depth,
			MaxEntities: maxWalk, After: after, Limit: p.fetch(),
		})
		page = pageOf(p, edges, func(e graphrepo.Attested) string { return numberKey(e.Serial) }, presentAttested)
		return err
	})
	return page, err
}

// Path finds a path with the fewest hops.
func (x *Explore) Path(ctx context.Context, namespace string, q api.PathQuery) (api.Path, error) {
	path := api.Path{Nodes: []api.Node{}, Edges: []api.Edge{}}
	way, err := newRoute(q.Direction, q.Rel, "max_depth", q.MaxDepth)
	if err != nil {
		return path, err
	}
	r, ends, err := x.open(ctx, namespace, [2]string{"from", q.From}, [2]string{"to", q.To})
	if err != nil {
		return path, err
	}
	var edges []graphrepo.Attested
	if ends[0] != ends[1] {
		err := x.bounded(ctx, "max_depth", func(ctx context.Context) (err error) {
			edges, err = r.Path(ctx, graphrepo.Path{From: ends[0].Key(), To: ends[1].Key(), Direction: way.direction, Kinds: way.kinds, MaxDepth: way.depth})
			return err
		})
		if err != nil || len(edges) == 0 {
			return path, err
		}
	}

	at := ends[0]
	path = api.Path{Found: true, Nodes: []api.Node{presentNode(at)}, Edges: mapped(edges, presentAttested)}
	for _, e := range edges {
		at = e.Across(at)
		path.Nodes = append(path.Nodes, presentNode(at))
	}
	return path, nil
}
