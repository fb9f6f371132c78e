package service

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
)

const (
	// startWait is how long a request waits for a service that is starting.
	startWait = 30 * time.Second
	// probeTimeout is how long a request waits to learn that a failed store still fails.
	probeTimeout = time.Second
	// leaseSize covers a batch, whose items take one clock reading each.
	leaseSize = 2 * text.MaxItems
)

// ledger is the only way to the record. It makes a namespace's writers take
// turns, and keeps everyone out of a namespace that is half swept.
type ledger struct {
	store graphrepo.Store
	now   func() time.Time
	turns turns
	// sweeping holds the namespaces that are known to have steps left.
	sweeping sync.Map

	// settled closes when the service has started, or has found a store down.
	settled chan struct{}
	settle  func()
	// recordID is nil until the store has been prepared.
	recordID atomic.Pointer[string]
	outage   outage
}

func newLedger(store graphrepo.Store, now func() time.Time, log *slog.Logger) *ledger {
	l := &ledger{store: store, now: now, settled: make(chan struct{}), outage: outage{what: "the graph store", log: log}}
	l.settle = sync.OnceFunc(func() { close(l.settled) })
	return l
}

// admit holds a request while the service starts, and refuses it promptly while the store is down.
func (l *ledger) admit(ctx context.Context) error {
	select {
	case <-l.settled:
	default:
		select {
		case <-l.settled:
		case <-ctx.Done():
		case <-time.After(startWait):
		}
	}
	if l.recordID.Load() == nil {
		return problem.Down("the service is waiting for its graph store; try again shortly", nil)
	}
	if l.outage.ongoing() {
		return l.ping(ctx, probeTimeout)
	}
	return nil
}

func (l *ledger) ping(ctx context.Context, timeout time.Duration) error {
	return l.outage.probe(ctx, timeout, l.store.Ping)
}

// suspect checks on a store that has just failed, so that from this answer on
// no request is admitted during the outage, not even one that reads nothing.
func (l *ledger) suspect(ctx context.Context, err error) {
	if e, ok := errors.AsType[*problem.Error](err); ok && e.Code == problem.Unavailable {
		_ = l.ping(ctx, probeTimeout) // The outage holds the result.
	}
}

func (l *ledger) enter(ctx context.Context, namespace string) error {
	if err := text.CheckID("namespace", namespace); err != nil {
		return err
	}
	return l.admit(ctx)
}

// read returns a reader for a request.
func (l *ledger) read(ctx context.Context, namespace string) (graphrepo.Reader, error) {
	if err := l.enter(ctx, namespace); err != nil {
		return nil, err
	}
	if _, sweeping := l.sweeping.Load(namespace); sweeping {
		if _, err := l.transact(ctx, namespace, nothing); err != nil {
			return nil, err
		}
	}
	return l.store.Read(namespace), nil
}

// write runs a request's transaction.
func (l *ledger) write(ctx context.Context, namespace string, do func(*change) error) (debts, error) {
	if err := l.enter(ctx, namespace); err != nil {
		return debts{}, err
	}
	return l.transact(ctx, namespace, do)
}

func nothing(*change) error { return nil }

// transact runs do in a transaction. Steps that an earlier request left are
// taken before it, and steps that do stores are taken after it, each in a
// transaction of its own. It returns what they all owe the index.
func (l *ledger) transact(ctx context.Context, namespace string, do func(*change) error) (owed debts, err error) {
	release, err := l.turns.take(ctx, namespace, turnWait)
	if err != nil {
		return owed, err
	}
	defer release()

	for {
		var c *change
		var swept bool
		lease := graphrepo.Lease{Floor: time.Now().UnixMicro(), Count: leaseSize}
		err := l.store.Write(ctx, namespace, lease, func(tx graphrepo.Tx, turn graphrepo.Turn) error {
			c, swept = newChange(tx, namespace, turn.First, l.now()), turn.Sweeping
			if swept {
				l.sweeping.Store(namespace, true)
				return c.takeStep(ctx)
			}
			l.sweeping.Delete(namespace)
			if err := do(c); err != nil {
				return err
			}
			if c.storedSteps {
				l.sweeping.Store(namespace, true)
			}
			return nil
		})
		if err != nil {
			l.suspect(ctx, err)
			return owed, err
		}
		owed.add(c.debts)
		if c.storedSteps {
			do = nothing
		} else if !swept {
			return owed, nil
		}
	}
}

// inTurn runs bookkeeping that takes the namespace's lock by itself.
func (l *ledger) inTurn(ctx context.Context, namespace string, wait time.Duration, do func() error) error {
	release, err := l.turns.take(ctx, namespace, wait)
	if err != nil {
		return err
	}
	defer release()
	return do()
}

// eachNamespace calls do for every namespace that holds anything.
func (l *ledger) eachNamespace(ctx context.Context, do func(namespace string) error) error {
	for after := ""; ; {
		names, err := l.store.Namespaces(ctx, after, text.MaxItems)
		if err != nil || len(names) == 0 {
			return err
		}
		for _, after = range names {
			if err := do(after); err != nil {
				return err
			}
		}
	}
}
