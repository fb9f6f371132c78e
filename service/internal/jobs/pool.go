package jobs

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
	"golang.org/x/sync/semaphore"
)

// Pool runs up to workers tasks at once until ctx ends, and then waits for them. It calls next, from one
// goroutine, whenever a worker is free. If that returns nil, it waits for a signal or for PollInterval.
func Pool(ctx context.Context, workers int, signal <-chan struct{}, log *slog.Logger, next func() (task func())) {
	var running sync.WaitGroup
	defer running.Wait()
	free := semaphore.NewWeighted(int64(workers))
	for free.Acquire(ctx, 1) == nil {
		if task := next(); task != nil {
			running.Go(func() {
				defer free.Release(1)
				panicked(log, "a task of a pool", task)
			})
			continue
		}
		free.Release(1)
		select {
		case <-ctx.Done():
		case <-signal:
		case <-time.After(PollInterval):
		}
	}
}

// Meanwhile runs a round after each interval until stop is called, which waits for the one that is under way.
func Meanwhile(ctx context.Context, interval time.Duration, round func(context.Context)) (stop func()) {
	waiting, cancel := context.WithCancel(ctx)
	ended := Start(func() (struct{}, error) {
		for Sleep(waiting, interval) {
			round(ctx)
		}
		return struct{}{}, nil
	})
	return func() {
		cancel()
		_, _ = ended() // A round that panics only ends the rounds.
	}
}

// Backoff doubles the pause with each attempt, from First to Last, with a third of jitter to keep replicas apart.
type Backoff struct{ First, Last time.Duration }

// After returns when to try again, after some earlier failures.
func (b Backoff) After(failures int) time.Time {
	pauses := backoff.ExponentialBackOff{InitialInterval: b.First, MaxInterval: b.Last, Multiplier: 2, RandomizationFactor: 1.0 / 3}
	for range min(failures, 16) {
		pauses.NextBackOff()
	}
	return time.Now().Add(pauses.NextBackOff())
}
