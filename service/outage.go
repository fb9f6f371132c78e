package service

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"
)

// outage remembers whether something is down, and logs each change once.
type outage struct {
	what string
	log  *slog.Logger
	down atomic.Bool
	// waiters holds the cancel functions of the work that the next outage ends.
	waiters sync.Map
}

func (o *outage) ongoing() bool { return o.down.Load() }

func (o *outage) note(err error) {
	switch was := o.down.Swap(err != nil); {
	case err != nil && !was:
		o.log.Warn(o.what+" is not available; still trying", "error", err)
		for cancel := range o.waiters.Range {
			(*cancel.(*context.CancelFunc))()
		}
	case err == nil && was:
		o.log.Info(o.what + " is available")
	}
}

// probe notes the outcome of a check, unless the caller gave up first.
func (o *outage) probe(ctx context.Context, timeout time.Duration, check func(context.Context) error) error {
	bounded, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	err := check(bounded)
	if ctx.Err() == nil {
		o.note(err)
	}
	return err
}

// until returns a context that ends when an outage begins.
func (o *outage) until(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	o.waiters.Store(&cancel, nil)
	return ctx, func() { o.waiters.Delete(&cancel); cancel() }
}
