package browse

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/fair"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// maxInferenceEdges bounds the edges that an inferring walk holds.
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

func storedStep(e knowledge.Edge) step {
	return step{knowledge.Inferred{Relation: e.Relation}, e.Serial}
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
		return []knowledge.Edge{{Relation: s.Relation, Serial: s.serial}}
	}
	return s.Via()
}

func (w *inferringWalk) page(ctx context.Context, start knowledge.Entity, paging api.Paging) (page api.Page[api.Edge], err error) {
	p, err := view.NewPager("inferred", paging)
	if err != nil {
		return page, err
	}
	steps, err := w.walk(ctx, start, p)
	if err != nil {
		return page, err
	}
	var orders []string
	err = fair.Compute(ctx, func() {
		orders = slices.DeleteFunc(lists.SortedKeys(steps), func(order string) bool { return order <= p.After })
	})
	if err != nil {
		return page, err
	}

	var proofs pageProofs
	for _, order := range lists.First(orders, paging.Limit) {
		if !proofs.add(steps[order]) {
			break
		}
	}
	evidence, err := view.ReadEvidence(ctx, w.reader, w.viewpoint, proofs.keys)
	if err != nil {
		return page, err
	}
	items, covered := proofs.present(evidence)
	page = api.Page[api.Edge]{Items: items}
	if covered < len(orders) {
		page.NextCursor = p.CursorAfter(orders[covered-1])
	}
	return page, nil
}

// storedPage returns the stored edges of the frontier that come first after the page's cursor.
func (w *inferringWalk) storedPage(ctx context.Context, frontier []knowledge.Entity, p view.Pager) ([]knowledge.Edge, error) {
	after, err := strconv.ParseInt(cmp.Or(p.After, "0"), 10, 64)
	if pastStored := err != nil; pastStored {
		return nil, nil
	}
	found, err := w.reader.Walk(ctx, graphrepo.Walk{
		From: lists.Map(frontier, knowledge.Entity.Key), Direction: w.direction, Kinds: w.kinds, Depth: 1,
		MaxEntities: maxWalk, After: after, Limit: p.Fetch(), Bare: true, Viewpoint: &w.viewpoint,
	})
	return graphrepo.EdgesOf(found), err
}

// walk returns the steps by their order. It may leave out some that come after the page.
func (w *inferringWalk) walk(ctx context.Context, start knowledge.Entity, p view.Pager) (map[string]step, error) {
	var sides []*side
	for _, direction := range []knowledge.Direction{knowledge.Out, knowledge.In} {
		if w.direction == direction || w.direction == knowledge.Both {
			sides = append(sides, &side{direction: direction, edges: map[int64]knowledge.Edge{}, covered: map[knowledge.Entity]bool{}})
		}
	}
	steps, seen, frontier := map[string]step{}, map[knowledge.Entity]bool{start: true}, []knowledge.Entity{start}
	for hop := 0; hop < w.depth && len(frontier) > 0; hop++ {
		if hop == w.depth-1 {
			first, err := w.storedPage(ctx, frontier, p)
			if err != nil {
				return nil, err
			}
			for _, s := range lists.Map(first, storedStep) {
				steps[s.order()] = s
			}
			if len(first) == p.Fetch() {
				break // They fill the page, so the rest of the last hop comes after it.
			}
		}
		stored, err := w.edges(ctx, frontier, w.direction, w.kinds, 1)
		if err != nil {
			return nil, err
		}
		found := lists.Map(stored, storedStep)
		for _, s := range sides {
			inferred, err := s.infer(ctx, w, frontier)
			if found = append(found, inferred...); err != nil {
				return nil, err
			}
		}

		if err := fair.Compute(ctx, func() { frontier = advance(steps, seen, found) }); err != nil {
			return nil, err
		}
		if len(steps) > maxInferenceEdges {
			return nil, knowledge.ErrTooMuch
		}
	}
	return steps, nil
}

// advance adds the steps of one hop, and returns the entities that they reach for the first time.
func advance(steps map[string]step, seen map[knowledge.Entity]bool, found []step) (frontier []knowledge.Entity) {
	for _, s := range found {
		steps[s.order()] = s
		for _, end := range []knowledge.Entity{s.Source, s.Target} {
			if !seen[end] {
				seen[end], frontier = true, append(frontier, end)
			}
		}
	}
	return frontier
}

func (w *inferringWalk) edges(ctx context.Context, from []knowledge.Entity, direction knowledge.Direction, kinds []string, depth int) ([]knowledge.Edge, error) {
	found, err := w.reader.Walk(ctx, graphrepo.Walk{
		From: lists.Map(from, knowledge.Entity.Key), Direction: direction, Kinds: kinds, Depth: depth,
		MaxEntities: maxWalk, Limit: maxInferenceEdges + 1, Bare: true, Viewpoint: &w.viewpoint,
	})
	if len(found) > maxInferenceEdges {
		return nil, knowledge.ErrTooMuch
	}
	return graphrepo.EdgesOf(found), err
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
	uncovered := slices.DeleteFunc(slices.Clone(frontier), func(e knowledge.Entity) bool { return s.covered[e] })
	var premises []knowledge.Edge
	if len(uncovered) > 0 {
		var err error
		if premises, err = w.edges(ctx, uncovered, s.direction, w.premises, 0); err != nil {
			return nil, err
		}
	}

	release, err := fair.Processor.Acquire(ctx, 1)
	if err != nil {
		return nil, err
	}
	defer release()
	if len(uncovered) > 0 {
		for _, e := range premises {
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
