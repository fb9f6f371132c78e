package graphtest

import (
	"errors"
	"strings"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

var transferCases = []testCase{
	{"views", views},
	{"outlines and voices", outlinesAndVoices},
	{"revoked sources", listingRevokedSources},
	{"the last receipt and burying", lastReceiptAndBurying},
	{"reviving", reviving},
}

func (s space) position() (at graphrepo.Position) {
	s.t.Helper()
	s.ok(s.store.View(s.ctx, s.name, func(_ graphrepo.Reader, p graphrepo.Position) error {
		at = p
		return nil
	}))
	return at
}

func views(s space) {
	equal(s, "the position of an unused namespace", s.position(), graphrepo.Position{})
	turn := s.write(func(tx graphrepo.Tx) error { return tx.AddSteps(s.ctx, []graphrepo.Step{{Receipt: "r", Kind: "tidy"}}) })
	equal(s, "the position", s.position(), graphrepo.Position{Clock: turn.First, Sweeping: true})

	// A store may let the write through or hold it up, but the view must not show it.
	written, failure := make(chan error, 1), errors.New("the caller's")
	err := s.store.View(s.ctx, s.name, func(r graphrepo.Reader, _ graphrepo.Position) error {
		go func() {
			written <- s.store.Write(s.ctx, s.name, graphrepo.Lease{Floor: 1, Count: 1}, func(tx graphrepo.Tx, _ graphrepo.Turn) error {
				return tx.Save(s.ctx, []*memory.Record{stated(1, "a")}, firstStamp)
			})
		}()
		time.Sleep(200 * time.Millisecond)
		ordered(s, "the serials in the view", must(r.Serials(s.ctx, 0, 9)).of(s))
		return failure
	})
	equal(s, "the view ends with its caller's error", errors.Is(err, failure), true)
	s.ok(<-written)
	ordered(s, "the serials afterwards", must(s.Serials(s.ctx, 0, 9)).of(s), 1)
}

func outlinesAndVoices(s space) {
	const long = 50_000
	edited := restated(with(stated(3, "a", 4, 2), func(st *memory.Statement) { st.Text = strings.Repeat("x", long) }), "b", 9, 1)
	s.save(stated(1, "a"), trail(stated(2, "a", 1)), edited, stated(4, "a"))
	s.in("other").save(stated(5, "a"))
	ordered(s, "the first serials", must(s.Serials(s.ctx, 0, 2)).of(s), 1, 2)
	ordered(s, "the last serials", must(s.Serials(s.ctx, 2, 9)).of(s), 3, 4)

	var nodes []memory.Node
	for _, o := range must(s.Outlines(s.ctx, []int64{1, 2, 3, 5})).of(s) {
		nodes = append(nodes, o.Node)
		equal(s, "the size counts old texts", o.Size > long, o.Serial == 3)
	}
	unordered(s, "the outlines", nodes, node(1), trailNode(2, 1), node(3, 1, 2, 4))

	unordered(s, "the voices", must(s.Voices(s.ctx, map[int64][]int64{1: {99}, 2: {2}, 3: {3, 103}, 5: {5}})).of(s),
		graphrepo.Voice{Memory: ref(3), Seq: 3, Source: "a"}, graphrepo.Voice{Memory: ref(3), Seq: 103, Source: "b", Current: true})
}

func listingRevokedSources(s space) {
	s.save(stated(1, "b"))
	for _, source := range []string{"d", "a", "c"} {
		s.setRevoked(source, true)
	}
	ordered(s, "the first revoked", must(s.RevokedSources(s.ctx, "", 2)).of(s), "a", "c")
	ordered(s, "the last revoked", must(s.RevokedSources(s.ctx, "c", 2)).of(s), "d")
}

func lastReceiptAndBurying(s space) {
	s.write(func(tx graphrepo.Tx) error {
		return errors.Join(
			tx.AddReceipt(s.ctx, graphrepo.Receipt{ID: "late", Seq: 9, At: epoch}),
			tx.AddReceipt(s.ctx, graphrepo.Receipt{ID: "early", Seq: 4, At: epoch}),
			tx.AddPurge(s.ctx, graphrepo.Purge{Namespace: s.name, Seq: 5, Receipt: "early", Serials: []int64{1, 2}, Gone: true, Due: due(0)}),
			tx.AddPurge(s.ctx, graphrepo.Purge{Namespace: s.name, Seq: 10, Receipt: "late", Serials: []int64{3}, Due: due(0)}))
	})
	other := s.in("other")
	equal(s, "the last receipt", must(s.LastReceipt(s.ctx)).of(s), 9)
	equal(s, "that of another namespace", must(other.LastReceipt(s.ctx)).of(s), 0)
	equal(s, "burying a removed memory", must(s.Burying(s.ctx, []int64{7, 2})).of(s), true)
	equal(s, "burying a weakened one", must(s.Burying(s.ctx, []int64{7, 3})).of(s), false)
	equal(s, "burying in another namespace", must(other.Burying(s.ctx, []int64{2})).of(s), false)
}

func reviving(s space) {
	deleted := func() []*memory.Record { return []*memory.Record{tagged(stated(2, "b", 1), "red"), stated(3, "a", 2)} }
	s.save(append(deleted(), stated(1, "a"), stated(4, "c", 3, 1), superseding(stated(5, "a"), 2))...)
	before := []*memory.Record{s.record(2), s.record(3), s.record(4)}
	s.save(trail(s.record(2)), trail(s.record(3)))

	s.write(func(tx graphrepo.Tx) error { return tx.Revive(s.ctx, deleted(), firstStamp) })
	equal(s, "the records", []*memory.Record{s.record(2), s.record(3), s.record(4)}, before)
	ordered(s, "the serials", must(s.Serials(s.ctx, -9, 9)).of(s), 1, 2, 3, 4, 5)
	unordered(s, "descendants", s.nodes(s.Descendants(s.ctx, 2)), node(2, 1), node(3, 2), node(4, 1, 3))
	unordered(s, "the dependents of a link's only source", must(s.Dependents(s.ctx, "b", true)).of(s), ref(2), ref(3), ref(4))
	ordered(s, "superseding", must(s.Leading(s.ctx, graphrepo.Supersedes, []int64{5}, 2)).of(s), 5)
}
