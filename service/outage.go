package service

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"
)

// outage remembers whether something is down, and logs each change once.
type outage struct {
	what string
	log  *slog.Logger
	down atomic.Bool
}

func (o *outage) ongoing() bool { return o.down.Load() }

func (o *outage) note(err error) {
	switch was := o.down.Swap(err != nil); {
	case err != nil && !was:
		o.log.Warn(o.what+" is not available; still trying", "error", err)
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
