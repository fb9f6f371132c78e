package qdrant

import (
	"context"
	"errors"
	"fmt"
	"time"

	pb "github.com/qdrant/go-client/qdrant"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/stemma-memory/stemma/vectorrepo"
)

var _ vectorrepo.Replacer = (*Index)(nil)

// Bury implements vectorrepo.Index. An upsert replaces a point's vectors and
// payload whole. A full Qdrant refuses upserts, but still deletes.
func (x *Index) Bury(ctx context.Context, namespace string, serials []int64, at time.Time) error {
	if len(serials) == 0 {
		return nil
	}
	ids := pointIDs(namespace, serials)
	tombstone := payload{fieldOrder: pb.NewValueInt(vectorrepo.TombstoneOrder), fieldBuried: pb.NewValueInt(at.Unix())}
	tombstones := make([]*pb.PointStruct, len(ids))
	for i, id := range ids {
		tombstones[i] = bare(id, tombstone)
	}
	err := x.put(ctx, "bury", tombstones)
	if errors.Is(err, errFull) {
		if err := x.deleteBelow(ctx, ids, vectorrepo.TombstoneOrder); err != nil {
			return err
		}
		// If that made room for a late write, it made room for the tombstones.
		if err = x.put(ctx, "bury", tombstones); errors.Is(err, errFull) {
			err = nil
		}
	}
	if err != nil {
		return err
	}
	return x.checkReplicas(ctx)
}

// Replace implements vectorrepo.Replacer.
func (x *Index) Replace(ctx context.Context, points []vectorrepo.Point) error {
	err := x.Upsert(ctx, points)
	if errors.Is(err, errFull) {
		err = x.deleteEarlier(ctx, points)
	}
	if err != nil {
		return err
	}
	return x.checkReplicas(ctx)
}

// deleteEarlier deletes the earlier revisions of points.
func (x *Index) deleteEarlier(ctx context.Context, points []vectorrepo.Point) error {
	byOrder := map[int64][]*pb.PointId{}
	for _, p := range points {
		p.Dense = nil // That gives the lowest Order of its revision.
		byOrder[p.Order()] = append(byOrder[p.Order()], pointID(p.Namespace, p.Serial))
	}
	for order, ids := range byOrder {
		if err := x.deleteBelow(ctx, ids, order); err != nil {
			return err
		}
	}
	return nil
}

func (x *Index) deleteBelow(ctx context.Context, ids []*pb.PointId, order int64) error {
	below := pb.NewRange(fieldOrder, &pb.Range{Lt: new(float64(order))})
	return x.delete(ctx, pb.NewPointsSelectorFilter(&pb.Filter{Must: []*pb.Condition{pb.NewHasID(ids...), below}}))
}

// checkReplicas fails while a replica may lack a write that has been confirmed.
// Qdrant confirms a write that one replica took, but first takes those that
// missed it out of service, until they have caught up.
func (x *Index) checkReplicas(ctx context.Context) error {
	cluster, err := x.client.GetCollectionClusterInfo(ctx, x.collection)
	if status.Code(err) == codes.Unimplemented {
		return nil // A server without the cluster API has one copy.
	} else if err != nil {
		return describe("list the replicas", err)
	}
	var errs []error
	for _, replica := range cluster.GetLocalShards() {
		errs = append(errs, checkReplica(replica.GetShardId(), cluster.GetPeerId(), replica.GetState()))
	}
	for _, replica := range cluster.GetRemoteShards() {
		errs = append(errs, checkReplica(replica.GetShardId(), replica.GetPeerId(), replica.GetState()))
	}
	return errors.Join(errs...)
}

func checkReplica(shard uint32, peer uint64, state pb.ReplicaState) error {
	switch state {
	case pb.ReplicaState_Active, pb.ReplicaState_ActiveRead, pb.ReplicaState_Listener:
		return nil
	}
	return fmt.Errorf("qdrant: the replica of shard %d on peer %d is %s and may hold forgotten points; let it recover, or remove it", shard, peer, state)
}
