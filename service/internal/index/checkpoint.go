package index

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/outage"
	"github.com/stemma-memory/stemma/service/internal/jobs"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/vectorrepo"
)

const (
	// A checkpoint costs three small writes. So one follows each change to the
	// index at once, until a burst is spent, and then changes share one.
	checkpointBurst    = 32
	checkpointInterval = 250 * time.Millisecond
	// checkpointWait is how long a request waits for one that follows at once.
	checkpointWait = 25 * time.Millisecond
)

var errRaced = errors.New("the stores changed during a checkpoint")

// checkpointer moves a number on in both stores after the index has changed, so
// that a store which is put back from a copy no longer agrees with the other.
//
// The record notes the number as begun, then the index gets it, then the record
// notes it as finished. Wherever a crash or another replica comes in between,
// the index's number lies from the finished one to the begun one.
type checkpointer struct {
	// vectors is nil if either store keeps no checkpoint.
	vectors vectorrepo.Checkpointer
	outbox  *record.Outbox
	log     *slog.Logger
	limiter *rate.Limiter

	mu sync.Mutex
	// queue holds the checkpoint that has yet to start, and latest is the last one
	// that was asked for. Each is a channel that closes when it has been tried.
	queue  chan chan struct{}
	latest chan struct{}
}

func newCheckpointer(c Config) *checkpointer {
	k := &checkpointer{
		outbox: c.Outbox, log: c.Log, queue: make(chan chan struct{}, 1),
		limiter: rate.NewLimiter(rate.Every(checkpointInterval), checkpointBurst),
	}
	if c.Outbox.KeepsCheckpoints() {
		k.vectors, _ = c.Vectors.(vectorrepo.Checkpointer)
	}
	return k
}

// changed asks for a checkpoint. It is called after each write to the index.
func (k *checkpointer) changed() {
	if k.vectors == nil {
		return
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	tried := make(chan struct{})
	select {
	case k.queue <- tried:
		k.latest = tried
	default: // The one that is queued covers this change too.
	}
}

// await lets a request's answer follow its checkpoint, if that costs little.
func (k *checkpointer) await() {
	k.mu.Lock()
	latest := k.latest
	k.mu.Unlock()
	if latest == nil || k.limiter.Tokens() < 1 {
		return
	}
	select {
	case <-latest:
	case <-time.After(checkpointWait):
	}
}

// run takes checkpoints with the index that is in use until ctx ends, and then the last one that is due.
func (k *checkpointer) run(ctx context.Context, inUse func() *vectorrepo.Spec) {
	k.changed() // The last process may have ended before its checkpoint.
	for k.limiter.Wait(ctx) == nil {
		select {
		case tried := <-k.queue:
			err := k.take(ctx, inUse())
			close(tried)
			if err != nil {
				k.changed()
			}
			if err != nil && !errors.Is(err, errRaced) {
				k.log.Debug("a checkpoint will be tried again", "error", err)
				jobs.Sleep(ctx, checkpointInterval)
			}
		case <-ctx.Done():
		}
	}
	if len(k.queue) > 0 {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), outage.ProbeTimeout)
		defer cancel()
		_ = k.take(ctx, inUse()) // The next start takes it.
	}
}

// take moves the number on only from where the stores agree, so that it never hides a restore.
func (k *checkpointer) take(ctx context.Context, spec *vectorrepo.Spec) error {
	if spec == nil {
		return errRebuilding
	}
	ctx, cancel := context.WithTimeout(ctx, outage.CheckTimeout)
	defer cancel()
	last, held, err := k.read(ctx)
	if err != nil {
		return err
	}
	if last.IndexID != spec.ID || held < last.Finished {
		return errRebuilding
	}
	if held > last.Begun {
		return errRaced
	}
	// Counting would let two histories of one record reach the same number.
	number := max(last.Begun+1, time.Now().UnixMicro())
	if begun, err := k.outbox.BeginCheckpoint(ctx, last, number); err != nil {
		return err
	} else if !begun {
		return errRaced
	}
	if err := k.vectors.AdvanceCheckpoint(ctx, held, number); err != nil {
		return err
	}
	if held, err = k.vectors.Checkpoint(ctx); err != nil {
		return err
	} else if held < number {
		return errRaced
	}
	return k.outbox.FinishCheckpoint(ctx, spec.ID, number)
}

// read returns the record's checkpoint, and then the number that the index holds.
func (k *checkpointer) read(ctx context.Context) (last graphrepo.Checkpoint, held int64, err error) {
	if last, err = k.outbox.Checkpoint(ctx); err != nil || k.vectors == nil {
		return last, last.Finished, err
	}
	err = call(ctx, func(ctx context.Context) (err error) {
		held, err = k.vectors.Checkpoint(ctx)
		return err
	})
	return last, held, err
}

// mismatch is why an index can't be trusted to match the record, in the words of the log.
type mismatch string

const (
	noMismatch  mismatch = ""
	otherIndex  mismatch = "the record has been used with another index since"
	olderIndex  mismatch = "the index is older than the record, as after a restore"
	olderRecord mismatch = "the record is older than the index, as after a restore"
)

// compare tells whether the index with an id has kept up with the record, and the record with it.
func (k *checkpointer) compare(ctx context.Context, indexID string) (mismatch, error) {
	last, held, err := k.read(ctx)
	if err == nil && held > last.Begun {
		// A checkpoint may have been taken between the two reads.
		var again graphrepo.Checkpoint
		if again, err = k.outbox.Checkpoint(ctx); err == nil && held > again.Begun {
			return olderRecord, nil
		}
	}
	switch {
	case err != nil:
		return noMismatch, err
	case last.IndexID != indexID:
		return otherIndex, nil
	case held < last.Finished:
		return olderIndex, nil
	}
	return noMismatch, nil
}
