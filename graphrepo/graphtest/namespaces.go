package graphtest

import (
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

var namespaceCases = []testCase{
	{"namespaces", namespaces},
	{"namespaces are apart", apart},
}

func namespaces(s space) {
	s.in("b").save(stated(1, "a"))
	s.in(awkwardName).save(stated(1, "a"))
	s.in("B").save(trail(stated(1, "a")))
	s.in("a").setRevoked("a", true)
	s.in("a receipt").addReceipts(graphrepo.Receipt{ID: "r", Seq: 1, At: instant(0)})
	s.in("a transaction").write(func(graphrepo.Tx) error { return nil })
	ordered(s, "all", must(s.store.Namespaces(s.ctx, "", 9)).of(s), "B", "a", "b", awkwardName)
	ordered(s, "a page", must(s.store.Namespaces(s.ctx, "a", 1)).of(s), "b")

	s.in("a").setRevoked("a", false)
	s.in("b").remove(1)
	ordered(s, "after two were emptied", must(s.store.Namespaces(s.ctx, "", 9)).of(s), "B", awkwardName)
}

// contents is the answer of every reader about what fill writes.
type contents struct {
	Records                           []*memory.Record
	Memories, Named, Listed, OfSource []memory.Memory
	Beliefs                           []graphrepo.Believed
	Ancestors, Descendants, Derived   []memory.Node
	Trails                            []graphrepo.Trail
	Deriving, Superseding, Shared     []int64
	Sources                           []graphrepo.Source
	Source                            *graphrepo.Source
	Revoked, Disputed                 []string
	Dependents, SoleDependents        []memory.Ref
	Rivals                            []memory.Rival
	Receipts                          []graphrepo.Receipt
	Receipt                           *graphrepo.Receipt
	Pending                           int
}

func (s space) everything() contents {
	s.t.Helper()
	serials := []int64{1, 2, 3, 4}
	return contents{
		Records:        must(s.Records(s.ctx, serials)).of(s),
		Memories:       must(s.Memories(s.ctx, serials)).of(s),
		Named:          must(s.Named(s.ctx, []string{"m2"}, []string{stated(1, "a").Fingerprint})).of(s),
		Listed:         must(s.List(s.ctx, graphrepo.ListFilter{Limit: 9})).of(s),
		OfSource:       must(s.List(s.ctx, graphrepo.ListFilter{Source: "a", Limit: 9})).of(s),
		Beliefs:        must(s.Beliefs(s.ctx, time.Time{})).of(s),
		Ancestors:      s.nodes(s.Ancestors(s.ctx, 4)),
		Descendants:    s.nodes(s.Descendants(s.ctx, 1)),
		Derived:        s.nodes(s.Derived(s.ctx)),
		Trails:         must(s.Trails(s.ctx)).of(s),
		Deriving:       must(s.Leading(s.ctx, graphrepo.DerivedFrom, serials, 1)).of(s),
		Superseding:    must(s.Leading(s.ctx, graphrepo.Supersedes, serials, 1)).of(s),
		Shared:         must(s.Shared(s.ctx, "a")).of(s),
		Sources:        must(s.Sources(s.ctx, "", 9)).of(s),
		Source:         must(s.Source(s.ctx, "a")).of(s),
		Revoked:        must(s.Revoked(s.ctx, []string{"a", "c"})).of(s),
		Disputed:       must(s.Disputed(s.ctx, "", 9)).of(s),
		Dependents:     must(s.Dependents(s.ctx, "a", false)).of(s),
		SoleDependents: must(s.Dependents(s.ctx, "a", true)).of(s),
		Rivals:         must(s.Rivals(s.ctx, serials, []string{"seat"})).of(s),
		Receipts:       must(s.Receipts(s.ctx, 0, 9)).of(s),
		Receipt:        must(s.Receipt(s.ctx, "of test")).of(s),
		Pending:        must(s.PendingCount(s.ctx)).of(s),
	}
}

// fill uses the same serials, ids and sources in any namespace.
func (s space) fill() {
	s.t.Helper()
	s.save(stated(1, "a"), superseding(claiming(restated(stated(2, "a"), "b", 2), "seat", "aisle"), 1), trail(stated(3, "b", 1)), stated(4, "b", 3))
	s.setStatuses(firstStamp, map[int64]memory.Status{2: memory.Outranked})
	s.setRevoked("c", true)
	s.addReceipts(graphrepo.Receipt{ID: "of " + s.name, Seq: 5, At: instant(0)})
}

func apart(s space) {
	s.fill()
	before := s.everything()
	other := s.in("Test")
	equal(s, "an unused namespace", other.everything(), contents{})

	other.fill()
	equal(s, "after another was filled", s.everything(), before)
	s.ok(s.store.Touch(s.ctx, other.name, map[int64]time.Time{1: instant(1)}))
	s.ok(s.store.SetMarks(s.ctx, other.name, []graphrepo.Mark{other.mark(1, graphrepo.Stamp{Revision: firstStamp.Revision})}))
	other.write(func(tx graphrepo.Tx) error {
		must(tx.MarkPending(s.ctx, 0, 9, graphrepo.Stamp{Revision: 2000, Due: due(1)})).of(s)
		return tx.MarkStale(s.ctx, 1, 50)
	})
	other.setStatuses(firstStamp, map[int64]memory.Status{1: memory.Superseded})
	other.save(restated(other.record(4), "d", 40, 2), trail(other.record(2)))
	other.setRevoked("a", true)
	other.setRevoked("c", false)
	other.remove(1, 2, 3, 4)
	other.clear("", 9)
	equal(s, "after another was changed and emptied", s.everything(), before)
	equal(s, "the emptied one", other.everything(), contents{})
}
