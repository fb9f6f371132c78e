package graphtest

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

var storeCases = []testCase{
	{"identity", identity},
	{"checkpoints", checkpoints},
	{"rollback", rollback},
	{"leases", leases},
	{"transactions take turns", turns},
}

func identity(s space) {
	s.ok(s.store.Ping(s.ctx))
	id := must(s.store.Prepare(s.ctx)).of(s)
	if id == "" || s.store.Name() == "" {
		s.t.Errorf("got the record id %q and the name %q, want both", id, s.store.Name())
	}
	equal(s, "the first index id", must(s.store.IndexID(s.ctx)).of(s), "")
	s.save(stated(1, "a"))
	for _, indexID := range []string{"first", "second"} {
		s.ok(s.store.SetIndexID(s.ctx, indexID))
		equal(s, "the record id", must(s.store.Prepare(s.ctx)).of(s), id)
		equal(s, "the index id", must(s.store.IndexID(s.ctx)).of(s), indexID)
	}
	ordered(s, "memories after Prepare", s.list(graphrepo.ListFilter{}), 1)
}

func rollback(s space) {
	s.save(stated(1, "a"))
	before := s.everything()
	refusal := errors.New("refused")
	for what, end := range map[string]func(context.CancelFunc) error{
		"failed":    func(context.CancelFunc) error { return refusal },
		"cancelled": func(cancel context.CancelFunc) error { cancel(); return context.Canceled },
	} {
		ctx, cancel := context.WithCancel(s.ctx)
		var cause error
		err := s.store.Write(ctx, s.name, graphrepo.Lease{Floor: 1, Count: 1}, func(tx graphrepo.Tx, _ graphrepo.Turn) error {
			must(tx.Remove(ctx, []int64{1})).of(s)
			s.ok(tx.Save(ctx, []*memory.Record{stated(2, "b")}, firstStamp))
			s.ok(tx.SetRevoked(ctx, "c", true))
			s.ok(tx.AddReceipt(ctx, graphrepo.Receipt{ID: "r", Seq: 3, At: instant(0)}))
			s.ok(tx.AddSteps(ctx, []graphrepo.Step{{Seq: 4, Receipt: "r", Kind: "remove"}}))
			s.ok(tx.AddPurge(ctx, graphrepo.Purge{Namespace: s.name, Seq: 5, Receipt: "r", Serials: []int64{1}, Gone: true, Due: due(0)}))
			ordered(s, "what the transaction sees", serialsOf(must(tx.Memories(ctx, []int64{1, 2})).of(s)), 2)
			equal(s, "what a reader sees meanwhile", s.everything(), before)
			cause = end(cancel)
			return cause
		})
		cancel()
		if cause == nil || !errors.Is(err, cause) {
			s.t.Errorf("a %s transaction returned %v, want %v", what, err, cause)
		}
		equal(s, "after a "+what+" transaction", s.everything(), before)
		equal(s, "steps are left", s.write(func(graphrepo.Tx) error { return nil }).Sweeping, false)
	}
}

func leases(s space) {
	for _, c := range []struct {
		namespace          string
		floor, count, want int64
	}{
		{"a", 100, 10, 100},
		{"a", 1, 5, 110},
		{"a", 114, 1, 115},
		{"a", 116, 1, 116},
		{"b", 7, 1, 7},
		{"a", 1 << 60, 2, 1 << 60},
		{"a", 1, 1, 1<<60 + 2},
	} {
		s.ok(s.store.Write(s.ctx, c.namespace, graphrepo.Lease{Floor: c.floor, Count: c.count}, func(_ graphrepo.Tx, turn graphrepo.Turn) error {
			if turn.First != c.want {
				s.t.Errorf("%+v: the first reading is %d", c, turn.First)
			}
			return nil
		}))
	}
}

// turns lets writers race from the namespace's first write on. Each adds the
// memory after the last, which goes wrong if two read before either commits.
func turns(s space) {
	const writers, each = 4, 5
	firsts := make([]int64, writers*each)
	var group errgroup.Group
	for w := range writers {
		group.Go(func() (err error) {
			for i := 0; i < each && err == nil; i++ {
				err = s.store.Write(s.ctx, s.name, graphrepo.Lease{Floor: 1, Count: 3}, func(tx graphrepo.Tx, turn graphrepo.Turn) error {
					firsts[w*each+i] = turn.First
					all, err := tx.List(s.ctx, graphrepo.ListFilter{Limit: 100})
					if err != nil {
						return err
					}
					return tx.Save(s.ctx, []*memory.Record{stated(int64(len(all)+1), "a")}, firstStamp)
				})
			}
			return err
		})
	}
	s.ok(group.Wait())
	var serials, readings []int64
	for i := range int64(writers * each) {
		serials, readings = append(serials, i+1), append(readings, 3*i+1)
	}
	equal(s, "the memories", s.list(graphrepo.ListFilter{}), serials)
	equal(s, "the leases", slices.Sorted(slices.Values(firsts)), readings)
}
