package graphtest

import (
	"cmp"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

var partCases = []testCase{
	{"heads and chosen statements", heads},
	{"saving a part of a record", savingAPart},
	{"pages of a history", historyPages},
	{"the sources of a memory", sourcesOfAMemory},
}

func heads(s space) {
	want := full()
	s.save(full(), stated(1, "a"), trail(stated(2, "a")), stated(3, "a"))
	found := must(s.Heads(s.ctx, []int64{want.Serial, 2, 99})).of(s)
	if len(found) != 1 {
		s.t.Fatalf("got %d heads, want 1", len(found))
	}
	_, links := want.LinkChanges()
	unordered(s, "the links, with that to a trail", found[0].Links, links...)
	equal(s, "the patches", found[0].Amendments, memory.Amendments{Tags: want.Amendments.Tags, Metadata: want.Amendments.Metadata})
	equal(s, "a parent has children", must(s.Heads(s.ctx, []int64{1})).of(s)[0].HasChildren, true)

	all := want.Statements
	for i := range all {
		all[i].Events = nil
	}
	selected := func(need memory.Need) []memory.Statement {
		statements := must(s.Statements(s.ctx, map[int64]memory.Need{want.Serial: need})).of(s)[want.Serial]
		slices.SortFunc(statements, func(a, b memory.Statement) int { return cmp.Compare(a.Seq, b.Seq) })
		return statements
	}
	equal(s, "by key", selected(memory.Need{Keys: []string{all[1].Key, "unknown"}}), all[1:2])
	equal(s, "by prefix", selected(memory.Need{Prefixes: []string{all[1].Key}}), all[1:])
	equal(s, "by the empty prefix", selected(memory.Need{Prefixes: []string{""}}), all)
	equal(s, "by source", selected(memory.Need{Sources: []string{"third", "a"}}), all[2:])
}

func savingAPart(s space) {
	s.save(full(), stated(1, "a"), stated(2, "a"), stated(3, "a"), stated(4, "a"))
	whole := s.record(full().Serial)
	part := must(s.Heads(s.ctx, []int64{whole.Serial})).of(s)[0].Open()
	write := memory.Write{Text: "an old text", Source: "a", Parents: []memory.Ref{ref(1), ref(4)}}
	at := memory.Moment{Seq: whole.Serial + 50, Time: instant(50)}
	for need := part.NeedToApply(write, at); !need.Empty(); need = part.NeedToApply(write, at) {
		statements := must(s.Statements(s.ctx, map[int64]memory.Need{whole.Serial: need})).of(s)
		s.ok(part.Supply(need, statements[whole.Serial]))
	}
	for _, r := range []*memory.Record{whole, part} {
		r.Apply(write, memory.Agent, at)
		r.Amend([]string{"late"}, nil, memory.Moment{Seq: at.Seq + 1, Time: instant(51)})
	}
	whole.Replacing = nil // The link went with its text.
	s.save(part)
	equal(s, "the whole record", s.record(whole.Serial), whole)
	_, links := whole.LinkChanges()
	unordered(s, "the links", must(s.Heads(s.ctx, []int64{whole.Serial})).of(s)[0].Links, links...)
	equal(s, "the source", must(s.Source(s.ctx, "a")).of(s), &graphrepo.Source{ID: "a", Memories: 5})
}

func historyPages(s space) {
	r := full()
	s.save(r, stated(1, "a"), stated(2, "a"), stated(3, "a"))
	page := func(p graphrepo.HistoryPage) []memory.HistoryEntry {
		return must(s.History(s.ctx, r.Serial, p)).of(s)
	}
	all := r.History()
	equal(s, "all", page(graphrepo.HistoryPage{Before: 99, Limit: 9}), all)
	equal(s, "a page", page(graphrepo.HistoryPage{After: 1, Before: 99, Limit: 2}), all[1:3])
	ordered(s, "newest first", page(graphrepo.HistoryPage{Before: 5, Limit: 2, NewestFirst: true}), all[3], all[2])

	r = s.record(r.Serial)
	r.Retract(awkwardName, memory.Moment{Seq: r.Serial + 50, Time: instant(50)})
	s.save(r)
	equal(s, "after a retraction", page(graphrepo.HistoryPage{Before: 99, Limit: 9}), r.History())
	s.remove(r.Serial)
	ordered(s, "after a removal", page(graphrepo.HistoryPage{Before: 99, Limit: 9}))
}

func sourcesOfAMemory(s space) {
	s.save(restated(restated(restated(stated(1, "c"), "a", 1), "c", 2), "b", 2), stated(2, "d"), trail(stated(3, "a")))
	ordered(s, "all", must(s.SourcesOf(s.ctx, 1, "", 9)).of(s), "a", "b", "c")
	ordered(s, "a page", must(s.SourcesOf(s.ctx, 1, "a", 1)).of(s), "b")
	ordered(s, "of a trail", must(s.SourcesOf(s.ctx, 3, "", 9)).of(s))
	ordered(s, "StatedBy", must(s.StatedBy(s.ctx, []int64{1, 2, 3}, []string{"a", "c", "x"})).of(s), 1)
}
