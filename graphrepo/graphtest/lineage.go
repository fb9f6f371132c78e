package graphtest

import (
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
)

var lineageCases = []testCase{
	{"lineage", lineage},
	{"stacked diamonds", diamonds},
	{"wide generations", wideGenerations},
	{"trails", trails},
}

func node(serial int64, parents ...int64) memory.Node {
	return memory.Node{Ref: ref(serial), Parents: parents}
}

func trailNode(serial int64, parents ...int64) memory.Node {
	return memory.Node{Ref: memory.Ref{Serial: serial}, Parents: parents}
}

// nodes sorts each node's parents, whose order is not promised.
func (s space) nodes(nodes []memory.Node, err error) []memory.Node {
	s.t.Helper()
	s.ok(err)
	for _, n := range nodes {
		slices.Sort(n.Parents)
	}
	return nodes
}

func lineage(s space) {
	s.save(
		stated(1, "a"), stated(2, "a", 1), trail(stated(3, "a", 1)), stated(4, "a", 2, 3), stated(5, "a", 3, 6), stated(6, "a"),
		superseding(stated(7, "a"), 4), superseding(stated(8, "a"), 7), stated(9, "a", 7),
	)
	unordered(s, "ancestors", s.nodes(s.Ancestors(s.ctx, 4)), node(1), node(2, 1), trailNode(3, 1), node(4, 2, 3))
	unordered(s, "descendants", s.nodes(s.Descendants(s.ctx, 1)), node(1), node(2, 1), trailNode(3, 1), node(4, 2, 3), node(5, 3, 6))
	unordered(s, "refs", must(s.Refs(s.ctx, []string{"m1", "m2", "m3", ""}, []int64{2, 3, 4, 99})).of(s), ref(1), ref(2), ref(4))
	unordered(s, "the ancestors of a root", s.nodes(s.Ancestors(s.ctx, 7)), node(7))
	unordered(s, "the ancestors of nothing", s.nodes(s.Ancestors(s.ctx, 99)))
	unordered(s, "the descendants of nothing", s.nodes(s.Descendants(s.ctx, 99)))
	unordered(s, "derived", s.nodes(s.Derived(s.ctx)), node(2, 1), trailNode(3, 1), node(4, 2, 3), node(5, 3, 6), node(9, 7))

	candidates := []int64{1, 4, 5, 6, 7, 8, 9, 99}
	unordered(s, "deriving", must(s.Leading(s.ctx, graphrepo.DerivedFrom, candidates, 1)).of(s), 4, 5)
	unordered(s, "superseding", must(s.Leading(s.ctx, graphrepo.Supersedes, candidates, 4)).of(s), 7, 8)

	s.write(func(tx graphrepo.Tx) error { return tx.MarkStale(s.ctx, 1, 50) })
	var stale []int64
	for _, m := range must(s.List(s.ctx, graphrepo.ListFilter{Limit: 99})).of(s) {
		if m.StaleSince == 50 {
			stale = append(stale, m.Serial)
		}
	}
	ordered(s, "stale", stale, 2, 4, 5)
}

// diamonds has 2^60 paths, so it ends only if each traversal visits a node once.
func diamonds(s space) {
	const last = 3*60 + 1
	records := []*memory.Record{stated(1, "root")}
	for top := int64(1); top < last; top += 3 {
		records = append(records, stated(top+1, "a", top), stated(top+2, "a", top), stated(top+3, "a", top+1, top+2))
	}
	s.save(records...)
	equal(s, "ancestors", len(s.nodes(s.Ancestors(s.ctx, last))), last)
	equal(s, "descendants", len(s.nodes(s.Descendants(s.ctx, 1))), last)
	for _, alone := range []bool{false, true} {
		equal(s, "dependents", len(must(s.Dependents(s.ctx, "root", alone)).of(s)), last)
	}
	ordered(s, "deriving", must(s.Leading(s.ctx, graphrepo.DerivedFrom, []int64{last}, 1)).of(s), last)
	s.write(func(tx graphrepo.Tx) error { return tx.MarkStale(s.ctx, 1, 500) })
	equal(s, "stale since", s.record(last).StaleSince, 500)
}

// wideGenerations has two wide generations, a trail that they all lead to, and a third wide one below it.
func wideGenerations(s space) {
	const width, neck, stranger, bystander = 50, 101, 102, 200
	var records []*memory.Record
	var roots, middle []int64
	for i := int64(1); i <= width; i++ {
		roots, middle = append(roots, i), append(middle, width+i)
		records = append(records, stated(i, "a"), stated(width+i, "a", i), stated(stranger+i, "a", neck, stranger))
	}
	s.save(append(records, trail(stated(neck, "a", middle...)), stated(stranger, "a"), stated(bystander, "a", stranger))...)

	var below []int64
	for serial := int64(1); serial <= stranger+width; serial++ {
		if serial != stranger {
			below = append(below, serial)
		}
	}
	unordered(s, "descendants", memory.Serials(must(s.DescendantsOf(s.ctx, append(roots, 1, 999))).of(s)), below...)
	for _, start := range [][]int64{roots, {1}, {neck}} {
		kin := must(s.Kin(s.ctx, start)).of(s)
		unordered(s, "kin", lists.Map(kin, func(k memory.Kin) int64 { return k.Serial }), append(below, stranger)...)
	}
}

func trails(s space) {
	doomed := func() *memory.Record { return tagged(claiming(stated(2, "gone", 1), "seat", "window"), "red") }
	s.save(stated(1, "a"), doomed(), stated(3, "a", 2), stated(4, "a", 3, 1))
	s.save(trail(s.record(2)), trail(s.record(3)))

	want := trail(doomed())
	want.Parents, want.HasChildren = []memory.Ref{ref(1)}, true
	equal(s, "the record", s.record(2), want)
	unordered(s, "Trails", must(s.Trails(s.ctx)).of(s), graphrepo.Trail{Node: trailNode(2, 1)}, graphrepo.Trail{Node: trailNode(3, 2), Followed: true})
	ordered(s, "the parents that are not deleted", s.record(4).Parents, ref(1))
	unordered(s, "Dependents", must(s.Dependents(s.ctx, "gone", false)).of(s), memory.Ref{Serial: 2}, memory.Ref{Serial: 3}, ref(4))

	ordered(s, "Memories", must(s.Memories(s.ctx, []int64{2, 3})).of(s))
	ordered(s, "Named", must(s.Named(s.ctx, []string{"m2", ""}, []string{doomed().Fingerprint, ""})).of(s))
	ordered(s, "List", s.list(graphrepo.ListFilter{}), 1, 4)
	ordered(s, "Rivals", must(s.Rivals(s.ctx, []int64{2}, []string{"seat"})).of(s))
	ordered(s, "Sources", must(s.Sources(s.ctx, "", 9)).of(s), graphrepo.Source{ID: "a", Memories: 2})
	equal(s, "Source", must(s.Source(s.ctx, "gone")).of(s), nil)
	equal(s, "PendingCount", must(s.PendingCount(s.ctx)).of(s), 2)
}
