package snapshot

import (
	"testing"

	pb "github.com/qdrant/go-client/qdrant"
	"google.golang.org/protobuf/proto"

	"github.com/stemma-memory/stemma/internal/dev/testenv"
	"github.com/stemma-memory/stemma/vectorrepo/qdrant"
)

// allPoints is more than a test stores.
const allPoints = 100_000

func scroll(t testing.TB, client *pb.Client, collection string) []*pb.RetrievedPoint {
	points, err := client.Scroll(t.Context(), &pb.ScrollPoints{
		CollectionName: collection, Limit: new(uint32(allPoints)), WithPayload: pb.NewWithPayload(true), WithVectors: pb.NewWithVectors(true),
	})
	must(t, err)
	return points
}

func copyQdrant(t testing.TB, server testenv.QdrantServer) (c Copy) {
	client, err := server.Client()
	must(t, err)
	defer client.Close()
	for _, point := range scroll(t, client, server.Collection) {
		vectors := map[string]*pb.Vector{}
		for name, vector := range point.GetVectors().GetVectors().GetVectors() {
			if sparse := vector.GetSparseVector(); sparse != nil {
				vectors[name] = pb.NewVectorSparse(sparse.Indices, sparse.Values)
			} else {
				vectors[name] = &pb.Vector{Vector: &pb.Vector_MultiDense{MultiDense: vector.GetMultiVector()}}
			}
		}
		encoded, err := proto.Marshal(&pb.PointStruct{Id: point.Id, Payload: point.Payload, Vectors: pb.NewVectorsMap(vectors)})
		must(t, err)
		c.Points = append(c.Points, encoded)
	}
	return c
}

// restoreQdrant never leaves a collection empty, which a running service would take for a wipe.
func restoreQdrant(t testing.TB, server testenv.QdrantServer, c Copy) {
	ctx := t.Context()
	client, err := server.Client()
	must(t, err)
	defer client.Close()

	var points []*pb.PointStruct
	var dimensions int
	kept := map[string]bool{}
	for _, encoded := range c.Points {
		point := &pb.PointStruct{}
		must(t, proto.Unmarshal(encoded, point))
		points, kept[point.Id.GetUuid()] = append(points, point), true
		for _, vector := range point.GetVectors().GetVectors().GetVectors() {
			for _, part := range vector.GetMultiDense().GetVectors() {
				dimensions = len(part.Data)
			}
		}
	}
	exists, err := client.CollectionExists(ctx, server.Collection)
	must(t, err)
	if !exists {
		index, err := qdrant.Open(qdrant.Config{Addr: server.Addr, APIKey: server.APIKey, Collection: server.Collection})
		must(t, err)
		defer index.Close()
		must(t, index.Reset(ctx, dimensions))
	}

	var newer []*pb.PointId
	for _, point := range scroll(t, client, server.Collection) {
		if !kept[point.Id.GetUuid()] {
			newer = append(newer, point.Id)
		}
	}
	if len(newer) > 0 {
		_, err = client.Delete(ctx, &pb.DeletePoints{CollectionName: server.Collection, Wait: new(true), Points: pb.NewPointsSelectorIDs(newer)})
		must(t, err)
	}
	_, err = client.Upsert(ctx, &pb.UpsertPoints{CollectionName: server.Collection, Wait: new(true), Points: points})
	must(t, err)
}
