package graphtest

import "github.com/stemma-memory/stemma/graphrepo"

var sweepCases = []testCase{
	{"steps", steps},
	{"receipts", receipts},
	{"clear", clearing},
}

func (s space) addSteps(steps ...graphrepo.Step) {
	s.t.Helper()
	s.write(func(tx graphrepo.Tx) error { return tx.AddSteps(s.ctx, steps) })
}

func (s space) takeStep() (step *graphrepo.Step, turn graphrepo.Turn) {
	s.t.Helper()
	turn = s.write(func(tx graphrepo.Tx) (err error) {
		step, err = tx.TakeStep(s.ctx)
		return err
	})
	return step, turn
}

func (s space) addReceipts(receipts ...graphrepo.Receipt) {
	s.t.Helper()
	for _, r := range receipts {
		s.write(func(tx graphrepo.Tx) error { return tx.AddReceipt(s.ctx, r) })
	}
}

func (s space) clear(keepReceipt string, limit int) int {
	s.t.Helper()
	return inTx(s, func(tx graphrepo.Tx) (int, error) { return tx.Clear(s.ctx, keepReceipt, limit) })
}

func steps(s space) {
	all := []graphrepo.Step{
		{Seq: 4, Receipt: "r1", Kind: "weaken", Source: awkwardName, Serials: []int64{1<<60 + 1, 2}},
		{Seq: 10, Receipt: "r1", Kind: "remove", Serials: []int64{3}},
		{Seq: 20, Receipt: "r2", Kind: "clear"},
	}
	s.addSteps(all[2], all[0])
	s.addSteps(all[1])
	s.in("other").addSteps(graphrepo.Step{Seq: 1, Receipt: "r3", Kind: "clear"})
	unordered(s, "sweeping", must(s.store.Sweeping(s.ctx)).of(s), s.name, "other")
	for _, want := range []*graphrepo.Step{&all[0], &all[1], &all[2], nil} {
		step, turn := s.takeStep()
		equal(s, "the step", step, want)
		equal(s, "steps were left", turn.Sweeping, want != nil)
	}
	unordered(s, "sweeping at the end", must(s.store.Sweeping(s.ctx)).of(s), "other")
}

func receipts(s space) {
	all := []graphrepo.Receipt{
		{ID: "z", Seq: 4, At: instant(3), Deleted: 1, Weakened: 2, Entities: 3, Relations: 4},
		{ID: "y", Seq: 10, At: instant(2)},
		{ID: "x", Seq: 20, At: instant(1)},
	}
	s.addReceipts(all[1], all[2], all[0])
	s.addSteps(graphrepo.Step{Seq: 5, Receipt: "z", Kind: "clear"})
	all[1].Purged, all[2].Purged = true, true
	check := func(when string) {
		s.t.Helper()
		equal(s, "the receipts "+when, must(s.Receipts(s.ctx, 0, 9)).of(s), all)
		equal(s, "the receipt "+when, must(s.Receipt(s.ctx, "z")).of(s), &all[0])
	}
	check("with a step left")
	equal(s, "a page", must(s.Receipts(s.ctx, 4, 1)).of(s), all[1:2])
	equal(s, "an unknown one", must(s.Receipt(s.ctx, "unknown")).of(s), nil)

	s.takeStep()
	purge := graphrepo.Purge{Namespace: s.name, Seq: 6, Receipt: "z", Serials: []int64{1}, Due: due(0)}
	s.write(func(tx graphrepo.Tx) error { return tx.AddPurge(s.ctx, purge) })
	check("with a purge left")
	s.ok(s.store.SetPurge(s.ctx, graphrepo.Purge{Namespace: s.name, Seq: 6, Receipt: "z"}))
	all[0].Purged = true
	check("with nothing left")
}

func clearing(s space) {
	kept := graphrepo.Receipt{ID: "kept", Seq: 1, At: instant(0)}
	s.addReceipts(kept)
	for i, name := range []string{"a", "b", "c"} {
		s.setRevoked(name, true)
		s.addReceipts(graphrepo.Receipt{ID: name, Seq: int64(i + 2), At: instant(0)})
	}
	s.addSteps(graphrepo.Step{Seq: 5, Receipt: "kept", Kind: "clear"})
	s.write(func(tx graphrepo.Tx) error {
		return tx.AddPurge(s.ctx, graphrepo.Purge{Namespace: s.name, Seq: 6, Receipt: "kept", Serials: []int64{1}, Gone: true, Due: due(0)})
	})

	ordered(s, "how many went", []int{s.clear("kept", 2), s.clear("kept", 2), s.clear("kept", 2)}, 4, 2, 0)
	ordered(s, "the receipts", must(s.Receipts(s.ctx, 0, 9)).of(s), kept)
	ordered(s, "the sources", must(s.Sources(s.ctx, "", 9)).of(s))
	ordered(s, "sweeping", must(s.store.Sweeping(s.ctx)).of(s), s.name)
	equal(s, "the purges", must(s.PendingCount(s.ctx)).of(s), 1)
}
