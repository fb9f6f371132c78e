package graphtest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/knowledge"
)

var walkCases = []testCase{
	{"walks", walking},
	{"random walks and paths", wandering},
}

func walking(s space) {
	s.relate("c uses d", "a uses b", "b 使用 c", "a contains e", "c uses a", "a uses a")
	s.save(stated(1, "a"))
	s.assert(asserted(7, "a uses b", byMemory(1), dormant), asserted(8, "d uses e", byMemory(1), dormant))
	walk := func(change func(*graphrepo.Walk)) ([]graphrepo.Attested, error) {
		w := graphrepo.Walk{From: keysOf("a"), Direction: knowledge.Out, MaxEntities: 5, Limit: 9}
		change(&w)
		return s.Walk(s.ctx, w)
	}
	for what, c := range map[string]struct {
		change func(*graphrepo.Walk)
		want   []int64
	}{
		"without a depth":       {func(*graphrepo.Walk) {}, []int64{1, 2, 3, 4, 5, 6}},
		"in either spelling":    {func(w *graphrepo.Walk) { w.Kinds = []string{"uses"} }, []int64{1, 2, 3, 5, 6}},
		"from several":          {func(w *graphrepo.Walk) { w.From, w.Depth = keysOf("b", "c"), 1 }, []int64{1, 3, 5}},
		"from an unknown one":   {func(w *graphrepo.Walk) { w.From = keysOf("unknown") }, nil},
		"a page of both ways":   {func(w *graphrepo.Walk) { w.Direction, w.After, w.Limit = knowledge.Both, 1, 3 }, []int64{2, 3, 4}},
		"one bare hop":          {func(w *graphrepo.Walk) { w.Depth, w.Bare, w.Direction, w.After = 1, true, knowledge.Both, 2 }, []int64{4, 5, 6}},
		"far ends do not count": {func(w *graphrepo.Walk) { w.Depth, w.MaxEntities = 1, 1 }, []int64{2, 4, 6}},
	} {
		ordered(s, what, edgeSerials(must(walk(c.change)).of(s)), c.want...)
	}
	if edges, err := walk(func(w *graphrepo.Walk) { w.MaxEntities = 4 }); !errors.Is(err, graphrepo.ErrTooFar) {
		s.t.Errorf("a walk over one entity too many returned %v and %v, want ErrTooFar", edges, err)
	}

	a := asserted(2, "a uses b")
	want := graphrepo.Attested{Edge: knowledge.Edge{Relation: a.Subject, Serial: 2}, Testimonies: []knowledge.Testimony{a.Testimony}}
	ordered(s, "a path", must(s.Path(s.ctx, graphrepo.Path{From: thing("a").Key(), To: thing("b").Key(), Direction: knowledge.Out, MaxDepth: 3})).of(s), want)
	ordered(s, "an edge", must(walk(func(w *graphrepo.Walk) { w.After, w.Limit = 1, 1 })).of(s), want)
	ordered(s, "a bare edge", must(walk(func(w *graphrepo.Walk) { w.After, w.Limit, w.Bare = 1, 1, true })).of(s), graphrepo.Attested{Edge: want.Edge})
}

// way is which edges may be followed, and from which end.
type way struct {
	direction knowledge.Direction
	kinds     []string
}

func (w way) follows(r knowledge.Relation, from knowledge.Entity) bool {
	return (w.kinds == nil || slices.Contains(w.kinds, r.Rel)) &&
		(r.Source == from && w.direction != knowledge.In || r.Target == from && w.direction != knowledge.Out)
}

// search returns the hops to each entity within a depth, and the serials of the edges met on the way.
func (w way) search(relations []knowledge.Relation, start knowledge.Entity, depth int) (hops map[knowledge.Entity]int, met []int64) {
	hops = map[knowledge.Entity]int{start: 0}
	for queue := []knowledge.Entity{start}; len(queue) > 0 && hops[queue[0]] < depth; queue = queue[1:] {
		for i, r := range relations {
			if !w.follows(r, queue[0]) {
				continue
			}
			met = append(met, int64(i+1))
			if _, seen := hops[r.Across(queue[0])]; !seen {
				hops[r.Across(queue[0])], queue = hops[queue[0]]+1, append(queue, r.Across(queue[0]))
			}
		}
	}
	slices.Sort(met)
	return hops, slices.Compact(met)
}

func wandering(s space) {
	random := rand.New(rand.NewPCG(1, 2))
	name := func() string { return fmt.Sprint("e", random.IntN(14)) }
	var written []string
	var relations []knowledge.Relation
	for len(written) < 28 {
		if r := name() + []string{" uses ", " uses ", " contains "}[random.IntN(3)] + name(); !slices.Contains(written, r) {
			written, relations = append(written, r), append(relations, asserted(0, r).Subject)
		}
	}
	s.relate(written...)

	lengths := map[int]int{}
	for range 120 {
		w := way{[]knowledge.Direction{knowledge.Out, knowledge.In, knowledge.Both}[random.IntN(3)], [][]string{nil, {"uses"}}[random.IntN(2)]}
		from, to, depth := thing(name()), thing(name()), []int{1, 2, 15}[random.IntN(3)]
		what := fmt.Sprintf("from %s to %s, %v within %d", from.Name, to.Name, w, depth)
		hops, met := w.search(relations, from, depth)
		walk := graphrepo.Walk{From: []string{from.Key()}, Direction: w.direction, Kinds: w.kinds, Depth: depth, MaxEntities: 14, Limit: 28}
		ordered(s, "the walk "+what, edgeSerials(must(s.Walk(s.ctx, walk)).of(s)), met...)
		if from == to {
			continue
		}

		path := must(s.Path(s.ctx, graphrepo.Path{From: from.Key(), To: to.Key(), Direction: w.direction, Kinds: w.kinds, MaxDepth: depth})).of(s)
		equal(s, "the hops "+what, len(path), hops[to])
		lengths[len(path)]++
		at := from
		for _, e := range path {
			if e.Relation != relations[e.Serial-1] || !w.follows(e.Relation, at) {
				s.t.Errorf("the path %s leaves %s by %v", what, at.Name, e.Edge)
			}
			at = e.Across(at)
		}
		if len(path) > 0 {
			equal(s, "the end of the path "+what, at, to)
		}
	}
	if lengths[0] == 0 || lengths[3] == 0 {
		s.t.Errorf("the paths have the lengths %v, which prove too little", lengths)
	}
}
