package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/url"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/bench/internal/timing"
	"github.com/stemma-memory/stemma/cypher"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
)

const (
	pathDepth     = 15
	traverseDepth = 2
	pageSize      = 100
	// walkLimit is the most entities whose edges the service follows.
	walkLimit = 100_000
)

// walk is one question, in the form of a request and of the statements that the service sends for it.
type walk struct {
	// request returns the number of edges in the answer, which must be edges.
	request   func() (int, error)
	edges     int
	named     []knowledge.Entity
	statement cypher.Statement
	params    rig.Params
}

func bothWays(name string, depth int) cypher.Statement {
	return cypher.Shaped(name, cypher.Shape{Forward: true, Backward: true, Depth: depth})
}

func (b *bench) paths(ctx context.Context) error {
	return b.compare(ctx, "path", func(random *rand.Rand) walk {
		count := len(b.nouns.entities)
		i := random.IntN(count)
		j := (i + 1 + random.IntN(count-1)) % count
		from, to := b.nouns.entities[i], b.nouns.entities[j]
		query := url.Values{"from": {from.Name}, "to": {to.Name}, "max_depth": {fmt.Sprint(pathDepth)}}
		return walk{
			request: func() (int, error) {
				path, err := process.Get[api.Path](ctx, b.Route(namespace, "path?"+query.Encode()))
				if err == nil && path.Found && (path.Nodes[0].Name != from.Name || path.Nodes[len(path.Nodes)-1].Name != to.Name) {
					err = fmt.Errorf("the path from %s to %s has other ends: %v", from.Name, to.Name, path.Nodes)
				}
				return len(path.Edges), err
			},
			edges: max(b.nouns.distances(i, pathDepth)[j], 0), named: []knowledge.Entity{from, to},
			statement: bothWays("graph/path", pathDepth),
			params:    rig.Params{"ns": namespace, "from": from.Key(), "to": to.Key(), "kinds": []string{}, "bare": true},
		}
	})
}

func (b *bench) traversals(ctx context.Context) error {
	return b.compare(ctx, "traverse", func(random *rand.Rand) walk {
		i := random.IntN(len(b.nouns.entities))
		start := b.nouns.entities[i]
		query := url.Values{"start": {start.Name}, "direction": {"both"}, "depth": {fmt.Sprint(traverseDepth)}, "limit": {fmt.Sprint(pageSize)}}
		return walk{
			request: func() (int, error) {
				page, err := process.Get[api.Page[api.Edge]](ctx, b.Route(namespace, "traverse?"+query.Encode()))
				if page.NextCursor != "" { // The service has read one edge more.
					return len(page.Items) + 1, err
				}
				return len(page.Items), err
			},
			edges: min(b.nouns.edgesAround(i, traverseDepth), pageSize+1), named: []knowledge.Entity{start},
			statement: bothWays("graph/walk", traverseDepth),
			params: rig.Params{
				"ns": namespace, "from": []string{start.Key()}, "kinds": []string{}, "most": walkLimit, "after": 0, "limit": pageSize + 1, "bare": true,
			},
		}
	})
}

// side is one way to ask.
type side struct {
	timing.Samples
	ask func(context.Context, walk) (edges int, err error)
}

// compare asks each walk in every way, and takes turns at which goes first.
// A third as many walks again come before, and are checked and not timed.
func (b *bench) compare(ctx context.Context, what string, draw func(*rand.Rand) walk) error {
	http := &side{ask: func(_ context.Context, w walk) (int, error) { return w.request() }}
	both, alone := &side{ask: b.lookUpAndWalk}, &side{ask: b.walkAlone}
	sides := []*side{http}
	if b.mode == rig.Neo4j {
		sides = append(sides, both, alone)
	}
	random, warmUp, edges, empty := rand.New(rand.NewPCG(1, 1)), b.walks/3, 0, 0
	for i := range warmUp + b.walks {
		w := draw(random)
		for turn := range sides {
			s, got := sides[(i+turn)%len(sides)], 0
			if err := s.Time(func() (err error) { got, err = s.ask(ctx, w); return err }); err != nil {
				return err
			}
			if got != w.edges {
				return fmt.Errorf("%s %v has %d edges, and breadth-first search finds %d", what, w.named, got, w.edges)
			}
			if i < warmUp {
				s.Samples = nil
			}
		}
		if i >= warmUp {
			edges, empty = edges+w.edges, empty+1-min(w.edges, 1)
		}
	}

	fmt.Fprintf(b.out, "%s: all %d agree with breadth-first search; %d edges in all, %d with none\n  over HTTP: %v\n", what, b.walks, edges, empty, http.Samples)
	if b.mode == rig.Neo4j {
		for i, name := range []string{"lookup and walk", "the walk alone"} {
			bolt := sides[i+1].Samples
			fmt.Fprintf(b.out, "  %s over Bolt: %v; HTTP takes %.2f×, %s\n",
				name, bolt, http.Median()/bolt.Median(), timing.Against(http.Median(), 1.5*bolt.Median()+1, " ms"))
		}
	}
	return nil
}

func (b *bench) walkAlone(ctx context.Context, w walk) (int, error) {
	w.params["current_at"], w.params["valid_at"], w.params["begun_by"] = time.Now().UTC(), nil, nil
	rows, err := b.Cypher(ctx, w.statement.Text, w.params)
	return len(rows), err
}

func (b *bench) lookUpAndWalk(ctx context.Context, w walk) (int, error) {
	var folded []string
	for _, e := range w.named {
		folded = append(folded, text.Fold(e.Name))
	}
	rows, err := b.Cypher(ctx, cypher.Get("graph/names").Text, rig.Params{"ns": namespace, "ids": []string{}, "exact": folded, "prefixes": []string{}})
	if err != nil {
		return 0, err
	}
	if len(rows) != len(folded) {
		return 0, fmt.Errorf("looking up %v found %d entities", folded, len(rows))
	}
	return b.walkAlone(ctx, w)
}
