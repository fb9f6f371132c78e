package browse

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// maxInferenceEdges bounds the edges that an inferring walk holds, and the premises on one page.
const maxInferenceEdges = 2 * maxWalk

// inferringWalk traverses the stored edges together with those that rules imply,
// each of which counts as one hop. The store finds the premises; the rules run here.
type inferringWalk struct {
	route
	reader   graphrepo.GraphReader
	chains   []knowledge.Chain
	premises []string
}

// step is an edge of the walk. Only an inferred one has a Rule.
type step struct {
	knowledge.Inferred
	serial int64
}

// order puts stored edges first, and does not depend on what else is found.
func (s step) order() string {
	if s.Rule == "" {
		return fmt.Sprintf("%019d", s.serial)
	}
	return "i" + s.Key()
}

func (s step) via() []knowledge.Edge {
	if s.Rule == "" {
		return []knowledge.Edge{{Relation: s.Relation}}
	}
	return s.Via()
}

func (w *inferringWalk) page(ctx context.Context, start knowledge.Entity, paging api.Paging) (page api.Page[api.Edge], err error) {
	p, err := view.NewPager("inferred", paging)
	if err != nil {
		return page, err
	}
	steps, err := w.walk(ctx, start)
	if err != nil {
		return page, err
	}
	orders := slices.DeleteFunc(lists.SortedKeys(steps), func(order string) bool { return order <= p.After })
	shown := view.PageOf(p, orders, lists.Itself, func(order string) step { return steps[order] })

	var keys []string
	for _, s := range shown.Items {
		if keys = append(keys, lists.Map(s.via(), knowledge.Edge.Key)...); len(keys) > maxInferenceEdges {
			return page, knowledge.ErrTooMuch
		}
	}
	edges, err := view.ReadEdges(ctx, w.reader, keys)
	page = api.Page[api.Edge]{Items: []api.Edge{}, NextCursor: shown.NextCursor}
	for _, s := range shown.Items {
		if via, whole := view.PickEdges(edges, s.via()); whole && s.Rule == "" {
			page.Items = append(page.Items, via[0])
		} else if whole {
			page.Items = append(page.Items, presentInferred(s.Inferred, via))
		}
	}
	return page, err
}

// presentInferred credits an edge to all who assert its premises.
func presentInferred(i knowledge.Inferred, via []api.Edge) api.Edge {
	evidence := knowledge.Evidence{Weight: 1}
	for _, premise := range via {
		evidence.Weight *= premise.Weight
		evidence.Sources, evidence.Memories = append(evidence.Sources, premise.Sources...), append(evidence.Memories, premise.Memories...)
		if premise.UpdatedAt.After(evidence.UpdatedAt) {
			evidence.UpdatedAt = premise.UpdatedAt
		}
	}
	evidence.Sources, evidence.Memories = lists.Map(lists.Distinct(evidence.Sources), lists.Itself), lists.Map(lists.Distinct(evidence.Memories), lists.Itself)
	edge := view.Edge(i.Relation, evidence)
	edge.Inferred, edge.Rule, edge.Via = true, i.Rule, lists.Map(via, func(e api.Edge) string { return e.ID })
	return edge
}

// walk returns the steps by their order.
func (w *inferringWalk) walk(ctx context.Context, start knowledge.Entity) (map[string]step, error) {
	var sides []*side
	for _, direction := range []knowledge.Direction{knowledge.Out, knowledge.In} {
		if w.direction == direction || w.direction == knowledge.Both {
			sides = append(sides, &side{direction: direction, edges: map[int64]knowledge.Edge{}, covered: map[knowledge.Entity]bool{}})
		}
	}
	steps, seen, frontier := map[string]step{}, map[knowledge.Entity]bool{start: true}, []knowledge.Entity{start}
	for hop := 0; hop < w.depth && len(frontier) > 0; hop++ {
		stored, err := w.edges(ctx, frontier, w.direction, w.kinds, 1)
		if err != nil {
			return nil, err
		}
		found := lists.Map(stored, func(e knowledge.Edge) step { return step{knowledge.Inferred{Relation: e.Relation}, e.Serial} })
		for _, s := range sides {
			inferred, err := s.infer(ctx, w, frontier)
			if found = append(found, inferred...); err != nil {
				return nil, err
			}
		}

		frontier = nil
		for _, s := range found {
			steps[s.order()] = s
			for _, end := range []knowledge.Entity{s.Source, s.Target} {
				if !seen[end] {
					seen[end], frontier = true, append(frontier, end)
				}
			}
		}
		if len(steps) > maxInferenceEdges {
			return nil, knowledge.ErrTooMuch
		}
	}
	return steps, nil
}

func (w *inferringWalk) edges(ctx context.Context, from []knowledge.Entity, direction knowledge.Direction, kinds []string, depth int) ([]knowledge.Edge, error) {
	found, err := w.reader.Walk(ctx, graphrepo.Walk{
		From: lists.Map(from, knowledge.Entity.Key), Direction: direction, Kinds: kinds, Depth: depth,
		MaxEntities: maxWalk, Limit: maxInferenceEdges + 1, Bare: true,
	})
	if len(found) > maxInferenceEdges {
		return nil, knowledge.ErrTooMuch
	}
	return lists.Map(found, func(e graphrepo.Attested) knowledge.Edge { return e.Edge }), err
}

// side infers in one direction.
type side struct {
	direction knowledge.Direction
	edges     map[int64]knowledge.Edge
	// covered are the entities from which every reachable premise is among the edges.
	covered  map[knowledge.Entity]bool
	reasoner *knowledge.Reasoner
}

func (s *side) infer(ctx context.Context, w *inferringWalk, frontier []knowledge.Entity) ([]step, error) {
	if uncovered := slices.DeleteFunc(slices.Clone(frontier), func(e knowledge.Entity) bool { return s.covered[e] }); len(uncovered) > 0 {
		edges, err := w.edges(ctx, uncovered, s.direction, w.premises, 0)
		if err != nil {
			return nil, err
		}
		for _, e := range edges {
			s.edges[e.Serial], s.covered[e.Source], s.covered[e.Target] = e, true, true
		}
		s.reasoner = knowledge.NewReasoner(w.chains, slices.Collect(maps.Values(s.edges)), s.direction)
	}

	kind := ""
	if len(w.kinds) > 0 {
		kind = w.kinds[0]
	}
	var steps []step
	for _, entity := range frontier {
		inferred, err := s.reasoner.From(entity, kind)
		if err != nil {
			return nil, err
		}
		steps = append(steps, lists.Map(inferred, func(i knowledge.Inferred) step { return step{Inferred: i} })...)
	}
	return steps, ctx.Err()
}
