package graphtest

import (
	"cmp"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

var conflictCases = []testCase{{"conflicts", conflicts}}

func conflicts(s space) {
	records := []*memory.Record{
		claiming(stated(1, "a"), "city", "Porto"), claiming(restated(stated(2, "a"), "b", 2), " city ", awkwardText),
		claiming(stated(3, "a"), "city", "Riga"), claiming(stated(4, "a"), "airline", "KLM"), claiming(stated(5, "a"), "seat", "aisle"),
		claiming(stated(6, "a"), "meal", "fish"), superseding(stated(7, "a"), 6), superseding(stated(8, "a", 1), 6),
	}
	s.save(records...)
	statuses := map[int64]memory.Status{1: memory.Outranked, 3: memory.Outranked, 4: memory.Outranked, 5: memory.Outranked, 6: memory.Superseded}
	s.setStatuses(firstStamp, statuses)

	rival := func(serial int64, supersededBy ...int64) memory.Rival {
		r := records[serial-1]
		return memory.Rival{Ref: ref(serial), Claim: r.Claim, Rank: r.Rank, SupersededBy: supersededBy, Status: cmp.Or(statuses[serial], memory.Current)}
	}
	rivals := func(serials []int64, topics ...string) []memory.Rival {
		found := must(s.Rivals(s.ctx, serials, topics)).of(s)
		for _, r := range found {
			slices.Sort(r.SupersededBy)
		}
		return found
	}
	unordered(s, "by memory", rivals([]int64{1, 7, 99}), rival(1), rival(2), rival(3), rival(7))
	unordered(s, "by topic", rivals(nil, "meal", "unknown"), rival(6, 7, 8))
	unordered(s, "by both", rivals([]int64{1, 2}, "city", "seat"), rival(1), rival(2), rival(3), rival(5))

	unordered(s, "the strongest", must(s.Strongest(s.ctx, []string{"city", "meal", "seat"}, graphrepo.RivalPage{Limit: 1})).of(s), rival(2), rival(5))
	next := graphrepo.RivalPage{Below: rival(2).Rank.SortKey(), Except: rival(3).Claim.ValueKey(), Limit: 9}
	unordered(s, "a page of another value", must(s.Strongest(s.ctx, []string{"city"}, next)).of(s), rival(1))
	unordered(s, "a settled topic", must(s.Unsettled(s.ctx, nil, []string{"city", "meal"})).of(s), rival(2))
	s.setStatuses(firstStamp, map[int64]memory.Status{3: memory.Current})
	statuses[3] = memory.Current
	unordered(s, "an unsettled topic", must(s.Unsettled(s.ctx, []int64{7}, []string{"city"})).of(s), rival(2), rival(3), rival(7))

	ordered(s, "disputed", must(s.Disputed(s.ctx, "", 9)).of(s), "airline", "city", "seat")
	ordered(s, "a page", must(s.Disputed(s.ctx, "airline", 1)).of(s), "city")
	s.setStatuses(firstStamp, map[int64]memory.Status{4: memory.Current})
	ordered(s, "after a change of status", must(s.Disputed(s.ctx, "", 2)).of(s), "city", "seat")
}
