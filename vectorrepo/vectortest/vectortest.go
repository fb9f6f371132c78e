// Package vectortest is the suite that every vectorrepo.Index must pass.
package vectortest

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// Run tests an implementation. Each call of open returns an index that shares
// nothing with the others and has never been Reset. Run closes it.
func Run(t *testing.T, open func(*testing.T) vectorrepo.Index) {
	start := func(t *testing.T) fixture {
		f := fixture{t, open(t)}
		t.Cleanup(func() { f.must(f.index.Close()) })
		return f
	}
	t.Run("SpecAndReset", func(t *testing.T) { specAndReset(start(t)) })
	for _, test := range []struct {
		name string
		run  func(fixture)
	}{
		{"PointsComeBackAsStored", roundTrip},
		{"EmptyCallsChangeNothing", emptyCalls},
		{"HigherOrderWins", higherOrderWins},
		{"OneBatchOfMixedOrders", mixedBatch},
		{"RacingWritersLeaveTheHighestOrder", racingWriters},
		{"TombstoneStopsALateWrite", lateWrite},
		{"CollectTakesOnlyOldTombstones", collect},
		{"NamespacesStayApart", namespacesApart},
		{"ScanPagesThroughEverything", scan},
		{"DropIgnoresOrder", drop},
		{"CheckpointOnlyFollowsOn", checkpoints},
		{"SampleTerms", sampleTerms},
		{"DenseScoreIsTheBestPart", denseScores},
		{"KeywordScoreIsTheDotProduct", keywordScores},
		{"EitherVectorMayBeMissing", missingVectors},
		{"FilterCostsNoHits", filterCostsNoHits},
		{"ErrorsQuoteNoPoint", discreetErrors},
		{"SearchReturnsWhatTheFilterAdmits", randomFilters},
		{"SearchObeysNumbersAndExclusions", randomNumbersAndExclusions},
		{"FloorKeepsEveryMemoryThatPasses", randomFloors},
	} {
		t.Run(test.name, func(t *testing.T) {
			f := start(t)
			f.must(f.index.Reset(t.Context(), dimensions))
			test.run(f)
		})
	}
}

const (
	dimensions = 4
	home       = "home"
	// commonTerm is in every point that newPoint makes.
	commonTerm = 7
	// plenty is more points than any test stores.
	plenty = 1000
)

var epoch = time.Date(2026, 3, 2, 9, 15, 0, 0, time.UTC)

// newPoint's TextID is its revision, so that a hit shows which write won.
func newPoint(namespace string, serial, revision int64) vectorrepo.Point {
	return vectorrepo.Point{
		Namespace: namespace, Revision: revision, Labels: []string{"status:current"}, Observed: epoch.UnixMicro(),
		Summary: vectorrepo.Summary{
			Serial: serial, TextID: revision, Space: "space", Strength: memory.Strength{Decays: true, Key: 683.25},
		},
		Keywords: keywords.Vector{Terms: []uint32{commonTerm}, Weights: []float32{1}},
		Dense:    [][]float32{{1, 0, 0, 0}},
	}
}

func withoutDense(p vectorrepo.Point) vectorrepo.Point {
	p.Dense, p.Space = nil, ""
	return p
}

// everything matches each point that newPoint makes, by both measures.
func everything(namespace string) vectorrepo.Query {
	return vectorrepo.Query{
		Namespace: namespace, Limit: plenty, Exact: true, Dense: []float32{1, 0, 0, 0},
		Keywords: keywords.Vector{Terms: []uint32{commonTerm}, Weights: []float32{1}},
	}
}

func serialsOf(hits []vectorrepo.Hit) []int64 {
	serials := make([]int64, len(hits))
	for i, hit := range hits {
		serials[i] = hit.Serial
	}
	return serials
}

func sortedSerials(hits []vectorrepo.Hit) []int64 {
	return slices.Sorted(slices.Values(serialsOf(hits)))
}

// fixture is an index whose errors fail the test.
type fixture struct {
	*testing.T
	index vectorrepo.Index
}

func (f fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func equal[T any](f fixture, what string, got, want T) {
	f.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		f.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func (f fixture) upsert(points ...vectorrepo.Point) {
	f.Helper()
	f.must(f.index.Upsert(f.Context(), points))
}

func (f fixture) bury(namespace string, at time.Time, serials ...int64) {
	f.Helper()
	f.must(f.index.Bury(f.Context(), namespace, serials, at))
}

// get returns points in the order of their serials.
func (f fixture) get(namespace string, serials ...int64) []vectorrepo.Point {
	f.Helper()
	points, err := f.index.Get(f.Context(), namespace, serials)
	f.must(err)
	slices.SortFunc(points, func(a, b vectorrepo.Point) int { return int(a.Serial - b.Serial) })
	return points
}

// holds checks that the points are stored exactly so.
func (f fixture) holds(points ...vectorrepo.Point) {
	f.Helper()
	for _, p := range points {
		equal(f, "Get", f.get(p.Namespace, p.Serial), []vectorrepo.Point{p})
	}
}

func (f fixture) search(q vectorrepo.Query) vectorrepo.Results {
	f.Helper()
	results, err := f.index.Search(f.Context(), q)
	f.must(err)
	return results
}

func (f fixture) sample(namespace string, limit int) [][]uint32 {
	f.Helper()
	sample, err := f.index.SampleTerms(f.Context(), namespace, limit)
	f.must(err)
	return sample
}

func (f fixture) scan(limit int) []vectorrepo.Entry {
	f.Helper()
	var all []vectorrepo.Entry
	cursor := ""
	for range plenty {
		entries, next, err := f.index.Scan(f.Context(), cursor, limit)
		f.must(err)
		if len(entries) > limit {
			f.Fatalf("Scan returned %d entries for a limit of %d", len(entries), limit)
		}
		all = append(all, entries...)
		cursor = next
		if cursor == "" {
			return all
		}
	}
	f.Fatal("Scan never reached its last page")
	return nil
}

// shows checks that each way of reading a namespace finds just these serials, which are in order.
func (f fixture) shows(namespace string, serials ...int64) {
	f.Helper()
	results := f.search(everything(namespace))
	equal(f, "dense hits", sortedSerials(results.Dense), serials)
	equal(f, "keyword hits", sortedSerials(results.Keywords), serials)
	equal(f, "size of the sample", len(f.sample(namespace, plenty)), len(serials))
	var scanned []int64
	for _, entry := range f.scan(plenty) {
		if entry.Namespace == namespace {
			scanned = append(scanned, entry.Serial)
		}
	}
	slices.Sort(scanned)
	equal(f, "scanned serials", scanned, serials)
}
