package graphtest

import (
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/knowledge"
)

var assertionCases = []testCase{
	{"assertions", selecting},
	{"holds and release", releasing},
	{"sources of assertions", assertingSources},
	{"graphs are apart", graphsApart},
	{"a longer lease", extending},
}

func selecting(s space) {
	equal(s, "an unused namespace has some", must(s.HasAssertions(s.ctx)).of(s), false)
	s.save(stated(1, "a"), stated(2, "a"))
	all := []knowledge.Assertion{
		asserted(0, "x", withMeta, alsoCalled(awkwardText, "Ｘ")),
		asserted(1, "x uses y", byMemory(1), withMeta, func(a *knowledge.Assertion) { a.Weight = 0.1 }),
		asserted(2, "x uses y", bySource("a"), func(a *knowledge.Assertion) { a.Weight = 0 }),
		asserted(3, "z uses x", byMemory(2), dormant),
		asserted(4, "y", byMemory(2), dormant, alsoCalled("why")),
		asserted(5, "y uses y", bySource(awkwardName)),
		asserted(6, "w", func(a *knowledge.Assertion) {
			a.Subject.Source = knowledge.Entity{Type: awkwardName, Name: awkwardText}
		}),
	}
	const base = 1 << 60
	for i := range all {
		all[i].Seq += base
	}
	s.assert(all[3])
	equal(s, "a dormant one counts as some", must(s.HasAssertions(s.ctx)).of(s), true)
	s.assert(all[:3]...)
	s.assert(all[4:]...)

	for what, c := range map[string]struct {
		by   graphrepo.Selector
		want []int
	}{
		"all":                  {graphrepo.Selector{All: true}, []int{0, 1, 2, 3, 4, 5, 6}},
		"by seq":               {graphrepo.Selector{Seqs: []int64{base + 3, base, 99}}, []int{0, 3}},
		"of memories":          {graphrepo.Selector{Memories: []int64{1, 2, 99}}, []int{1, 3, 4}},
		"of no memory":         {graphrepo.Selector{Memories: []int64{}}, nil},
		"of a source":          {graphrepo.Selector{Source: "a"}, []int{2}},
		"of an awkward source": {graphrepo.Selector{Source: awkwardName}, []int{5}},
		"unattached":           {graphrepo.Selector{Unattached: keysOf("x", "y", "x uses y")}, []int{0, 2}},
		"involving an entity":  {graphrepo.Selector{Involving: thing("x").Key()}, []int{0, 1, 2, 3}},
		"involving a loop":     {graphrepo.Selector{Involving: thing("y").Key()}, []int{1, 2, 4, 5}},
		"involving a relation": {graphrepo.Selector{Involving: all[1].Key()}, []int{1, 2}},
		"involving an old one": {graphrepo.Selector{Involving: all[3].Key()}, []int{3}},
	} {
		var want []knowledge.Assertion
		for _, i := range c.want {
			want = append(want, all[i])
		}
		unordered(s, what, must(s.Assertions(s.ctx, c.by)).of(s), want...)
	}
}

func releasing(s space) {
	s.save(stated(1, "a"))
	s.assert(asserted(1, "x", alsoCalled("ex")), asserted(2, "x uses y"), asserted(3, "x uses y", byMemory(1)), asserted(4, "z uses z"),
		asserted(5, "x uses y", byMemory(1), dormant), asserted(6, "y uses w", byMemory(1), dormant))
	subjects := []string{"x", "y", "z", "w", "x uses y", "z uses z", "y uses w"}
	check := func(when string, holds []int, relations []int64, entities ...string) {
		s.t.Helper()
		held := must(s.Holds(s.ctx, keysOf(subjects...))).of(s)
		for i, key := range keysOf(subjects...) {
			equal(s, "the holds on "+subjects[i]+" "+when, held[key], holds[i])
		}
		unordered(s, "the relations "+when, edgeSerials(must(s.Relations(s.ctx, nil, keysOf(subjects...))).of(s)), relations...)
		ordered(s, "the entities "+when, s.entities(graphrepo.EntityFilter{}), entities...)
	}
	check("at first", []int{3, 2, 1, 0, 2, 1, 0}, []int64{2, 4}, "x", "y", "z")

	s.unassert(1, 2, 99)
	s.release(subjects...)
	check("while one assertion is left", []int{1, 1, 1, 0, 1, 1, 0}, []int64{2, 4}, "x", "y", "z")
	ordered(s, "an alias without its assertion", must(s.Names(s.ctx, nil, []string{"ex"}, nil)).of(s))

	s.unassert(3, 4)
	check("before their release", make([]int, 7), []int64{2, 4}, "x", "y", "z")
	s.release("y", "x", "x uses y")
	check("after the release of some", make([]int, 7), []int64{4}, "z")
	s.release("z", "z uses z")
	s.unassert(5, 6)
	check("at the end", make([]int, 7), nil)
	equal(s, "assertions are left", must(s.HasAssertions(s.ctx)).of(s), false)
}

