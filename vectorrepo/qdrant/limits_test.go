package qdrant

import (
	"errors"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/stemma-memory/stemma/internal/dev/testenv"
	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/vectorrepo"
)

func openLimited(t *testing.T, limits *testenv.QdrantLimits) *Index {
	t.Helper()
	server := testenv.LimitQdrant(t, testenv.Qdrant(t), limits)
	index, err := Open(Config{Addr: server.Addr, APIKey: server.APIKey, Collection: server.Collection})
	must(t, err)
	return index
}

func pointAt(serial, revision int64) vectorrepo.Point {
	return vectorrepo.Point{
		Namespace: "n", Summary: vectorrepo.Summary{Serial: serial}, Revision: revision,
		Keywords: keywords.Document("same"), Dense: [][]float32{{1, 0}},
	}
}

func TestPagesOfEqualScoresMissNothingAndLimitsAreRemembered(t *testing.T) {
	limits := &testenv.QdrantLimits{}
	limits.MaxQueryLimit.Store(4)
	limits.UpsertMaxBatchSize.Store(5)
	limits.ForbidExact.Store(true)
	ctx, x := t.Context(), openLimited(t, limits)
	defer x.Close()
	must(t, x.Reset(ctx, 2))
	var points []vectorrepo.Point
	for serial := range int64(22) {
		points = append(points, pointAt(serial, 1))
	}
	for limit, want := range map[int]int{3: 3, 10: 10, 100: 22} {
		must(t, x.Upsert(ctx, points))
		results, err := x.Search(ctx, vectorrepo.Query{Namespace: "n", Dense: []float32{1, 0}, Keywords: points[0].Keywords, Limit: limit, Exact: true})
		must(t, err)
		for _, hits := range [][]vectorrepo.Hit{results.Dense, results.Keywords} {
			distinct := map[int64]bool{}
			for _, hit := range hits {
				distinct[hit.Serial] = true
			}
			if len(hits) != want || len(distinct) != want {
				t.Errorf("limit %d: got %d hits of %d points, want %d", limit, len(hits), len(distinct), want)
			}
		}
	}
	for limit, want := range map[int]int{10: 10, 100: 22} {
		if sample, err := x.SampleTerms(ctx, "n", limit); err != nil || len(sample) != want {
			t.Errorf("a sample of %d: got %d and %v, want %d", limit, len(sample), err, want)
		}
	}
	first, cursor, err := x.Scan(ctx, "", 15)
	must(t, err)
	rest, cursor, err := x.Scan(ctx, cursor, 15)
	if err != nil || len(first) != 15 || len(rest) != 7 || cursor != "" {
		t.Errorf("a scan: got %d and %d points, the cursor %q and %v", len(first), len(rest), cursor, err)
	}
	if got := limits.Refusals.Load(); got != 3 {
		t.Errorf("three limits took %d refusals", got)
	}
}

func TestExclusionsHoldOnEveryPage(t *testing.T) {
	limits := &testenv.QdrantLimits{}
	limits.MaxQueryLimit.Store(2)
	ctx, x := t.Context(), openLimited(t, limits)
	defer x.Close()
	must(t, x.Reset(ctx, 2))
	var points []vectorrepo.Point
	for serial := range int64(10) {
		p := pointAt(serial, 1)
		if serial%2 == 1 {
			p.Labels = []string{"odd"}
		}
		points = append(points, p)
	}
	must(t, x.Upsert(ctx, points))
	results, err := x.Search(ctx, vectorrepo.Query{Namespace: "n", Dense: []float32{1, 0}, Limit: 10, Filter: vectorrepo.Filter{Without: []string{"odd"}}})
	if err != nil || len(results.Dense) != 5 {
		t.Errorf("got %v and %v, want the five even points", results.Dense, err)
	}
}

func TestAnUpgradeDoesWithoutAnIndexThatStrictModeRefuses(t *testing.T) {
	limits := &testenv.QdrantLimits{}
	ctx, x := t.Context(), openLimited(t, limits)
	defer x.Close()
	must(t, x.Reset(ctx, 2))
	limits.NoMoreIndexes.Store(true)
	if err := x.Upgrade(ctx); err != nil || limits.Refusals.Load() != 1 {
		t.Errorf("Upgrade: got %v after %d refusals, want no error after one", err, limits.Refusals.Load())
	}
	if err := x.Reset(ctx, 2); err == nil || !strings.Contains(err.Error(), "max_payload_index_count") {
		t.Errorf("Reset: got %v, want a refusal that names the limit", err)
	}
}

func TestEveryPartOfAVeryLongTextCounts(t *testing.T) {
	const dimensions = 2048
	const parts = 1 << 20 / dimensions
	ctx, x := t.Context(), openLimited(t, &testenv.QdrantLimits{})
	defer x.Close()
	must(t, x.Reset(ctx, dimensions))
	p := pointAt(1, 1)
	p.Dense = make([][]float32, parts)
	for i := range p.Dense {
		p.Dense[i] = make([]float32, dimensions)
		p.Dense[i][i] = 1
	}
	must(t, x.Upsert(ctx, []vectorrepo.Point{p}))
	for _, i := range []int{0, parts / 2, parts - 2, parts - 1} {
		results, err := x.Search(ctx, vectorrepo.Query{Namespace: "n", Dense: p.Dense[i], Limit: 1})
		if err != nil || len(results.Dense) != 1 || results.Dense[0].Score < 0.7 || results.Dense[0].Score > 1.001 {
			t.Errorf("part %d: got %v and %v", i, results.Dense, err)
		}
	}
}

func TestAFullServerDeletesOnlyWhatIsOutOfDate(t *testing.T) {
	limits := &testenv.QdrantLimits{}
	ctx, x := t.Context(), openLimited(t, limits)
	defer x.Close()
	must(t, x.Reset(ctx, 2))
	withoutVector := pointAt(3, 2)
	withoutVector.Dense = nil
	must(t, x.Upsert(ctx, []vectorrepo.Point{pointAt(1, 1), pointAt(2, 1), withoutVector, pointAt(4, 3)}))

	limits.Full.Store(true)
	must(t, x.Bury(ctx, "n", []int64{1}, time.Now()))
	must(t, x.Replace(ctx, []vectorrepo.Point{pointAt(2, 2), pointAt(3, 2), pointAt(4, 2)}))
	for serial, want := range map[int64]int{1: 0, 2: 0, 3: 1, 4: 1} {
		if left, err := x.Get(ctx, "n", []int64{serial}); err != nil || len(left) != want {
			t.Errorf("point %d: got %v and %v, want %d", serial, left, err, want)
		}
	}
}

func TestRefusalsAreNamedWithoutQuotingTheServer(t *testing.T) {
	for message, want := range map[string]string{
		"Max points count limit of 100 reached!":                  "no room",
		"Max payload storage size limit of 0.5MB reached!":        "no room",
		"Resident memory usage is at 91% of total memory":         "no room",
		"Disk usage is at 91% of total capacity":                  "no room",
		"No space left on device":                                 "no room",
		`Limit exceeded 2 > 1 for "search batch size"`:            `"search batch size" at 1`,
		"Condition size limit reached (12 > 10)":                  "Condition size limit",
		"Write rate limit exceeded: Operation requires 10 tokens": "Write rate limit",
		"something else": "InvalidArgument",
	} {
		err := describe("upsert", status.Error(codes.InvalidArgument, message+" secret"))
		if !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") || errors.Is(err, errFull) != (want == "no room") {
			t.Errorf("%s: got %v", message, err)
		}
	}
}
