package converse

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/stemma-memory/stemma/extractor"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/outage"
	"github.com/stemma-memory/stemma/internal/panics"
	"github.com/stemma-memory/stemma/service/internal/jobs"
	"github.com/stemma-memory/stemma/service/internal/record"
)

const (
	// lease is how long a job stays with a replica that has stopped renewing it.
	lease = 15 * time.Second
	// A job is given up after mostBadReplies attempts if the last reply was unusable, and after mostAttempts in any case.
	mostBadReplies, mostAttempts = 3, 20
)

// retries come to about two hours.
var retries = jobs.Backoff{First: time.Second, Last: 10 * time.Minute}

// errLeaseLost means that the job is done, forgotten or with another worker.
var errLeaseLost = errors.New("the job is no longer this worker's")

func (c *Conversations) wake() {
	select {
	case c.queued <- struct{}{}:
	default:
	}
}

// RunJobs has the model read turns until ctx ends. It takes one job from each namespace in rotation.
func (c *Conversations) RunJobs(ctx context.Context) error {
	if c.config.Model == nil {
		return nil
	}
	after := ""
	jobs.Pool(ctx, c.config.Workers, c.queued, c.config.Log, func() func() {
		job, err := c.config.Store.NextJob(ctx, after, time.Now())
		if job == nil && err == nil && after != "" {
			job, err = c.config.Store.NextJob(ctx, "", time.Now())
		}
		if job == nil || err != nil {
			return nil // The record's watcher logs an outage.
		}
		after = job.Namespace
		// A namespace that is busy must not hold up the others.
		brief, cancel := context.WithTimeout(ctx, 3*record.BriefLockWait)
		defer cancel()
		leased, err := c.take(brief, *job)
		if err != nil && !errors.Is(err, errLeaseLost) {
			return nil
		}
		return func() {
			if err == nil {
				c.work(ctx, leased)
			}
		}
	})
	return nil
}

// take leases a job that is still as it was seen.
func (c *Conversations) take(ctx context.Context, seen graphrepo.Job) (leased graphrepo.Job, err error) {
	err = c.update(ctx, seen, func(j *graphrepo.Job) error {
		if !j.Due.Equal(seen.Due) {
			return errLeaseLost
		}
		j.Due, j.Attempts = time.Now().Add(lease), j.Attempts+1
		leased = *j
		return nil
	})
	return leased, err
}

// held returns a job as it is stored, unless it has gone or another attempt has begun.
func held(ctx context.Context, tx *record.Tx, job graphrepo.Job) (graphrepo.Job, error) {
	stored, err := tx.Jobs(ctx, graphrepo.JobSelector{Turns: []int64{job.Turn}})
	if len(stored) == 0 || stored[0].Attempts != job.Attempts {
		return job, cmp.Or(err, errLeaseLost)
	}
	return stored[0], nil
}

func (c *Conversations) update(ctx context.Context, job graphrepo.Job, change func(*graphrepo.Job) error) error {
	_, err := c.config.Store.WriteInBackground(ctx, job.Namespace, func(tx *record.Tx) error {
		stored, err := held(ctx, tx, job)
		if err == nil {
			err = change(&stored)
		}
		if err != nil {
			return err
		}
		return tx.PutJobs(ctx, []graphrepo.Job{stored})
	})
	return err
}

// work makes one attempt at a job, and schedules the next if it fails.
func (c *Conversations) work(ctx context.Context, job graphrepo.Job) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stopRenewing := jobs.Meanwhile(ctx, lease/3, func(ctx context.Context) {
		err := c.update(ctx, job, func(j *graphrepo.Job) error { j.Due = time.Now().Add(lease); return nil })
		if errors.Is(err, errLeaseLost) {
			cancel()
		}
	})
	failure := panics.Catch(func() error { return c.extract(ctx, job) })
	stopRenewing()
	if failure == nil || errors.Is(failure, errLeaseLost) {
		return
	}
	interrupted := ctx.Err() != nil
	if !interrupted {
		c.config.Log.Warn("the language model has not read a turn", "namespace", job.Namespace, "serial", job.Turn, "attempts", job.Attempts, "error", failure)
	}
	ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), outage.CheckTimeout)
	defer stop()
	_ = c.update(ctx, job, func(j *graphrepo.Job) error { // If this fails, the lease runs out.
		switch {
		case interrupted:
			j.Due = time.Now()
		case j.Attempts >= mostAttempts || j.Attempts >= mostBadReplies && errors.Is(failure, extractor.ErrBadReply):
			j.Due, j.Failure = time.Time{}, causeOf(failure)
		default:
			j.Due, j.Failure = retries.After(j.Attempts-1), causeOf(failure)
		}
		return nil
	})
}

// modelError is one of the model's, which quotes no text.
type modelError struct{ error }

func (e modelError) Unwrap() error { return e.error }

// causeOf returns what a job may keep, and its tenant read, of a failure.
func causeOf(failure error) string {
	if e, ok := errors.AsType[modelError](failure); ok {
		return e.Error()
	}
	return "the facts could not be stored; the service's log has the cause"
}
