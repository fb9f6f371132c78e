package standin_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/qdrant/go-client/qdrant"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

// These tests run on whichever Qdrant the environment names, so a run on a
// real server checks that they ask the right things of the stand-in.

const big = int64(4e15)

type fixture struct {
	*testing.T
	client  *qdrant.Client
	name    string
	standIn bool
}

func id(n int) *qdrant.PointId {
	return qdrant.NewID(fmt.Sprintf("00000000-0000-4000-8000-%012d", n))
}

func point(n int, version int64, vectors map[string]*qdrant.Vector) *qdrant.PointStruct {
	return &qdrant.PointStruct{Id: id(n), Vectors: qdrant.NewVectorsMap(vectors), Payload: map[string]*qdrant.Value{
		"tenant":  qdrant.NewValueString(fmt.Sprint("t", n%2)),
		"n":       qdrant.NewValueInt(int64(n)),
		"version": qdrant.NewValueInt(version),
		"score":   qdrant.NewValueDouble(float64(n) / 10),
		"first":   qdrant.NewValueBool(n == 1),
	}}
}

func must(conditions ...*qdrant.Condition) *qdrant.Filter { return &qdrant.Filter{Must: conditions} }

// newFixture makes four points: 1 and 2 have both vectors, 3 has an empty
// sparse one, and 4 has none.
func newFixture(t *testing.T) fixture {
	server := testenv.Qdrant(t)
	client, err := server.Client()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { client.Close() })
	f := fixture{t, client, server.Collection, server.StandIn}
	f.ok(client.CreateCollection(t.Context(), &qdrant.CreateCollection{
		CollectionName: f.name,
		VectorsConfig: qdrant.NewVectorsConfigMap(map[string]*qdrant.VectorParams{"dense": {
			Size: 2, Distance: qdrant.Distance_Dot, MultivectorConfig: &qdrant.MultiVectorConfig{},
		}}),
		SparseVectorsConfig: qdrant.NewSparseVectorsConfig(map[string]*qdrant.SparseVectorParams{"bm25": {}}),
		HnswConfig:          &qdrant.HnswConfigDiff{M: new(uint64(0)), PayloadM: new(uint64(16))},
	}))
	f.index("tenant", qdrant.FieldType_FieldTypeKeyword,
		qdrant.NewPayloadIndexParamsKeyword(&qdrant.KeywordIndexParams{IsTenant: new(true)}))
	f.index("version", qdrant.FieldType_FieldTypeInteger,
		qdrant.NewPayloadIndexParamsInt(&qdrant.IntegerIndexParams{Lookup: new(false), Range: new(true)}))
	f.index("score", qdrant.FieldType_FieldTypeFloat,
		qdrant.NewPayloadIndexParamsFloat(&qdrant.FloatIndexParams{EnableHnsw: new(false)}))
	f.index("first", qdrant.FieldType_FieldTypeBool, nil)
	_, err = client.Upsert(t.Context(), &qdrant.UpsertPoints{CollectionName: f.name, Wait: new(true), Points: []*qdrant.PointStruct{
		point(1, big+1, map[string]*qdrant.Vector{
			"dense": qdrant.NewVectorMulti([][]float32{{1, 0}, {0, 1}}),
			"bm25":  qdrant.NewVectorSparse([]uint32{4e9, 7}, []float32{2, 1}),
		}),
		point(2, big+2, map[string]*qdrant.Vector{
			"dense": qdrant.NewVectorMulti([][]float32{{0.5, 0.5}}),
			"bm25":  qdrant.NewVectorSparse([]uint32{7}, []float32{3}),
		}),
		point(3, big+3, map[string]*qdrant.Vector{"bm25": qdrant.NewVectorSparse(nil, nil)}),
		point(4, big+4, nil),
	}})
	f.ok(err)
	return f
}

func (f fixture) ok(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f fixture) index(field string, kind qdrant.FieldType, params *qdrant.PayloadIndexParams) {
	_, err := f.client.CreateFieldIndex(f.Context(), &qdrant.CreateFieldIndexCollection{
		CollectionName: f.name, Wait: new(true), FieldName: field, FieldType: &kind, FieldIndexParams: params,
	})
	f.ok(err)
}

// matches checks the points that a filter selects, by Count and by Scroll.
func (f fixture) matches(filter *qdrant.Filter, want ...int64) {
	f.Helper()
	var got []int64
	request := &qdrant.ScrollPoints{
		CollectionName: f.name, Filter: filter, Limit: new(uint32(2)), WithPayload: qdrant.NewWithPayloadInclude("n"),
	}
	for more := true; more; more = request.Offset != nil {
		page, next, err := f.client.ScrollAndOffset(f.Context(), request)
		f.ok(err)
		for _, p := range page {
			got = append(got, p.Payload["n"].GetIntegerValue())
		}
		request.Offset = next
	}
	count, err := f.client.Count(f.Context(), &qdrant.CountPoints{CollectionName: f.name, Filter: filter})
	f.ok(err)
	if !slices.Equal(got, want) || count != uint64(len(want)) {
		f.Errorf("%v: scrolled %v and counted %d, want %v", filter, got, count, want)
	}
}

func TestFilters(t *testing.T) {
	f := newFixture(t)
	f.matches(nil, 1, 2, 3, 4)
	f.matches(must(qdrant.NewMatch("tenant", "t1")), 1, 3)
	f.matches(must(qdrant.NewMatchKeywords("tenant", "t0", "other")), 2, 4)
	f.matches(must(qdrant.NewMatchInt("n", 3)), 3)
	f.matches(must(qdrant.NewMatchBool("first", false)), 2, 3, 4)
	f.matches(must(qdrant.NewRange("version", &qdrant.Range{Gt: new(float64(big + 1)), Lte: new(float64(big + 3))})), 2, 3)
	f.matches(must(qdrant.NewRange("score", &qdrant.Range{Gte: new(0.3)})), 3, 4)
	f.matches(must(qdrant.NewHasVector("dense")), 1, 2)
	f.matches(&qdrant.Filter{
		Should:  []*qdrant.Condition{qdrant.NewHasID(id(2)), qdrant.NewFilterAsCondition(must(qdrant.NewMatch("tenant", "t1")))},
		MustNot: []*qdrant.Condition{qdrant.NewMatchBool("first", true)},
	}, 2, 3)
}

