package graphrepo

import "context"

// Checkpoint is what the record knows of the index. The number that the index
// holds lies from Finished to Begun, unless one of the two has been restored.
type Checkpoint struct {
	// RecordID is what Prepare returns, and IndexID what Store.IndexID does.
	RecordID, IndexID string
	// Begun is stored before the index gets a number, and Finished after.
	// Store.SetIndexID puts Finished back to 0.
	Begun, Finished int64
}

// Checkpointer is a Store that keeps a Checkpoint. With any other, a restored store goes unnoticed.
type Checkpointer interface {
	// Checkpoint fails with ErrUnprepared if the store has been emptied or has an older format.
	Checkpoint(ctx context.Context) (Checkpoint, error)
	// BeginCheckpoint sets Begun to a number, and reports true, if Begun and IndexID are still those of last.
	BeginCheckpoint(ctx context.Context, last Checkpoint, number int64) (bool, error)
	// FinishCheckpoint raises Finished to a number, if that has been begun and the index is still the same.
	FinishCheckpoint(ctx context.Context, indexID string, number int64) error
}
