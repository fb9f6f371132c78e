// Package jobs runs work beside the requests. It runs what it is handed, and
// touches no store. service/background.go lists the jobs.
package jobs

import (
	"context"
	"log/slog"
	"time"

	"github.com/cenkalti/backoff/v5"
	"golang.org/x/sync/errgroup"

	"github.com/stemma-memory/stemma/internal/panics"
)

const (
	// PollInterval is how often a job looks for work, or for an outage.
	PollInterval = 500 * time.Millisecond
	// RoundTimeout bounds one round of a job, in case a store hangs.
	RoundTimeout = 5 * time.Minute
	// longestPause is that between the starts of a job that keeps panicking.
	longestPause = time.Minute
)

// Runner runs jobs until its context ends or one of them fails.
type Runner struct {
	ctx   context.Context
	group *errgroup.Group
	log   *slog.Logger
}

// NewRunner returns a runner without jobs.
func NewRunner(ctx context.Context, log *slog.Logger) *Runner {
	group, ctx := errgroup.WithContext(ctx)
	return &Runner{ctx: ctx, group: group, log: log}
}

// Go starts a job. If it returns an error, all jobs end. If it panics, it starts again after a pause.
func (r *Runner) Go(name string, job func(context.Context) error) {
	r.group.Go(func() (err error) {
		pauses := backoff.ExponentialBackOff{InitialInterval: PollInterval, Multiplier: 2, MaxInterval: longestPause}
		for panicked(r.log, name, func() { err = job(r.ctx) }) {
			if !Sleep(r.ctx, pauses.NextBackOff()) {
				return nil
			}
		}
		return err
	})
}

// panicked runs a job's work, and logs it if it panics.
func panicked(log *slog.Logger, name string, work func()) bool {
	err := panics.Catch(func() error {
		work()
		return nil
	})
	if err != nil {
		log.Error("a background job panicked, and will run again", "job", name, "error", err)
	}
	return err != nil
}

// Every starts a job that runs a round after each pause of an interval.
func (r *Runner) Every(name string, interval time.Duration, round func(context.Context)) {
	r.Go(name, func(ctx context.Context) error {
		for Sleep(ctx, interval) {
			panicked(r.log, name, func() { round(ctx) })
		}
		return nil
	})
}

// Wait returns when all jobs have ended, with the first error.
func (r *Runner) Wait() error { return r.group.Wait() }

// Sleep waits, and reports whether ctx is still alive.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}

// Start begins a part of a request's work, and returns a function that waits
// for its result. A panic in the work is that result's error.
func Start[T any](work func() (T, error)) (wait func() (T, error)) {
	var result T
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		err = panics.Catch(func() (err error) {
			result, err = work()
			return err
		})
	}()
	return func() (T, error) {
		<-done
		return result, err
	}
}