func assertingSources(s space) {
	s.assert(asserted(1, "x", bySource("kept")), asserted(2, "x", bySource("kept")), asserted(3, "x", bySource("gone")), asserted(4, "x", bySource("revoked")))
	s.in("direct").assert(asserted(1, "x"))
	s.setRevoked("revoked", true)
	ordered(s, "the namespaces", must(s.store.Namespaces(s.ctx, "", 9)).of(s), "direct", s.name)
	equal(s, "a source without memories", must(s.Source(s.ctx, "gone")).of(s), &graphrepo.Source{ID: "gone"})

	s.unassert(2, 3, 4)
	s.save(stated(1, "kept"))
	s.remove(1)
	ordered(s, "the sources", must(s.Sources(s.ctx, "", 9)).of(s), graphrepo.Source{ID: "kept"}, graphrepo.Source{ID: "revoked", Revoked: true})
	s.in("direct").unassert(1)
	s.in("direct").release("x")
	ordered(s, "the namespaces after one was emptied", must(s.store.Namespaces(s.ctx, "", 9)).of(s), s.name)
}

// graphContents is the answer of every reader about what graphsApart writes.
type graphContents struct {
	Names                 []knowledge.Name
	Exact, Partial        []string
	Testimonies           []knowledge.Testimony
	Relations, Walk, Path []graphrepo.Attested
	Surroundings          graphrepo.Surroundings
	Assertions            []knowledge.Assertion
	Holds, Types, Rels    int
	Any                   bool
}

func (s space) wholeGraph() graphContents {
	s.t.Helper()
	x, y, relation := thing("x").Key(), thing("y").Key(), asserted(0, "x uses y").Subject
	types, rels, err := s.Census(s.ctx)
	s.ok(err)
	c := graphContents{
		Names:        must(s.Names(s.ctx, []string{thing("x").ID()}, []string{"y", "why"}, []string{"w", "x"})).of(s),
		Exact:        s.entities(graphrepo.EntityFilter{Folded: "why", Exact: true}),
		Partial:      s.entities(graphrepo.EntityFilter{Folded: "h"}),
		Testimonies:  must(s.Testimonies(s.ctx, []string{x})).of(s)[x],
		Relations:    must(s.Relations(s.ctx, []string{relation.ID()}, []string{relation.Key()})).of(s),
		Walk:         must(s.Walk(s.ctx, graphrepo.Walk{From: []string{x}, Direction: knowledge.Both, MaxEntities: 9, Limit: 9})).of(s),
		Path:         must(s.Path(s.ctx, graphrepo.Path{From: x, To: y, Direction: knowledge.Both, MaxDepth: 3})).of(s),
		Surroundings: must(s.Surroundings(s.ctx, []string{y}, 9)).of(s)[y],
		Holds:        must(s.Holds(s.ctx, []string{relation.Key()})).of(s)[relation.Key()],
		Types:        types["concept"], Rels: rels["uses"], Any: must(s.HasAssertions(s.ctx)).of(s),
	}
	for _, by := range []graphrepo.Selector{
		{All: true}, {Seqs: []int64{1}}, {Memories: []int64{1}}, {Source: "b"}, {Unattached: []string{relation.Key()}}, {Involving: y},
	} {
		c.Assertions = append(c.Assertions, must(s.Assertions(s.ctx, by)).of(s)...)
	}
	return c
}

func graphsApart(s space) {
	fill := func(s space) {
		s.save(stated(1, "a"))
		s.assert(asserted(1, "x uses y", bySource("b")), asserted(2, "y", byMemory(1), alsoCalled("why")), asserted(3, "y uses z", byMemory(1), dormant))
	}
	fill(s)
	before, other := s.wholeGraph(), s.in("Test")
	equal(s, "an unused namespace", other.wholeGraph(), graphContents{})
	fill(other)
	equal(s, "after another was filled", s.wholeGraph(), before)
	other.unassert(1, 2, 3)
	other.release("x", "y", "x uses y")
	equal(s, "after another was emptied", s.wholeGraph(), before)
	equal(s, "the emptied one", other.wholeGraph(), graphContents{})
}

func extending(s space) {
	extend := func(s space, last int64) int64 {
		return s.write(func(tx graphrepo.Tx) error { return tx.Extend(s.ctx, last) }).First
	}
	other := s.in("other")
	ordered(s, "the first readings", []int64{extend(other, 1), extend(s, 1<<60), extend(s, 5), extend(s, 0), extend(other, 0)}, 1, 1, 1<<60+1, 1<<60+2, 2)
}
