package embedded

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/internal/simd"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/vectorrepo"
)

const dimensions = 4

// randomPoint has small whole numbers for values, so scores are exact and often tie.
func randomPoint(r *rand.Rand, namespace string, serial, revision int64) vectorrepo.Point {
	p := vectorrepo.Point{
		Namespace: namespace, Revision: revision, Observed: r.Int64N(10), Labels: []string{fmt.Sprint("a", r.IntN(3)), fmt.Sprint("b", r.IntN(3))},
		Summary: vectorrepo.Summary{Serial: serial, TextID: revision, Space: fmt.Sprint(r.IntN(2)), Strength: memory.Strength{Key: float64(r.IntN(5))}},
	}
	for range r.IntN(3) {
		p.Dense = append(p.Dense, randomVector(r))
	}
	for range r.IntN(3) {
		p.Numbers = append(p.Numbers, r.Int64N(10))
	}
	for term := range uint32(12) {
		if r.IntN(3) == 0 {
			p.Keywords.Terms, p.Keywords.Weights = append(p.Keywords.Terms, term), append(p.Keywords.Weights, float32(1+r.IntN(9)))
		}
	}
	return p
}

func randomVector(r *rand.Rand) []float32 {
	return []float32{float32(r.IntN(9) - 4), float32(r.IntN(9) - 4), float32(r.IntN(9) - 4), 1}
}

func plainSearch(points map[int64]vectorrepo.Point, q vectorrepo.Query) vectorrepo.Results {
	dense, sparse := []vectorrepo.Hit{}, []vectorrepo.Hit{}
	for _, p := range points {
		if !q.Filter.Admits(&p) {
			continue
		}
		var scores []float32
		for _, part := range p.Dense {
			scores = append(scores, simd.Dot(part, q.Dense))
		}
		if len(scores) > 0 {
			dense = append(dense, vectorrepo.Hit{Summary: p.Summary, Score: float64(slices.Max(scores))})
		}
		var sum float32
		for i, term := range p.Keywords.Terms {
			if j := slices.Index(q.Keywords.Terms, term); j >= 0 {
				sum += p.Keywords.Weights[i] * q.Keywords.Weights[j]
			}
		}
		if sum > 0 {
			sparse = append(sparse, vectorrepo.Hit{Summary: p.Summary, Score: float64(sum)})
		}
	}
	best := func(hits []vectorrepo.Hit) []vectorrepo.Hit {
		slices.SortFunc(hits, func(a, b vectorrepo.Hit) int {
			return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Serial, a.Serial))
		})
		return hits[:min(len(hits), q.Limit)]
	}
	return vectorrepo.Results{Dense: best(dense), Keywords: best(sparse)}
}

