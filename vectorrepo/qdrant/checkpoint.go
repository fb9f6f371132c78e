package qdrant

import (
	"context"

	pb "github.com/qdrant/go-client/qdrant"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// checkpointID is a point without vectors. It keeps its number as its order, since a condition needs an indexed field.
var checkpointID = pb.NewIDUUID("00000000-0000-0000-0000-000000000001")

// Checkpoint implements vectorrepo.Checkpointer.
func (x *Index) Checkpoint(ctx context.Context) (int64, error) {
	points, err := x.client.Get(ctx, &pb.GetPoints{CollectionName: x.collection, Ids: []*pb.PointId{checkpointID}, WithPayload: pb.NewWithPayload(true)})
	if status.Code(err) == codes.NotFound {
		return 0, nil
	}
	if err != nil || len(points) == 0 {
		return 0, describe("read the checkpoint", err)
	}
	return points[0].Payload[fieldOrder].GetIntegerValue(), nil
}

// AdvanceCheckpoint implements vectorrepo.Checkpointer.
func (x *Index) AdvanceCheckpoint(ctx context.Context, atLeast, number int64) error {
	between := pb.NewRange(fieldOrder, &pb.Range{Gte: new(float64(atLeast)), Lte: new(float64(number))})
	upsert := &pb.PointsUpdateOperation_PointStructList{
		Points:       []*pb.PointStruct{bare(checkpointID, payload{fieldCheckpoint: pb.NewValueBool(true), fieldOrder: pb.NewValueInt(number)})},
		UpdateFilter: &pb.Filter{Must: []*pb.Condition{between}},
	}
	if atLeast > 0 {
		// An absent point is inserted whatever the filter says.
		if stored, err := x.Checkpoint(ctx); err != nil || stored == 0 {
			return err
		}
	}
	results, err := x.client.UpdateBatch(ctx, &pb.UpdateBatchPoints{
		CollectionName: x.collection, Wait: new(true), Operations: []*pb.PointsUpdateOperation{pb.NewPointsUpdateUpsert(upsert)},
	})
	return completed("advance the checkpoint", err, results...)
}
