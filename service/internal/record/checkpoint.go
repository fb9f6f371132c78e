package record

import (
	"context"

	"github.com/stemma-memory/stemma/graphrepo"
)

// KeepsCheckpoints reports whether BeginCheckpoint and FinishCheckpoint may be called.
func (o *Outbox) KeepsCheckpoints() bool {
	_, ok := o.graph.(graphrepo.Checkpointer)
	return ok
}

// Checkpoint returns what the record knows of the index that the marks refer to.
func (o *Outbox) Checkpoint(ctx context.Context) (graphrepo.Checkpoint, error) {
	return o.store.checkpoint(ctx)
}

// BeginCheckpoint is that of graphrepo.Checkpointer.
func (o *Outbox) BeginCheckpoint(ctx context.Context, last graphrepo.Checkpoint, number int64) (bool, error) {
	return o.graph.(graphrepo.Checkpointer).BeginCheckpoint(ctx, last, number)
}

// FinishCheckpoint is that of graphrepo.Checkpointer.
func (o *Outbox) FinishCheckpoint(ctx context.Context, indexID string, number int64) error {
	return o.graph.(graphrepo.Checkpointer).FinishCheckpoint(ctx, indexID, number)
}
