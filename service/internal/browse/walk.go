package browse

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/outage"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/view"
)

const (
	maxDepth = 15
	// maxWalk is the most entities whose edges one request follows.
	maxWalk     = 100_000
	walkTimeout = 20 * time.Second
)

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
	return r, text.CheckUnlessEmpty("rel", rel, text.CheckName)
}

// open resolves references, given as pairs of a field's name and its value, in one round trip.
func (g *Graph) open(ctx context.Context, namespace string, references ...[2]string) (graphrepo.Reader, []knowledge.Entity, error) {
	var names record.NameLookup
	for _, reference := range references {
		if err := knowledge.CheckReference(reference[0], reference[1]); err != nil {
			return nil, nil, err
		}
		names.AddReference(knowledge.Reference(reference[1]))
	}
	r, err := g.store.Read(ctx, namespace)
	if err != nil {
		return nil, nil, err
	}
	catalog, err := names.Catalog(ctx, r)
	entities := make([]knowledge.Entity, len(references))
	for i := 0; i < len(references) && err == nil; i++ {
		entities[i], err = catalog.Resolve(references[i][0], knowledge.Reference(references[i][1]))
	}
	return r, entities, err
}

// bounded runs a walk, and refuses it if it is too large to finish.
func (g *Graph) bounded(ctx context.Context, depthField string, walk func(context.Context) error) error {
	limited, cancel := context.WithTimeout(ctx, walkTimeout)
	defer cancel()
	err := walk(limited)
	tooSlow := err != nil && limited.Err() != nil && ctx.Err() == nil && g.store.Ping(ctx, outage.ProbeTimeout) == nil
	if tooSlow || errors.Is(err, graphrepo.ErrTooFar) || errors.Is(err, knowledge.ErrTooMuch) {
		return problem.Invalidf(depthField, "this walk is too large to finish (the limits are %d entities and %v); lower it, or name a rel or one direction",
			maxWalk, walkTimeout)
	}
	return err
}

// Traverse lists the edges around an entity: stored ones oldest first, and then inferred ones.
func (g *Graph) Traverse(ctx context.Context, namespace string, t api.Traversal, paging api.Paging) (page api.Page[api.Edge], err error) {
	way, err := newRoute(t.Direction, t.Rel, "depth", t.Depth)
	if err != nil {
		return page, err
	}
	r, start, err := g.open(ctx, namespace, [2]string{"start", t.Start})
	if err != nil {
		return page, err
	}
	err = g.bounded(ctx, "depth", func(ctx context.Context) (err error) {
		if premises := knowledge.Premises(g.chains, knowledge.RelKind(t.Rel)); t.Infer && len(premises) > 0 {
			walk := inferringWalk{reader: r, route: way, chains: g.chains, premises: premises}
			page, err = walk.page(ctx, start[0], paging)
			return err
		}
		p, after, err := view.NewNumberPager("edges", paging)
		if err != nil {
			return err
		}
		edges, err := r.Walk(ctx, graphrepo.Walk{
			From: []string{start[0].Key()}, Direction: way.direction, Kinds: way.kinds, Depth: way.depth,
			MaxEntities: maxWalk, After: after, Limit: p.Fetch(),
		})
		page = view.PageOf(p, edges, func(e graphrepo.Attested) string { return view.NumberKey(e.Serial) }, view.Attested)
		return err
	})
	return page, err
}

// Path finds a path with the fewest hops.
func (g *Graph) Path(ctx context.Context, namespace string, q api.PathQuery) (api.Path, error) {
	path := api.Path{Nodes: []api.Node{}, Edges: []api.Edge{}}
	way, err := newRoute(q.Direction, q.Rel, "max_depth", q.MaxDepth)
	if err != nil {
		return path, err
	}
	r, ends, err := g.open(ctx, namespace, [2]string{"from", q.From}, [2]string{"to", q.To})
	if err != nil {
		return path, err
	}
	var edges []graphrepo.Attested
	if ends[0] != ends[1] {
		err := g.bounded(ctx, "max_depth", func(ctx context.Context) (err error) {
			edges, err = r.Path(ctx, graphrepo.Path{From: ends[0].Key(), To: ends[1].Key(), Direction: way.direction, Kinds: way.kinds, MaxDepth: way.depth})
			return err
		})
		if err != nil || len(edges) == 0 {
			return path, err
		}
	}

	at := ends[0]
	path = api.Path{Found: true, Nodes: []api.Node{view.Node(at)}, Edges: lists.Map(edges, view.Attested)}
	for _, e := range edges {
		at = e.Across(at)
		path.Nodes = append(path.Nodes, view.Node(at))
	}
	return path, nil
}
