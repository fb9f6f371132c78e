package graphtest

import "github.com/stemma-memory/stemma/graphrepo"

func checkpoints(s space) {
	store, ok := s.store.(graphrepo.Checkpointer)
	if !ok {
		s.t.Skip("the store keeps no checkpoint")
	}
	want := graphrepo.Checkpoint{RecordID: must(s.store.Prepare(s.ctx)).of(s), IndexID: "first"}
	holds := func(when string) {
		s.t.Helper()
		equal(s, "the checkpoint "+when, must(store.Checkpoint(s.ctx)).of(s), want)
	}
	s.ok(s.store.SetIndexID(s.ctx, "first"))
	holds("at first")

	stale := want
	equal(s, "begun", must(store.BeginCheckpoint(s.ctx, want, 7)).of(s), true)
	want.Begun = 7
	equal(s, "begun from an earlier one", must(store.BeginCheckpoint(s.ctx, stale, 8)).of(s), false)
	s.ok(store.FinishCheckpoint(s.ctx, "first", 8))
	s.ok(store.FinishCheckpoint(s.ctx, "another", 7))
	holds("after finishing what was not begun")

	s.ok(store.FinishCheckpoint(s.ctx, "first", 7))
	s.ok(store.FinishCheckpoint(s.ctx, "first", 6))
	want.Finished = 7
	holds("after a late finish")

	s.ok(s.store.SetIndexID(s.ctx, "second"))
	equal(s, "begun with an earlier index", must(store.BeginCheckpoint(s.ctx, want, 8)).of(s), false)
	want.IndexID, want.Finished = "second", 0
	holds("with a new index")
}
