package graphtest

import (
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

var memoryCases = []testCase{
	{"a record keeps every field", roundTrip},
	{"saving again", savingAgain},
	{"named", named},
	{"list", list},
	{"accesses and beliefs", accesses},
	{"adjacent", adjacent},
	{"remove", remove},
}

// full returns a record with every field set, as it reads once saved with
// firstStamp. Its readings are too large for a float to hold.
func full() *memory.Record {
	const at = 1<<60 + 1
	r := &memory.Record{
		Memory: memory.Memory{
			Serial: at, ID: awkwardName, Version: 5, UpdatedAt: instant(9), TextSince: at + 1, Status: memory.Outranked, StaleSince: at + 8,
			Belief: memory.Belief{AccessedAt: instant(10)}, Parents: []memory.Ref{ref(2), ref(1)}, Revision: firstStamp.Revision, Pending: true,
			Replacing: []memory.Ref{ref(3)}, UnderminedSince: at + 7,
		},
		Statements: []memory.Statement{{
			Seq: at, Written: at, CreatedAt: instant(1), Source: "first", Text: "an old text", TextID: at,
			Trust:   memory.Trust{SourceType: memory.ToolOutput, ObservedAt: instant(1)},
			Parents: []int64{2}, Overridden: true, Tags: memory.Sent[[]string]{At: at},
			Events: []memory.Event{{Version: 1, Kind: memory.Created, At: instant(1)}},
		}, {
			Seq: at + 1, Written: at + 4, CreatedAt: instant(2), Source: awkwardName, Text: awkwardText, TextID: at + 1,
			Trust:    memory.Trust{SourceType: memory.UserInput, Explicit: true, Base: 0.1 + 0.8, ObservedAt: time.Date(1066, 10, 14, 9, 0, 0, 1, time.UTC)},
			Tags:     memory.Sent[[]string]{Value: []string{"z", awkwardName}, At: at + 1},
			Metadata: memory.Sent[memory.Metadata]{Value: `{"z":1.50,"a":["<\u0000>",12345678901234567890]}`, At: at + 6},
			Claim:    memory.Sent[memory.Claim]{Value: memory.Claim{Key: awkwardName, Value: awkwardText}, At: at + 4},
			Parents:  []int64{1, 2}, Supersedes: []int64{3}, SupersedesSince: []memory.Observation{{At: instant(2), Seq: at + 3}}, ExpiresAt: instant(70),
			Events: []memory.Event{{Version: 2, Kind: memory.Edited, At: instant(2)}, {Version: 4, Kind: memory.Updated, At: instant(4)}},
		}, {
			Seq: at + 2, Written: at + 2, CreatedAt: instant(3), Source: "third", Text: awkwardText, TextID: at + 1,
			Trust: memory.Trust{SourceType: memory.Agent, Base: 0.6, ObservedAt: instant(3), Durable: true}, ExpiresAt: instant(80),
			Heard: []memory.Observation{{At: instant(1), Seq: at + 2}, {At: instant(3), Seq: at + 2}},
		}},
		Amendments: memory.Amendments{
			Tags:     memory.Sent[[]string]{Value: []string{"patched", awkwardName}, At: at + 5},
			Metadata: memory.Sent[memory.Metadata]{Value: `{"patched":true}`, At: at + 5},
			Events: []memory.Event{
				{Version: 3, Kind: memory.Retracted, At: instant(5), Source: awkwardName},
				{Version: 5, Kind: memory.Updated, At: instant(6), TextID: at + 1},
			},
		},
	}
	r.Compute()
	return r
}

func roundTrip(s space) {
	s.save(full(), stated(1, "a"), stated(2, "a"), stated(3, "a")) // A link may lead to a later record.
	want := full()
	got := s.record(want.Serial)
	equal(s, "Records", got, want)
	if remove, add := got.Changes(); got.IsNew() || len(remove)+len(add) > 0 {
		s.t.Error("a record that was read does not count as stored")
	}
	ordered(s, "Memories", must(s.Memories(s.ctx, []int64{want.Serial, 99})).of(s), want.Memory)
	ordered(s, "Named", must(s.Named(s.ctx, []string{awkwardName}, nil)).of(s), want.Memory)
	ordered(s, "List", must(s.List(s.ctx, graphrepo.ListFilter{Source: awkwardName, TagKey: want.TagKeys()[1], Limit: 9})).of(s), want.Memory)
	ordered(s, "Beliefs", must(s.Beliefs(s.ctx, instant(0))).of(s),
		graphrepo.Believed{Ref: memory.Ref{Serial: want.Serial, ID: want.ID}, Belief: want.Belief, Status: want.Status})

	plain := stated(1, "a")
	plain.Revision, plain.Pending, plain.HasChildren = firstStamp.Revision, true, true
	equal(s, "a record with few fields", s.record(1), plain)
	equal(s, "what is only superseded has children", s.record(3).HasChildren, false)
	ordered(s, "an unknown record", must(s.Records(s.ctx, []int64{99})).of(s))
	ordered(s, "no serials", must(s.Memories(s.ctx, nil)).of(s))
}

func savingAgain(s space) {
	s.save(stated(1, "a"), stated(2, "a"), stated(3, "a"), full())
	stamp := graphrepo.Stamp{Revision: 2000, Due: due(1)}
	change := func(r *memory.Record) *memory.Record {
		kept := r.Statements[2]
		kept.Parents = []int64{3}
		added := stated(r.Serial+20, "new").Statements[0]
		r.Statements, r.Amendments = []memory.Statement{r.Statements[0], kept, added}, memory.Amendments{}
		r.Version, r.UpdatedAt, r.TextSince = 6, instant(20), added.Seq
		r.Compute()
		return r
	}
	r := change(s.record(full().Serial))
	r.Status, r.StaleSince, r.Belief.AccessedAt = memory.Current, 0, instant(99)
	s.saveAt(stamp, r)

	want := change(full())
	want.Parents, want.Revision = []memory.Ref{ref(2), ref(3)}, stamp.Revision
	want.Replacing = nil // The link went with its statement.
	equal(s, "the record, with its old status, staleness and access", s.record(want.Serial), want)
	equal(s, "a former parent has children", s.record(1).HasChildren, false)
	ordered(s, "what supersedes", must(s.Leading(s.ctx, graphrepo.Supersedes, []int64{want.Serial}, 3)).of(s))
	ordered(s, "by the old fingerprint", must(s.Named(s.ctx, nil, []string{full().Fingerprint})).of(s))
	ordered(s, "by an old tag", s.list(graphrepo.ListFilter{TagKey: "patched"}))
	ordered(s, "by an old source", s.list(graphrepo.ListFilter{Source: awkwardName}))
	ordered(s, "by the old topic", must(s.Rivals(s.ctx, nil, []string{full().Claim.Topic()})).of(s))
}

func named(s space) {
	twin := restated(stated(2, "a"), "b", 1)
	s.save(stated(1, "a"), twin, stated(3, "a"), stated(4, "a"))
	find := func(ids []string, fingerprints ...string) []int64 {
		return serialsOf(must(s.Named(s.ctx, ids, fingerprints)).of(s))
	}
	unordered(s, "by id", find([]string{"m1", "m3", "m1", "M4", "m%", "unknown"}), 1, 3)
	unordered(s, "by fingerprint", find(nil, twin.Fingerprint, "unknown"), 1, 2)
	unordered(s, "by both", find([]string{"m1", "m4"}, twin.Fingerprint, twin.Fingerprint), 1, 2, 4)
	unordered(s, "by neither", find(nil))
}

func list(s space) {
	s.save(
		tagged(stated(30, "a"), "red"), tagged(stated(4, "b"), "blue", " red "), restated(stated(10, "a"), "a", 11),
		trail(stated(5, "a")), tagged(restated(stated(20, "b"), "a", 20), "Red"),
	)
	s.setStatuses(firstStamp, map[int64]memory.Status{30: memory.Superseded})
	for _, c := range []struct {
		what   string
		filter graphrepo.ListFilter
		want   []int64
	}{
		{"all", graphrepo.ListFilter{}, []int64{4, 10, 20, 30}},
		{"a page", graphrepo.ListFilter{After: 4, Limit: 2}, []int64{10, 20}},
		{"past the end", graphrepo.ListFilter{After: 30}, nil},
		{"a source", graphrepo.ListFilter{Source: "a"}, []int64{10, 20, 30}},
		{"a source's first page", graphrepo.ListFilter{Source: "a", Limit: 2}, []int64{10, 20}},
		{"a source's next page", graphrepo.ListFilter{Source: "a", After: 20}, []int64{30}},
		{"an unknown source", graphrepo.ListFilter{Source: "A"}, nil},
		{"a tag", graphrepo.ListFilter{TagKey: "red"}, []int64{4, 30}},
		{"a status, before the limit", graphrepo.ListFilter{Status: memory.Superseded, Limit: 1}, []int64{30}},
		{"a source and a tag, before the limit", graphrepo.ListFilter{Source: "a", TagKey: "red", Limit: 1}, []int64{30}},
		{"all filters", graphrepo.ListFilter{Source: "a", TagKey: "red", Status: memory.Current}, nil},
	} {
		equal(s, c.what, s.list(c.filter), c.want)
	}
}

func accesses(s space) {
	s.save(stated(1, "a"), stated(2, "a"), stated(3, "a"), trail(stated(4, "a")))
	s.ok(s.store.Touch(s.ctx, s.name, map[int64]time.Time{1: instant(5), 2: instant(5), 4: instant(5), 99: instant(5)}))
	s.ok(s.store.Touch(s.ctx, s.name, map[int64]time.Time{1: instant(4), 2: instant(6)}))
	believed := func(serial int64, accessed time.Time) graphrepo.Believed {
		b := graphrepo.Believed{Ref: ref(serial), Belief: stated(serial, "a").Belief, Status: memory.Current}
		b.Belief.AccessedAt = accessed
		return b
	}
	unordered(s, "all beliefs", must(s.Beliefs(s.ctx, time.Time{})).of(s), believed(1, instant(5)), believed(2, instant(6)), believed(3, time.Time{}))
	unordered(s, "those accessed since", must(s.Beliefs(s.ctx, instant(6))).of(s), believed(2, instant(6)))
	equal(s, "the revision after an access", s.record(1).Revision, firstStamp.Revision)
	equal(s, "a trail's access", s.record(4).Belief.AccessedAt, time.Time{})
}

func remove(s space) {
	s.save(
		stated(1, "kept"), trail(stated(2, "trail")), stated(3, "kept"),
		superseding(claiming(restated(stated(4, "unused", 3), "revoked", 4), " seat ", "window"), 1),
		stated(5, "kept", 4, 3), stated(6, "kept", 2),
	)
	s.setRevoked("revoked", true)
	equal(s, "the removal", s.remove(4, 99), graphrepo.Removal{Topics: []string{"seat"}, Superseded: []int64{1}})
	ordered(s, "the child's parents", s.record(5).Parents, ref(3))
	ordered(s, "what supersedes", must(s.Rivals(s.ctx, []int64{1}, nil)).of(s)[0].SupersededBy)
	ordered(s, "the sources", must(s.Sources(s.ctx, "", 9)).of(s), graphrepo.Source{ID: "kept", Memories: 4}, graphrepo.Source{ID: "revoked", Revoked: true})
	equal(s, "the removal below a trail", s.remove(6), graphrepo.Removal{Trails: true})
	equal(s, "the removal of a trail and a family", s.remove(2, 3, 5), graphrepo.Removal{})
	equal(s, "the removal of nothing", s.remove(), graphrepo.Removal{})
	ordered(s, "the records", must(s.Records(s.ctx, []int64{2, 3, 4, 5, 6})).of(s))
	equal(s, "the marks", must(s.PendingCount(s.ctx)).of(s), 1)

	again := stated(7, "kept")
	again.ID = "m4"
	s.save(again)
	ordered(s, "an id that is used again", serialsOf(must(s.Named(s.ctx, []string{"m4"}, nil)).of(s)), 7)
}

func adjacent(s space) {
	s.save(stated(1, "a"), stated(2, "a"), stated(3, "a"), stated(4, "b"), stated(5, "a"), trail(stated(6, "a")), stated(7, "b"), stated(8, "a"))
	s.in("other").save(stated(9, "a"))
	offsets := func(window int) map[int]int64 {
		found := map[int]int64{}
		for _, a := range must(s.Adjacent(s.ctx, []int64{5, 99}, window)).of(s) {
			equal(s, "what it is adjacent to", a.To, 5)
			found[a.Offset] = a.Serial
		}
		return found
	}
	equal(s, "in a wide window", offsets(9), map[int]int64{-2: 2, -1: 3, 1: 8})
	equal(s, "in a narrow window", offsets(2), map[int]int64{-1: 3})
}
