package graphtest

import (
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

var backlogCases = []testCase{
	{"marks", marks},
	{"a mark follows its revision", revisions},
	{"marking in pages", markPending},
	{"purges", purges},
}

// The service gives the earliest and the latest due times meanings of their own.
var (
	earliest = time.UnixMilli(1)
	latest   = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)
)

func (s space) marks() []graphrepo.Mark {
	s.t.Helper()
	return must(s.store.Marks(s.ctx, earliest, latest, 99)).of(s)
}

func (s space) mark(serial int64, stamp graphrepo.Stamp) graphrepo.Mark {
	return graphrepo.Mark{Namespace: s.name, Serial: serial, Revision: stamp.Revision, Due: stamp.Due}
}

func marks(s space) {
	other := s.in("other")
	all := make([]graphrepo.Mark, 4)
	for i, c := range []struct {
		space
		due time.Time
	}{{s, latest}, {other, due(2)}, {s, due(1)}, {s, earliest}} {
		stamp := graphrepo.Stamp{Revision: int64(10 + i), Due: c.due}
		c.saveAt(stamp, stated(int64(i+1), "a"))
		all[3-i] = c.mark(int64(i+1), stamp)
	}
	equal(s, "all", s.marks(), all)
	equal(s, "between two times", must(s.store.Marks(s.ctx, due(1), due(2), 9)).of(s), all[1:3])
	equal(s, "a page", must(s.store.Marks(s.ctx, due(0), latest, 1)).of(s), all[1:2])
	equal(s, "PendingCount", must(s.PendingCount(s.ctx)).of(s), 3)
	equal(s, "TotalPending", must(s.store.TotalPending(s.ctx)).of(s), 4)

	all[0].Due, all[0].Attempts, all[1].Due = due(3), 2, time.Time{}
	s.ok(s.store.SetMarks(s.ctx, s.name, all[:2]))
	ordered(s, "after moving one and clearing one", s.marks(), all[2], all[0], all[3])
	cleared := s.record(all[1].Serial)
	equal(s, "the cleared one is pending", cleared.Pending, false)
	equal(s, "its revision", cleared.Revision, all[1].Revision)
}

func revisions(s space) {
	s.save(stated(1, "a"))
	last := firstStamp
	for what, change := range map[string]func(graphrepo.Tx, graphrepo.Stamp) error{
		"Save": func(tx graphrepo.Tx, stamp graphrepo.Stamp) error {
			return tx.Save(s.ctx, must(tx.Records(s.ctx, []int64{1})).of(s), stamp)
		},
		"SetStatuses": func(tx graphrepo.Tx, stamp graphrepo.Stamp) error {
			return tx.SetStatuses(s.ctx, map[int64]memory.Status{1: memory.Outranked}, stamp)
		},
		"MarkPending": func(tx graphrepo.Tx, stamp graphrepo.Stamp) error {
			_, err := tx.MarkPending(s.ctx, 0, 1, stamp)
			return err
		},
	} {
		retry := graphrepo.Mark{Serial: 1, Revision: last.Revision, Due: latest, Attempts: 3}
		s.ok(s.store.SetMarks(s.ctx, s.name, []graphrepo.Mark{retry}))
		last = graphrepo.Stamp{Revision: last.Revision + 1, Due: last.Due.Add(time.Second)}
		s.write(func(tx graphrepo.Tx) error { return change(tx, last) })
		s.ok(s.store.SetMarks(s.ctx, s.name, []graphrepo.Mark{retry, {Serial: 1, Revision: retry.Revision}, {Serial: 99, Revision: last.Revision}}))
		ordered(s, "the mark of "+what, s.marks(), s.mark(1, last))
	}
	s.ok(s.store.SetMarks(s.ctx, s.name, []graphrepo.Mark{{Serial: 1, Revision: last.Revision}}))
	s.ok(s.store.SetMarks(s.ctx, s.name, []graphrepo.Mark{s.mark(1, last)}))
	ordered(s, "a cleared mark that is rescheduled", s.marks())
}

func markPending(s space) {
	s.save(stated(30, "a"), stated(4, "a"), trail(stated(5, "a")), stated(20, "a"), stated(10, "a"))
	stamp := graphrepo.Stamp{Revision: 2000, Due: earliest}
	page := func(after int64) []int64 {
		return inTx(s, func(tx graphrepo.Tx) ([]int64, error) { return tx.MarkPending(s.ctx, after, 2, stamp) })
	}
	ordered(s, "a page", page(4), 10, 20)
	unordered(s, "the marks", s.marks(), s.mark(4, firstStamp), s.mark(10, stamp), s.mark(20, stamp), s.mark(30, firstStamp))
	ordered(s, "the last page", page(20), 30)
	ordered(s, "past the end", page(30))
}

func purges(s space) {
	all := []graphrepo.Purge{
		{Namespace: s.name, Seq: 9, Receipt: "r1", Serials: []int64{1<<60 + 1, 2}, Gone: true, Due: due(1)},
		{Namespace: "other", Seq: 9, Receipt: "r2", Serials: []int64{3}, Gone: true, Due: due(2)},
		{Namespace: s.name, Seq: 8, Receipt: "r1", Serials: []int64{4}, Due: due(3)},
	}
	for _, i := range []int{2, 0, 1} {
		s.in(all[i].Namespace).write(func(tx graphrepo.Tx) error { return tx.AddPurge(s.ctx, all[i]) })
	}
	equal(s, "all", must(s.store.Purges(s.ctx, latest, 9)).of(s), all)
	equal(s, "by a time", must(s.store.Purges(s.ctx, due(2), 9)).of(s), all[:2])
	equal(s, "a page", must(s.store.Purges(s.ctx, latest, 1)).of(s), all[:1])
	equal(s, "PendingCount, which leaves weakened memories to their marks", must(s.PendingCount(s.ctx)).of(s), 2)
	equal(s, "TotalPending", must(s.store.TotalPending(s.ctx)).of(s), 3)

	all[0].Due, all[0].Attempts = due(4), 1
	s.ok(s.store.SetPurge(s.ctx, all[0]))
	ordered(s, "after moving one", must(s.store.Purges(s.ctx, latest, 9)).of(s), all[1], all[2], all[0])
	s.ok(s.store.SetPurge(s.ctx, graphrepo.Purge{Namespace: s.name, Seq: 9, Receipt: "r1"}))
	s.ok(s.store.SetPurge(s.ctx, all[0]))
	equal(s, "after removing it, and moving it again", must(s.store.Purges(s.ctx, latest, 9)).of(s), all[1:])
}
