// Package outage tracks whether something that the service depends on is down.
package outage

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// ProbeTimeout is how long a request waits to learn that a failed store still fails.
	ProbeTimeout = time.Second
	// CheckTimeout is how long a background check waits before it calls something down.
	CheckTimeout = 5 * time.Second
)

// Tracker remembers whether one thing is down, and logs each change once.
type Tracker struct {
	what string
	log  *slog.Logger
	down atomic.Bool
	// waiters holds the cancel functions of the work that the next outage ends.
	waiters sync.Map
}

// NewTracker returns a tracker whose log lines start with what.
func NewTracker(what string, log *slog.Logger) *Tracker { return &Tracker{what: what, log: log} }

// Ongoing reports whether the last outcome was a failure.
func (t *Tracker) Ongoing() bool { return t.down.Load() }

// Note takes the outcome of a call.
func (t *Tracker) Note(err error) {
	wasDown := t.down.Swap(err != nil)
	switch {
	case err != nil && !wasDown:
		t.log.Warn(t.what+" is not available; still trying", "error", err)
		for cancel := range t.waiters.Range {
			(*cancel.(*context.CancelFunc))()
		}
	case err == nil && wasDown:
		t.log.Info(t.what + " is available")
	}
}

// Probe runs a check and notes its outcome, unless the caller gave up first.
func (t *Tracker) Probe(ctx context.Context, timeout time.Duration, check func(context.Context) error) error {
	bounded, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	err := check(bounded)
	if ctx.Err() == nil {
		t.Note(err)
	}
	return err
}

// Until returns a context that ends when an outage begins.
func (t *Tracker) Until(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	t.waiters.Store(&cancel, nil)
	return ctx, func() {
		t.waiters.Delete(&cancel)
		cancel()
	}
}
