package neo4j

import (
	"context"

	"github.com/stemma-memory/stemma/graphrepo"
)

// Checkpoint implements graphrepo.Checkpointer.
func (s *Store) Checkpoint(ctx context.Context) (graphrepo.Checkpoint, error) {
	p, err := one(ctx, s, "store/properties", nil, first[params])
	if err != nil {
		return graphrepo.Checkpoint{}, err
	}
	return graphrepo.Checkpoint{
		RecordID: as[string](p["id"]), IndexID: as[string](p["index_id"]),
		Begun: as[int64](p["checkpoint_begun"]), Finished: as[int64](p["checkpoint_finished"]),
	}, s.checkMigrated(p)
}

// BeginCheckpoint implements graphrepo.Checkpointer.
func (s *Store) BeginCheckpoint(ctx context.Context, last graphrepo.Checkpoint, number int64) (bool, error) {
	return one(ctx, s, "store/begin_checkpoint", params{"index": last.IndexID, "last": last.Begun, "number": number}, first[bool])
}

// FinishCheckpoint implements graphrepo.Checkpointer.
func (s *Store) FinishCheckpoint(ctx context.Context, indexID string, number int64) error {
	return exec(ctx, s, "store/finish_checkpoint", params{"index": indexID, "number": number})
}
