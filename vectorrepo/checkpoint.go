package vectorrepo

import "context"

// Checkpointer is an Index that keeps the number of its last checkpoint with
// the record. With any other, a restored store goes unnoticed.
type Checkpointer interface {
	// Checkpoint returns 0 if there has been none since Reset.
	Checkpoint(ctx context.Context) (int64, error)
	// AdvanceCheckpoint raises the number, unless it is below atLeast: that
	// index has been restored, and must go on showing it.
	AdvanceCheckpoint(ctx context.Context, atLeast, number int64) error
}
