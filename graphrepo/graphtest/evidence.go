package graphtest

import (
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/knowledge"
)

var evidenceCases = []testCase{
	{"summaries", summarizing},
	{"narrow selections", selectingNarrowly},
	{"renamings in steps", storingRenamings},
}

// replace changes assertions and counts their witnesses.
func (s space) replace(removed []knowledge.Assertion, added ...knowledge.Assertion) {
	s.t.Helper()
	for _, a := range removed {
		s.unassert(a.Seq)
	}
	s.assert(added...)
	s.write(func(tx graphrepo.Tx) error { return tx.CountWitnesses(s.ctx, graphrepo.WitnessChanges(removed, added)) })
}

func summarizing(s space) {
	s.save(stated(1, "a"), stated(2, "a"))
	all := []knowledge.Assertion{
		asserted(1, "x", bySource("b"), alsoCalled("ex")), asserted(2, "x uses y", byMemory(1), withMeta), asserted(3, "x", byMemory(1), withMeta),
		asserted(4, "x uses y", byMemory(2)), asserted(5, "x uses x"), asserted(6, "x", byMemory(2), dormant, alsoCalled("old")),
	}
	s.replace(nil, all[:3]...)
	s.replace(nil, all[3:]...)
	summary := func(subject string, limit int) graphrepo.Summary {
		return must(s.Summaries(s.ctx, keysOf(subject, "y"), limit)).of(s)[keysOf(subject)[0]]
	}
	witnesses := func(count int, latest ...graphrepo.Witness) graphrepo.Witnesses {
		return graphrepo.Witnesses{Count: count, Latest: latest}
	}
	a, b := graphrepo.Witness{ID: "a", Since: 2}, graphrepo.Witness{ID: "b", Since: 1}
	m1, m2 := graphrepo.Witness{ID: "m1", Since: 2}, graphrepo.Witness{ID: "m2", Since: 4}
	last := knowledge.Testimony{Seq: 5, At: instant(5), Weight: 1}
	descriptions := []knowledge.Testimony{{Seq: 3, Meta: all[2].Meta}, {Seq: 1, Aliases: []string{"ex"}}}

	equal(s, "an entity", summary("x", 9), graphrepo.Summary{Sources: witnesses(2, a, b), Memories: witnesses(2, m2, m1), Last: last, Descriptions: descriptions})
	equal(s, "its newest", summary("x", 1), graphrepo.Summary{Sources: witnesses(2, a), Memories: witnesses(2, m2), Last: last, Descriptions: descriptions[:1]})
	equal(s, "a relation", summary("x uses y", 9), graphrepo.Summary{
		Sources: witnesses(1, a), Memories: witnesses(2, m2, m1),
		Last: knowledge.Testimony{Seq: 4, At: instant(4), Weight: 1}, Descriptions: []knowledge.Testimony{{Seq: 2, Meta: all[1].Meta}},
	})
	equal(s, "an unknown subject", summary("unknown", 9), graphrepo.Summary{})
	equal(s, "another namespace", len(must(s.in("other").Summaries(s.ctx, keysOf("x"), 9)).of(s)), 0)

	s.replace(all[:2])
	equal(s, "the sources that are left", summary("x", 9).Sources, witnesses(1, a))
	equal(s, "a memory with one assertion left", summary("x", 9).Memories, witnesses(2, m2, m1))
	equal(s, "a memory with none left", summary("x uses y", 9).Memories, witnesses(1, m2))
}

func selectingNarrowly(s space) {
	s.save(stated(1, "a"), stated(2, "a"))
	all := []knowledge.Assertion{
		asserted(1, "x"), asserted(2, "x uses y", byMemory(1)), asserted(3, "x uses y", bySource("a")),
		asserted(4, "z uses x", byMemory(2), dormant), asserted(5, "x", bySource("a")), asserted(6, "x uses y"),
	}
	all[1].Said = knowledge.Relation{Source: knowledge.Entity{Name: awkwardText}, Target: knowledge.Entity{Type: "letter", Name: "why"}}
	s.assert(all...)
	slot := func(source, subject string) knowledge.Slot {
		return knowledge.Slot{Speaker: knowledge.Speaker{Source: source}, Subject: keysOf(subject)[0]}
	}
	for what, c := range map[string]struct {
		by   graphrepo.Selector
		want []int
	}{
		"of statements":      {graphrepo.Selector{Speakers: []knowledge.Speaker{{Memory: 2, Statement: 2}, {Memory: 1, Statement: 2}}}, []int{3}},
		"in slots":           {graphrepo.Selector{Slots: []knowledge.Slot{slot("", "x"), slot("a", "x uses y")}}, []int{0, 2}},
		"naming":             {graphrepo.Selector{Naming: keysOf("y", "z")}, []int{1, 2, 3, 5}},
		"naming a target":    {graphrepo.Selector{Naming: keysOf("x")}, []int{0, 1, 2, 3, 4, 5}},
		"holding an entity":  {graphrepo.Selector{Holding: keysOf("x"), Limit: 3}, []int{2, 4, 5}},
		"holding a relation": {graphrepo.Selector{Holding: keysOf("x uses y"), Before: 6, Limit: 1}, []int{2}},
		"holding nothing":    {graphrepo.Selector{Holding: keysOf("z", "z uses x"), Limit: 9}, nil},
	} {
		var want []knowledge.Assertion
		for _, i := range c.want {
			want = append(want, all[i])
		}
		unordered(s, what, must(s.Assertions(s.ctx, c.by)).of(s), want...)
		unordered(s, what+" in another namespace", must(s.in("other").Assertions(s.ctx, c.by)).of(s))
	}
}

func storingRenamings(s space) {
	step := graphrepo.Step{Kind: "rename", Renamings: []knowledge.Renaming{
		{Seq: 1 << 60, Subject: asserted(0, "x uses y").Subject, Said: knowledge.Relation{Target: knowledge.Entity{Name: awkwardText}}},
	}}
	s.write(func(tx graphrepo.Tx) error { return tx.AddSteps(s.ctx, []graphrepo.Step{step}) })
	s.write(func(tx graphrepo.Tx) error {
		taken, err := tx.TakeStep(s.ctx)
		equal(s, "the step", taken, &step)
		return err
	})
}
