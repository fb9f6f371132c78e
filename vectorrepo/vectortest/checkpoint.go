package vectortest

import "github.com/stemma-memory/stemma/vectorrepo"

func checkpoints(f fixture) {
	index, ok := f.index.(vectorrepo.Checkpointer)
	if !ok {
		f.Skip("the index keeps no checkpoint")
	}
	holds := func(when string, want int64) {
		f.Helper()
		got, err := index.Checkpoint(f.Context())
		f.must(err)
		equal(f, "the checkpoint "+when, got, want)
	}
	n := epoch.UnixMicro()
	for _, step := range []struct {
		when                  string
		atLeast, number, want int64
	}{
		{"of an index that has lost it", n - 1, n, 0},
		{"at first", 0, n, n},
		{"after the next", n, n + 1, n + 1},
		{"after a late one", 0, n, n + 1},
		{"of an index that has missed one", n + 2, n + 3, n + 1},
	} {
		f.must(index.AdvanceCheckpoint(f.Context(), step.atLeast, step.number))
		holds(step.when, step.want)
	}
	equal(f, "Scan of an index with only a checkpoint", f.scan(plenty), nil)
	f.must(f.index.Reset(f.Context(), dimensions))
	holds("after Reset", 0)
}