func TestConditionalUpsertsAndDeletes(t *testing.T) {
	f := newFixture(t)
	notNewer := must(qdrant.NewRange("version", &qdrant.Range{Lte: new(float64(big + 1))}))
	batch := &qdrant.UpdateBatchPoints{CollectionName: f.name, Wait: new(true)}
	for _, n := range []int{1, 2, 5} {
		batch.Operations = append(batch.Operations, qdrant.NewPointsUpdateUpsert(&qdrant.PointsUpdateOperation_PointStructList{
			Points: []*qdrant.PointStruct{point(n, big+1, nil)}, UpdateFilter: notNewer,
		}))
	}
	results, err := f.client.UpdateBatch(t.Context(), batch)
	f.ok(err)
	if len(results) != 3 || results[2].Status != qdrant.UpdateStatus_Completed {
		t.Errorf("results: %v", results)
	}
	f.matches(notNewer, 1, 5)
	f.matches(must(qdrant.NewHasVector("dense")), 2)

	for _, selector := range []*qdrant.PointsSelector{
		qdrant.NewPointsSelector(id(3), id(99)), qdrant.NewPointsSelectorFilter(notNewer),
	} {
		_, err := f.client.Delete(t.Context(), &qdrant.DeletePoints{CollectionName: f.name, Wait: new(true), Points: selector})
		f.ok(err)
	}
	f.matches(nil, 2, 4)

	_, err = f.client.Upsert(t.Context(), &qdrant.UpsertPoints{
		CollectionName: f.name, Wait: new(true), UpdateFilter: notNewer,
		Points: []*qdrant.PointStruct{point(2, big, nil), point(3, big, nil)},
	})
	f.ok(err)
	f.matches(notNewer, 3)
}

func TestGetReturnsWhatWasStored(t *testing.T) {
	f := newFixture(t)
	got, err := f.client.Get(t.Context(), &qdrant.GetPoints{
		CollectionName: f.name, Ids: []*qdrant.PointId{id(1), id(99)},
		WithPayload: qdrant.NewWithPayload(true), WithVectors: qdrant.NewWithVectorsInclude("dense", "bm25"),
	})
	f.ok(err)
	if len(got) != 1 {
		t.Fatalf("got %v, want one point", got)
	}
	vectors := got[0].Vectors.GetVectors().GetVectors()
	if got[0].Id.GetUuid() != id(1).GetUuid() || got[0].Payload["version"].GetIntegerValue() != big+1 ||
		len(vectors["dense"].GetMultiDense().GetVectors()) != 2 ||
		!slices.Equal(vectors["bm25"].GetSparse().GetIndices(), []uint32{7, 4e9}) {
		t.Errorf("got %v", got[0])
	}
}

func TestQueries(t *testing.T) {
	f := newFixture(t)
	dense := &qdrant.QueryPoints{
		CollectionName: f.name, Using: new("dense"), Query: qdrant.NewQueryMulti([][]float32{{0, 1}}),
		Params: &qdrant.SearchParams{HnswEf: new(uint64(64)), Acorn: &qdrant.AcornSearchParams{Enable: new(true)}},
	}
	sparse := &qdrant.QueryPoints{
		CollectionName: f.name, Using: new("bm25"), Query: qdrant.NewQuerySparse([]uint32{4e9, 7}, []float32{2, 1}),
		Filter: must(qdrant.NewMatch("tenant", "t1")), WithPayload: qdrant.NewWithPayloadInclude("n"),
	}
	hits, err := f.client.Query(t.Context(), dense)
	f.ok(err)
	if len(hits) != 2 || hits[0].Score != 1 || hits[1].Score != 0.5 {
		t.Errorf("dense hits: %v", hits)
	}
	batch, err := f.client.QueryBatch(t.Context(), &qdrant.QueryBatchPoints{
		CollectionName: f.name, QueryPoints: []*qdrant.QueryPoints{dense, sparse},
	})
	f.ok(err)
	if hits := batch[1].Result; len(batch[0].Result) != 2 || len(hits) != 1 || hits[0].Score != 5 || len(hits[0].Payload) != 1 {
		t.Errorf("batch: %v", batch)
	}
}

func TestErrors(t *testing.T) {
	f := newFixture(t)
	expect := func(want codes.Code, err error) {
		t.Helper()
		if status.Code(err) != want {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	_, err := f.client.Upsert(t.Context(), &qdrant.UpsertPoints{CollectionName: f.name, Wait: new(true), Points: []*qdrant.PointStruct{
		point(9, 1, map[string]*qdrant.Vector{"dense": qdrant.NewVectorMulti([][]float32{{1, 2, 3}})}),
	}})
	expect(codes.InvalidArgument, err)
	if f.standIn {
		_, err = f.client.Query(t.Context(), &qdrant.QueryPoints{CollectionName: f.name, Query: qdrant.NewQueryFusion(qdrant.Fusion_RRF)})
		expect(codes.Unimplemented, err)
	}
	f.ok(f.client.DeleteCollection(t.Context(), f.name))
	_, err = f.client.Count(t.Context(), &qdrant.CountPoints{CollectionName: f.name})
	expect(codes.NotFound, err)
}