// The conformance suite fits in one segment. This grows to several, and shrinks again.
func TestRandomWritesAndRestartsMatchAPlainSearch(t *testing.T) {
	r, dir, ctx := rand.New(rand.NewPCG(1, 1)), t.TempDir(), t.Context()
	x := open(t, dir)
	spec := vectorrepo.Spec{Format: vectorrepo.Format, ID: "id", Probe: []float32{0.1}}
	must(t, x.Reset(ctx, dimensions))
	must(t, x.SetSpec(ctx, spec))
	model, buried, most := map[int64]vectorrepo.Point{}, map[int64]bool{}, 0
	for round := range int64(24) {
		var points []vectorrepo.Point
		var serials []int64
		for _, n := range r.Perm(1200)[:1+r.IntN(400)] {
			if serial := int64(n - 100); round < 12 && round%4 != 3 {
				p := randomPoint(r, "home", serial, round)
				points = append(points, p)
				if !buried[serial] {
					model[serial] = p
				}
			} else {
				serials, buried[serial] = append(serials, serial), true
				delete(model, serial)
			}
		}
		must(t, x.Upsert(ctx, append(points, randomPoint(r, "other", round, round))))
		must(t, x.Bury(ctx, "home", serials, time.Time{}))
		if round%7 == 6 {
			must(t, x.Close())
			x = open(t, dir)
		}
		most = max(most, len(x.shelves[idOf("home")]))

		for _, filter := range []vectorrepo.Filter{{}, {Without: []string{"a1"}, Numbers: []vectorrepo.Interval{{Min: 3, Max: 6}}}, {Labels: [][]string{{"a0", "a2"}, {"b1"}}}, {Floor: memory.Floor{{Key: 3}}, ObservedFrom: new(int64(4))}} {
			for _, limit := range []int{1, 20, 2000} {
				q := vectorrepo.Query{Namespace: "home", Limit: limit, Filter: filter, Dense: randomVector(r),
					Keywords: keywords.Vector{Terms: []uint32{r.Uint32N(6), 6 + r.Uint32N(6)}, Weights: []float32{1, 2}}}
				got, err := x.Search(ctx, q)
				if must(t, err); !reflect.DeepEqual(got, plainSearch(model, q)) {
					t.Fatalf("round %d: %+v differs from a plain search", round, q)
				}
			}
		}
		if sample, err := x.SampleTerms(ctx, "home", 300); err != nil || len(sample) != min(300, len(model)) {
			t.Fatalf("round %d: a sample of %d from %d points (%v)", round, len(sample), len(model), err)
		}
	}
	if left := len(x.shelves[idOf("home")]); most < 3 || left != 1 {
		t.Errorf("there were up to %d segments, and %d for the last %d points; want 3 or more, and then 1", most, left, len(model))
	}
	if got, err := x.Spec(ctx); err != nil || !reflect.DeepEqual(got, &spec) {
		t.Errorf("the Spec came back as %+v (%v)", got, err)
	}
}

func TestLongMemoriesKeepSegmentsSmall(t *testing.T) {
	const count, size = 5, maxSegmentBytes / bytesPerValue / 3
	x := open(t, t.TempDir())
	must(t, x.Reset(t.Context(), size))
	var points []vectorrepo.Point
	for serial := range int64(count) {
		points = append(points, vectorrepo.Point{Summary: vectorrepo.Summary{Serial: serial}, Dense: [][]float32{make([]float32, size)}})
	}
	points[count-1].Dense = slices.Repeat(points[0].Dense, 4) // More than a segment may hold.
	must(t, x.Upsert(t.Context(), points))
	var rows []int
	for _, s := range x.shelves[idOf("")] {
		rows = append(rows, len(s.rows))
	}
	if want := []int{2, 2, 1}; !slices.Equal(rows, want) {
		t.Errorf("segments have %v rows, want %v", rows, want)
	}
}

func TestSearchesDuringWritesSeeEachPointOnce(t *testing.T) {
	const count = 2 * maxRows
	x, ctx, r := open(t, t.TempDir()), t.Context(), rand.New(rand.NewPCG(2, 2))
	must(t, x.Reset(ctx, dimensions))
	write := func(serials []int, revision int64) error {
		var points []vectorrepo.Point
		for _, serial := range serials {
			points = append(points, randomPoint(r, "home", int64(serial), revision))
			points[len(points)-1].Dense = [][]float32{randomVector(r)}
		}
		return x.Upsert(ctx, points)
	}
	must(t, write(r.Perm(count), 0))

	var searches errgroup.Group
	done := make(chan struct{})
	for range 2 {
		searches.Go(func() error {
			for {
				results, err := x.Search(ctx, vectorrepo.Query{Namespace: "home", Dense: []float32{1, 0, 0, 0}, Limit: 2 * count})
				seen := map[int64]bool{}
				for _, hit := range results.Dense {
					seen[hit.Serial] = true
				}
				if err != nil || len(seen) != count || len(results.Dense) != count {
					return fmt.Errorf("%d hits for %d of %d points (%v)", len(results.Dense), len(seen), count, err)
				}
				select {
				case <-done:
					return nil
				case <-time.After(time.Millisecond):
				}
			}
		})
	}
	var err error
	for revision := int64(1); revision < 10 && err == nil; revision++ {
		err = write(r.Perm(count)[:10], revision)
	}
	close(done)
	must(t, cmp.Or(searches.Wait(), err))
}
