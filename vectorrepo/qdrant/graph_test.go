package qdrant

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	pb "github.com/qdrant/go-client/qdrant"

	"github.com/stemma-memory/stemma/internal/dev/testenv"
	"github.com/stemma-memory/stemma/internal/simd"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// A graph search starts from a point that passes the filter, and finds nothing
// if Qdrant knows of none. No point passes more than one of these filters.
func TestAFilteredSearchGetsIntoTheGraph(t *testing.T) {
	if testenv.Qdrant(t).StandIn {
		t.Skip("only a real Qdrant builds graphs")
	}
	const size, dimensions, groups = 2000, 32, 5
	ctx, x := t.Context(), open(t)
	defer x.Close()
	must(t, x.Reset(ctx, dimensions))
	random, points := rand.New(rand.NewPCG(1, 1)), make([]vectorrepo.Point, size)
	for i := range points {
		vector := make([]float32, dimensions)
		for j := range vector {
			vector[j] = float32(random.NormFloat64())
		}
		simd.Normalize(vector)
		points[i] = vectorrepo.Point{
			Namespace: "n", Summary: vectorrepo.Summary{Serial: int64(i)}, Labels: []string{fmt.Sprint(i % groups)}, Dense: [][]float32{vector},
		}
	}
	must(t, x.Upsert(ctx, points))

	// These thresholds, in KB, have so few points treated as many would be.
	must(t, x.client.UpdateCollection(ctx, &pb.UpdateCollection{
		CollectionName:   x.collection,
		HnswConfig:       &pb.HnswConfigDiff{FullScanThreshold: new(uint64(10))},
		OptimizersConfig: &pb.OptimizersConfigDiff{IndexingThreshold: new(uint64(10))},
	}))
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(50 * time.Millisecond) {
		info, err := x.client.GetCollectionInfo(ctx, x.collection)
		must(t, err)
		if info.GetStatus() == pb.CollectionStatus_Green && info.GetIndexedVectorsCount() >= size {
			break
		}
		if time.Now().After(deadline) {
			t.Fatal("Qdrant built no graph")
		}
	}

	for _, p := range points[:groups] {
		results, err := x.Search(ctx, vectorrepo.Query{Namespace: "n", Dense: p.Dense[0], Filter: vectorrepo.Filter{Labels: [][]string{p.Labels}}, Limit: 10})
		must(t, err)
		if len(results.Dense) != 10 || results.Dense[0].Serial != p.Serial {
			t.Errorf("label %s: got %v, want 10 hits led by point %d", p.Labels[0], results.Dense, p.Serial)
		}
	}
}
