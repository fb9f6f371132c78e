package browse

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/outage"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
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
	// depthField is what the request calls the depth.
	depthField string
	infer      bool
	viewpoint  memory.Viewpoint
}

func (g *Graph) newRoute(direction, rel, depthField string, depth int, from api.Viewpoint) (route, error) {
	viewpoint, err := view.ParseViewpoint(from, g.store.Now(), g.zone)
	r := route{direction: knowledge.Direction(direction), depth: depth, depthField: depthField, viewpoint: viewpoint}
	if rel != "" {
		r.kinds = []string{knowledge.RelKind(rel)}
	}
	if depth < 1 || depth > maxDepth {
		return r, problem.Invalidf(depthField, "is %d; send a number from 1 to %d", depth, maxDepth)
	}
	if !slices.Contains([]knowledge.Direction{knowledge.Out, knowledge.In, knowledge.Both}, r.direction) {
		return r, problem.Invalidf("direction", "must be out, in or both")
	}
	return r, cmp.Or(err, text.CheckUnlessEmpty("rel", rel, text.CheckName))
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
		entities[i] = catalog.Shown(entities[i])
	}
	return r, entities, err
}

// bounded runs a walk, and refuses it if it is too large to finish.
func (g *Graph) bounded(ctx context.Context, way route, walk func(context.Context) error) error {
	limited, cancel := context.WithTimeout(ctx, walkTimeout)
	defer cancel()
	err := walk(limited)
	tooSlow := err != nil && limited.Err() != nil && ctx.Err() == nil && g.store.Ping(ctx, outage.ProbeTimeout) == nil
	if tooSlow || errors.Is(err, graphrepo.ErrTooFar) || errors.Is(err, knowledge.ErrTooMuch) {
		return way.errTooLarge()
	}
	return err
}

// errTooLarge advises only what the request has not done already.
func (r route) errTooLarge() error {
	field := "start"
	var advice []string
	if r.depth > 1 {
		field = r.depthField
		advice = append(advice, "lower it")
	}
	if r.infer {
		advice = append(advice, "leave out infer")
	}
	if len(r.kinds) == 0 {
		advice = append(advice, "name a rel")
	}
	if r.direction == knowledge.Both {
		advice = append(advice, "name one direction")
	}
	return problem.Invalidf(field, "this walk is too large to finish (the limits are %d entities and %v); %s",
		maxWalk, walkTimeout, cmp.Or(strings.Join(advice, ", or "), "try again when the store is less busy"))
}

// Traverse lists the edges around an entity: stored ones oldest first, and then inferred ones.
func (g *Graph) Traverse(ctx context.Context, namespace string, t api.Traversal, paging api.Paging) (page api.Page[api.Edge], err error) {
	way, err := g.newRoute(t.Direction, t.Rel, "depth", t.Depth, t.Viewpoint)
	if err != nil {
		return page, err
	}
	r, start, err := g.open(ctx, namespace, [2]string{"start", t.Start})
	if err != nil {
		return page, err
	}
	premises := knowledge.Premises(g.chains, knowledge.RelKind(t.Rel))
	way.infer = t.Infer && len(premises) > 0
	err = g.bounded(ctx, way, func(ctx context.Context) (err error) {
		if way.infer {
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
			MaxEntities: maxWalk, After: after, Limit: p.Fetch(), Bare: true, Viewpoint: &way.viewpoint,
		})
		if err != nil {
			return err
		}
		shown := view.PageOf(p, graphrepo.EdgesOf(edges), func(e knowledge.Edge) string { return view.NumberKey(e.Serial) }, lists.Itself)
		page.NextCursor = shown.NextCursor
		page.Items, err = view.ReadEdges(ctx, r, way.viewpoint, shown.Items)
		return err
	})
	return page, err
}

// Path finds a path with the fewest hops.
func (g *Graph) Path(ctx context.Context, namespace string, q api.PathQuery) (api.Path, error) {
	path := api.Path{Nodes: []api.Node{}, Edges: []api.Edge{}}
	way, err := g.newRoute(q.Direction, q.Rel, "max_depth", q.MaxDepth, q.Viewpoint)
	if err != nil {
		return path, err
	}
	r, ends, err := g.open(ctx, namespace, [2]string{"from", q.From}, [2]string{"to", q.To})
	if err != nil {
		return path, err
	}
	var edges []knowledge.Edge
	if ends[0] != ends[1] {
		err := g.bounded(ctx, way, func(ctx context.Context) (err error) {
			edges, path.Edges, err = findPath(ctx, r, graphrepo.Path{
				From: ends[0].Key(), To: ends[1].Key(), Direction: way.direction, Kinds: way.kinds, MaxDepth: way.depth, Bare: true, Viewpoint: &way.viewpoint,
			})
			return err
		})
		if err != nil || len(edges) == 0 {
			return path, err
		}
	}

	at := ends[0]
	path.Found = true
	path.Nodes = append(path.Nodes, view.Node(at))
	for _, e := range edges {
		at = e.Across(at)
		path.Nodes = append(path.Nodes, view.Node(at))
	}
	return path, nil
}

// findPath returns a path's edges and their replies. It looks again if a write cuts the path before its evidence is read.
func findPath(ctx context.Context, r graphrepo.GraphReader, p graphrepo.Path) ([]knowledge.Edge, []api.Edge, error) {
	for {
		found, err := r.Path(ctx, p)
		if err != nil {
			return nil, nil, err
		}
		edges := graphrepo.EdgesOf(found)
		if replies, err := view.ReadEdges(ctx, r, *p.Viewpoint, edges); err != nil || len(replies) == len(edges) {
			return edges, replies, err
		}
	}
}
