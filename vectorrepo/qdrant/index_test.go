package qdrant

import (
	"errors"
	"strings"
	"testing"

	pb "github.com/qdrant/go-client/qdrant"

	"github.com/stemma-memory/stemma/internal/dev/testenv"
	"github.com/stemma-memory/stemma/vectorrepo"
	"github.com/stemma-memory/stemma/vectorrepo/vectortest"
)

func open(t *testing.T) *Index {
	t.Helper()
	server := testenv.Qdrant(t)
	index, err := Open(Config{Addr: server.Addr, APIKey: server.APIKey, Collection: server.Collection})
	must(t, err)
	return index
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestConformance(t *testing.T) {
	vectortest.Run(t, func(t *testing.T) vectorrepo.Index { return open(t) })
}

func TestAnotherProgramsCollectionIsLeftAlone(t *testing.T) {
	for name, theirs := range map[string]payload{
		"no payload":            nil,
		"a document":            {"title": pb.NewValueString("theirs")},
		"a field named as ours": {fieldOrder: pb.NewValueInt(3)},
		"two such fields":       {fieldOrder: pb.NewValueInt(3), fieldNamespace: pb.NewValueString("shop")},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, x := t.Context(), open(t)
			defer x.Close()
			must(t, x.client.CreateCollection(ctx, &pb.CreateCollection{
				CollectionName: x.collection,
				VectorsConfig:  pb.NewVectorsConfigMap(map[string]*pb.VectorParams{"v": {Size: 2, Distance: pb.Distance_Dot}}),
			}))
			must(t, x.put(ctx, "write", []*pb.PointStruct{{
				Id: pb.NewIDNum(1), Payload: theirs, Vectors: pb.NewVectorsMap(map[string]*pb.Vector{"v": pb.NewVectorDense([]float32{1, 0})}),
			}}))

			if spec, err := x.Spec(ctx); spec != nil || err != nil {
				t.Errorf("Spec: got %v, %v; want none", spec, err)
			}
			if err := x.Reset(ctx, 4); !errors.Is(err, vectorrepo.ErrUnusable) || !strings.Contains(err.Error(), "STEMMA_QDRANT_COLLECTION") {
				t.Errorf("Reset: got %v, want a refusal that names the setting", err)
			}
			left, err := x.client.Scroll(ctx, &pb.ScrollPoints{CollectionName: x.collection, WithPayload: pb.NewWithPayload(true)})
			must(t, err)
			if len(left) != 1 || left[0].Id.GetNum() != 1 || len(left[0].Payload) != len(theirs) {
				t.Errorf("the collection now holds %v, want their one point", left)
			}
		})
	}
}

func TestAStrayPointCanBeDroppedAndDoesNotStopAReset(t *testing.T) {
	ctx, x := t.Context(), open(t)
	defer x.Close()
	must(t, x.Reset(ctx, 4))
	must(t, x.SetSpec(ctx, vectorrepo.Spec{Format: vectorrepo.Format}))
	must(t, x.put(ctx, "write", []*pb.PointStruct{bare(pb.NewIDNum(1), nil), bare(pb.NewIDNum(2), nil)}))
	scan := func(want int) []vectorrepo.Entry {
		t.Helper()
		entries, _, err := x.Scan(ctx, "", 10)
		if err != nil || len(entries) != want {
			t.Fatalf("Scan: got %v, %v; want %d entries", entries, err, want)
		}
		return entries
	}
	must(t, x.Drop(ctx, []vectorrepo.Place{scan(2)[0].Place}))
	scan(1)
	must(t, x.Reset(ctx, 4))
	scan(0)
}

func TestAnUnreadableSpecCountsOnlyIfItIsNewer(t *testing.T) {
	ctx, x := t.Context(), open(t)
	defer x.Close()
	must(t, x.Reset(ctx, 4))
	for stored, counts := range map[string]bool{`not JSON`: false, `{"format":1,"probe":"x"}`: false, `{"format":999,"probe":"x"}`: true} {
		must(t, x.put(ctx, "write", []*pb.PointStruct{bare(specID, payload{fieldSpec: pb.NewValueString(stored)})}))
		if spec, err := x.Spec(ctx); err != nil || (spec != nil) != counts {
			t.Errorf("%s: got %v, %v; want a spec: %v", stored, spec, err, counts)
		}
	}
}

func TestOpenRefusesAnAddressThatIsNotHostAndPort(t *testing.T) {
	for _, addr := range []string{"", "localhost", "http://localhost:6334", "localhost:grpc", "localhost:0", "localhost:65536"} {
		if _, err := Open(Config{Addr: addr}); err == nil || !strings.Contains(err.Error(), "host:port") {
			t.Errorf("%q: got %v, want a refusal that shows the form", addr, err)
		}
	}
}
