package vectortest

import (
	"math"
	"math/rand/v2"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/vectorrepo"
)

func roundTrip(f fixture) {
	full := vectorrepo.Point{
		Namespace: "租户/a b", Revision: 1 << 40, Observed: -1_000_001,
		Summary: vectorrepo.Summary{
			Serial: 1 << 40, TextID: 1<<40 + 1, Space: "s",
			Strength: memory.Strength{Decays: true, Key: 683.1234567890123, Corroborations: 3},
		},
		Labels:   []string{"tag:座位", `source:"a\b"`},
		Numbers:  []int64{0, 7, vectorrepo.MaxNumber - 1, vectorrepo.MaxNumber},
		Keywords: keywords.Vector{Terms: []uint32{0, 9, math.MaxUint32}, Weights: []float32{0.5, 1.25, 2}},
		Dense:    [][]float32{{0.5, -0.5, 0.5, -0.5}, {0, 1, 0, 0}},
	}
	bare := vectorrepo.Point{Namespace: home, Revision: 1, Summary: vectorrepo.Summary{Serial: 1}}
	worthless, whole := newPoint(home, 2, 1), newPoint(home, 3, 1)
	worthless.Strength.Key, whole.Strength = memory.LowestKey, memory.Strength{Key: -1}
	f.upsert(full, bare, worthless, whole)
	f.holds(full)
	equal(f, "Get with a missing serial", f.get(home, 3, 99, 1, 2), []vectorrepo.Point{bare, worthless, whole})
	equal(f, "the hit", f.search(everything(full.Namespace)).Dense, []vectorrepo.Hit{{Summary: full.Summary, Score: 0.5}})
}

func emptyCalls(f fixture) {
	f.upsert(newPoint(home, 1, 1))
	f.upsert()
	f.bury(home, epoch)
	f.must(f.index.Drop(f.Context(), nil))
	equal(f, "Get of no serials", f.get(home), nil)
	equal(f, "an empty query", f.search(vectorrepo.Query{Namespace: home, Limit: 5}), vectorrepo.Results{})
	f.shows(home, 1)
}

func higherOrderWins(f fixture) {
	relabelled := newPoint(home, 1, 5)
	relabelled.Labels, relabelled.Strength = []string{"status:outranked"}, memory.Strength{Key: -0.5}
	relabelled.Keywords.Terms = []uint32{commonTerm + 1}

	var want vectorrepo.Point
	for _, step := range []struct {
		what  string
		point vectorrepo.Point
		wins  bool
	}{
		{"a first write", withoutDense(newPoint(home, 1, 5)), true},
		{"an earlier revision with a vector", newPoint(home, 1, 4), false},
		{"the same revision with a vector", newPoint(home, 1, 5), true},
		{"the same revision without a vector", withoutDense(newPoint(home, 1, 5)), false},
		{"the same order with other content", relabelled, true},
		{"a later revision without a vector", withoutDense(newPoint(home, 1, 6)), true},
	} {
		if f.upsert(step.point); step.wins {
			want = step.point
		}
		equal(f, "after "+step.what, f.get(home, 1), []vectorrepo.Point{want})
		equal(f, "dense hits after "+step.what, len(f.search(everything(home)).Dense), len(want.Dense))
	}
}

func mixedBatch(f fixture) {
	f.upsert(newPoint(home, 1, 5), newPoint(home, 2, 5), newPoint(home, 3, 9))
	f.upsert(newPoint(home, 1, 4), newPoint(home, 2, 6), newPoint(home, 3, 6), newPoint(home, 4, 4),
		newPoint(home, 5, 8), newPoint(home, 5, 7))
	f.holds(newPoint(home, 1, 5), newPoint(home, 2, 6), newPoint(home, 3, 9), newPoint(home, 4, 4), newPoint(home, 5, 8))
}

func racingWriters(f fixture) {
	const writers = 12
	var group errgroup.Group
	for i, n := range rand.New(rand.NewPCG(1, 1)).Perm(writers) {
		group.Go(func() error {
			return f.index.Upsert(f.Context(), []vectorrepo.Point{newPoint(home, 1, int64(n+1)), newPoint(home, 2, int64(n+1))})
		})
		if i == writers/2 {
			group.Go(func() error { return f.index.Bury(f.Context(), home, []int64{2}, epoch) })
		}
	}
	f.must(group.Wait())
	equal(f, "Get", f.get(home, 1, 2), []vectorrepo.Point{newPoint(home, 1, writers)})
}

func lateWrite(f fixture) {
	f.upsert(newPoint(home, 1, 1), newPoint(home, 2, 1))
	f.bury(home, epoch, 1, 3) // The first write of 3 has yet to arrive.
	f.shows(home, 2)
	f.upsert(newPoint(home, 1, 1<<50), newPoint(home, 3, 1))
	f.shows(home, 2)
	equal(f, "Get of tombstones", f.get(home, 1, 3), nil)
	equal(f, "entries of all namespaces", len(f.scan(plenty)), 1)
}

func collect(f fixture) {
	f.must(f.index.SetSpec(f.Context(), someSpec))
	f.upsert(newPoint(home, 4, 1))
	f.bury(home, epoch.Add(-time.Minute), 1)
	f.bury("other", epoch.Add(-time.Minute), 1)
	f.bury(home, epoch, 2)
	f.bury(home, epoch.Add(time.Minute), 3)
	f.must(f.index.Collect(f.Context(), epoch))
	f.shows(home, 4)

	// Only a write can tell whether a tombstone is there.
	f.upsert(newPoint(home, 1, 1), newPoint(home, 2, 1), newPoint(home, 3, 1), newPoint("other", 1, 1))
	f.must(f.index.Collect(f.Context(), epoch.AddDate(100, 0, 0)))
	f.shows(home, 1, 4)
	f.shows("other", 1)
	equal(f, "Spec", f.spec(), &someSpec)
}

func discreetErrors(f fixture) {
	p := newPoint("secret-namespace", 1, 1)
	p.Labels, p.Dense = []string{"tag:secret"}, [][]float32{make([]float32, dimensions+1)}
	if err := f.index.Upsert(f.Context(), []vectorrepo.Point{p}); err == nil || strings.Contains(err.Error(), "secret") {
		f.Errorf("a vector of the wrong size: got %v, want an error that quotes nothing of the point", err)
	}
}
