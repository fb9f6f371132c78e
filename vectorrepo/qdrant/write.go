package qdrant

import (
	"context"
	"fmt"
	"time"

	pb "github.com/qdrant/go-client/qdrant"

	"github.com/stemma-memory/stemma/vectorrepo"
)

// Upsert implements vectorrepo.Index.
func (x *Index) Upsert(ctx context.Context, points []vectorrepo.Point) error {
	return inBatches(&x.limits, points, func(batch []vectorrepo.Point) error { return x.upsert(ctx, batch) })
}

// upsert usually needs one condition, since the points of one transaction share an Order.
func (x *Index) upsert(ctx context.Context, points []vectorrepo.Point) error {
	var operations []*pb.PointsUpdateOperation
	byOrder := map[int64]*pb.PointsUpdateOperation_PointStructList{}
	for i := range points {
		order := points[i].Order()
		if byOrder[order] == nil {
			byOrder[order] = &pb.PointsUpdateOperation_PointStructList{
				UpdateFilter: &pb.Filter{Must: []*pb.Condition{pb.NewRange(fieldOrder, &pb.Range{Lte: new(float64(order))})}},
			}
			operations = append(operations, pb.NewPointsUpdateUpsert(byOrder[order]))
		}
		byOrder[order].Points = append(byOrder[order].Points, encode(&points[i]))
	}
	results, err := x.client.UpdateBatch(ctx, &pb.UpdateBatchPoints{CollectionName: x.collection, Wait: new(true), Operations: operations})
	return completed("upsert", err, results...)
}

func (x *Index) put(ctx context.Context, action string, points []*pb.PointStruct) error {
	return inBatches(&x.limits, points, func(batch []*pb.PointStruct) error {
		result, err := x.client.Upsert(ctx, &pb.UpsertPoints{CollectionName: x.collection, Wait: new(true), Points: batch})
		return completed(action, err, result)
	})
}

// Collect implements vectorrepo.Index.
func (x *Index) Collect(ctx context.Context, before time.Time) error {
	old := pb.NewRange(fieldBuried, &pb.Range{Lt: new(float64(before.Unix()))})
	return x.delete(ctx, pb.NewPointsSelectorFilter(&pb.Filter{Must: []*pb.Condition{old}}))
}

// Drop implements vectorrepo.Index.
func (x *Index) Drop(ctx context.Context, places []vectorrepo.Place) error {
	if len(places) == 0 {
		return nil
	}
	ids := make([]*pb.PointId, len(places))
	for i, place := range places {
		ids[i] = idAt(place)
	}
	return x.delete(ctx, pb.NewPointsSelectorIDs(ids))
}

func (x *Index) delete(ctx context.Context, points *pb.PointsSelector) error {
	result, err := x.client.Delete(ctx, &pb.DeletePoints{CollectionName: x.collection, Wait: new(true), Points: points})
	return completed("delete", err, result)
}

// completed is needed because a write that Qdrant stopped waiting for returns no error.
func completed(action string, err error, results ...*pb.UpdateResult) error {
	if err != nil {
		return describe(action, err)
	}
	for _, result := range results {
		if result.GetStatus() != pb.UpdateStatus_Completed {
			return fmt.Errorf("qdrant: %s: not confirmed (%s)", action, result.GetStatus())
		}
	}
	return nil
}
