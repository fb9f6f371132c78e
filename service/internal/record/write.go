package record

import (
	"context"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/outage"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/service/internal/jobs"
)

// Write runs a request's transaction, and returns the work that it leaves for the index. do may run twice.
func (s *Store) Write(ctx context.Context, namespace string, do func(*Tx) error) (IndexWork, error) {
	if err := s.Enter(ctx, namespace); err != nil {
		return IndexWork{}, err
	}
	return s.WriteInBackground(ctx, namespace, do)
}

func changeNothing(*Tx) error { return nil }

// WriteInBackground is Write without the wait for the service's start. Steps
// that an earlier request left are taken before do, and steps that do queues
// are taken after it, each in a transaction of its own.
func (s *Store) WriteInBackground(ctx context.Context, namespace string, do func(*Tx) error) (work IndexWork, err error) {
	unlock, err := s.locks.lock(ctx, namespace, LockWait)
	if err != nil {
		return work, err
	}
	defer unlock()

	for {
		tx, tookStep, err := s.stepOrRun(ctx, namespace, do)
		if err != nil {
			s.checkAfter(ctx, err)
			return work, err
		}
		work.add(tx.work)
		if !tookStep && !tx.queuedSteps {
			return work, nil
		}
		if !tookStep {
			do = changeNothing
		}
	}
}

func newLease() graphrepo.Lease {
	return graphrepo.Lease{Floor: time.Now().UnixMicro(), Count: leaseSize}
}

// stepOrRun commits one transaction: the namespace's next step if it has one, and else do.
func (s *Store) stepOrRun(ctx context.Context, namespace string, do func(*Tx) error) (tx *Tx, tookStep bool, err error) {
	err = s.graph.Write(ctx, namespace, newLease(), func(stored graphrepo.Tx, turn graphrepo.Turn) error {
		tx = newTx(stored, namespace, turn.First, s.now())
		tookStep = turn.Sweeping
		if tookStep {
			s.sweeping.Store(namespace, true)
			return tx.takeNextStep(ctx)
		}
		s.sweeping.Delete(namespace)
		if err := do(tx); err != nil {
			return err
		}
		if tx.queuedSteps {
			s.sweeping.Store(namespace, true)
		}
		return nil
	})
	return tx, tookStep, err
}

// checkAfter pings a store that has just failed, so that from this answer on
// no request is admitted during the outage, not even one that reads nothing.
func (s *Store) checkAfter(ctx context.Context, err error) {
	if problem.CodeOf(err) == problem.Unavailable {
		_ = s.Ping(ctx, outage.ProbeTimeout) // The tracker holds the result.
	}
}

// withLock queues for bookkeeping that takes the store's lock on the namespace by itself.
func (s *Store) withLock(ctx context.Context, namespace string, wait time.Duration, do func() error) error {
	unlock, err := s.locks.lock(ctx, namespace, wait)
	if err != nil {
		return err
	}
	defer unlock()
	return do()
}

func (s *Store) findSweeps(ctx context.Context) ([]string, error) {
	namespaces, err := s.graph.Sweeping(ctx)
	for _, namespace := range namespaces {
		s.sweeping.Store(namespace, true)
	}
	return namespaces, err
}

// FinishSweeps finishes the forgetting that a crash or an outage cut short.
func (s *Store) FinishSweeps(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, jobs.RoundTimeout)
	defer cancel()
	namespaces, _ := s.findSweeps(ctx) // Watch logs an outage.
	for _, namespace := range namespaces {
		if s.locks.Held(namespace) {
			continue // Whoever has the lock takes the steps.
		}
		if _, err := s.WriteInBackground(ctx, namespace, changeNothing); err != nil && ctx.Err() == nil {
			s.log.Warn("an unfinished sweep will be tried again", "error", err)
		}
	}
}
