package record

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stemma-memory/stemma/internal/outage"
	"github.com/stemma-memory/stemma/internal/panics"
	"github.com/stemma-memory/stemma/service/internal/jobs"
)

// accessInterval leaves most of the promised two seconds for the write.
const accessInterval = 500 * time.Millisecond

// Accesses collects what searches returned, and records it off their path.
type Accesses struct {
	store   *Store
	mu      sync.Mutex
	pending map[string]map[int64]time.Time
}

// NewAccesses returns a collector that Run empties.
func NewAccesses(s *Store) *Accesses { return &Accesses{store: s} }

// Note takes an access.
func (a *Accesses) Note(namespace string, serial int64, at time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.pending == nil {
		a.pending = map[string]map[int64]time.Time{}
	}
	if a.pending[namespace] == nil {
		a.pending[namespace] = map[int64]time.Time{}
	}
	if at.After(a.pending[namespace][serial]) {
		a.pending[namespace][serial] = at
	}
}

// Run records accesses until ctx ends, and once more after that.
func (a *Accesses) Run(ctx context.Context) error {
	for jobs.Sleep(ctx, accessInterval) {
		a.flush(ctx)
	}
	a.flush(context.WithoutCancel(ctx))
	return nil
}

func (a *Accesses) flush(ctx context.Context) {
	a.mu.Lock()
	batch := a.pending
	a.pending = nil
	a.mu.Unlock()

	ctx, cancel := context.WithTimeout(ctx, outage.CheckTimeout)
	defer cancel()
	var group errgroup.Group
	group.SetLimit(4)
	for namespace, times := range batch {
		group.Go(panics.Guard(func() error {
			if a.store.touch(ctx, namespace, times) != nil {
				for serial, at := range times {
					a.Note(namespace, serial, at)
				}
			}
			return nil
		}))
	}
	if err := group.Wait(); err != nil { // It is a panic. What merely failed has been put back.
		a.store.log.Error("some accesses were not recorded", "error", err)
	}
}

func (s *Store) touch(ctx context.Context, namespace string, times map[int64]time.Time) error {
	return s.withLock(ctx, namespace, BriefLockWait, func() error { return s.graph.Touch(ctx, namespace, times) })
}
