package graphtest

import (
	"cmp"
	"slices"
	"time"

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
		rival := memory.Rival{
			Ref: ref(serial), Claim: r.Claim, Rank: r.Rank, Sightings: r.Sightings, SupersededBy: supersededBy, Status: cmp.Or(statuses[serial], memory.Current),
			Successors: map[int64]memory.Successor{},
		}
		for _, successor := range supersededBy {
			rival.Successors[successor] = memory.Successor{Observation: records[successor-1].Supersessions()[0].Observation}
		}
		return rival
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
	some := func(by graphrepo.RivalSelector) []memory.Rival { return must(s.SomeRivals(s.ctx, by)).of(s) }
	unordered(s, "some by serial", some(graphrepo.RivalSelector{Serials: []int64{1, 7, 99}}), rival(1), rival(7))
	riga := graphrepo.ClaimKeys{Topic: "city", Value: rival(3).Claim.ValueKey()}
	unordered(s, "the outranked of one value", some(graphrepo.RivalSelector{Outranked: []graphrepo.ClaimKeys{riga}}), rival(3))

	from := records[0].Rank.ObservedAt
	replaced := rival(1)
	replaced.Timeline = memory.Timeline{Periods: memory.Periods{{From: from, To: from.Add(time.Hour)}}, ReplacedBy: 2, ReplacedSince: 2, Reach: 50}
	s.write(func(tx graphrepo.Tx) error {
		return tx.SetVerdicts(s.ctx, map[int64]memory.Verdict{1: {Status: memory.Outranked, Timeline: replaced.Timeline}}, firstStamp)
	})
	unordered(s, "those that reach a time", some(graphrepo.RivalSelector{Reaching: map[string]int64{"city": 50, "seat": 50}}), replaced)
	unordered(s, "those that reach a later one", some(graphrepo.RivalSelector{Reaching: map[string]int64{"city": 51}}))
	ordered(s, "what outranked it", s.record(1).Replacements, ref(2))
	ordered(s, "what supersedes one", s.record(6).Replacements, ref(7), ref(8))
	ordered(s, "what one supersedes", s.record(7).Replacing, ref(6))
	ordered(s, "a topic's memories", s.list(graphrepo.ListFilter{Topic: "city", After: 1}), 2, 3)
	ordered(s, "the topics", must(s.Topics(s.ctx, "airline", 2)).of(s), "city", "meal")

	ordered(s, "disputed", must(s.Disputed(s.ctx, "", 9)).of(s), "airline", "city", "seat")
	ordered(s, "a page", must(s.Disputed(s.ctx, "airline", 1)).of(s), "city")
	s.setStatuses(firstStamp, map[int64]memory.Status{4: memory.Current})
	ordered(s, "after a change of status", must(s.Disputed(s.ctx, "", 2)).of(s), "city", "seat")
}
