package service

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// accessInterval leaves most of the promised two seconds for the write.
const accessInterval = 500 * time.Millisecond

// accesses collects what searches returned, and records it off their path.
type accesses struct {
	ledger  *ledger
	mu      sync.Mutex
	pending map[string]map[int64]time.Time
}

func (a *accesses) note(namespace string, serial int64, at time.Time) {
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

// run records accesses until ctx ends, and once more after that.
func (a *accesses) run(ctx context.Context) {
	repeat(ctx, accessInterval, a.flush)
	a.flush(context.WithoutCancel(ctx))
}

func (a *accesses) flush(ctx context.Context) {
	a.mu.Lock()
	batch := a.pending
	a.pending = nil
	a.mu.Unlock()

	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	var group errgroup.Group
	group.SetLimit(4)
	for namespace, times := range batch {
		group.Go(func() error {
			if a.ledger.inTurn(ctx, namespace, briefTurnWait, func() error { return a.ledger.store.Touch(ctx, namespace, times) }) != nil {
				for serial, at := range times {
					a.note(namespace, serial, at)
				}
			}
			return nil
		})
	}
	_ = group.Wait() // What failed has been put back.
}
