// Package record owns the graph store, which holds the only true copy of
// everything. It makes a namespace's writers take turns, keeps everyone out of
// a namespace that is half swept, and notes in the outbox what the index lacks.
//
// No other package holds a graphrepo.Store: they get a reader or a transaction
// for one namespace from here. This package calls no index and no model.
package record

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/migrate"
	"github.com/stemma-memory/stemma/internal/outage"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
)

// StartWait is how long a request waits for a service that is starting.
const StartWait = 30 * time.Second

// Store is the way to the record.
type Store struct {
	graph graphrepo.Store
	now   func() time.Time
	log   *slog.Logger
	locks namespaceLocks
	// sweeping holds the namespaces that are known to have steps left.
	sweeping sync.Map

	// holding closes when requests need no longer wait for the start.
	holding     chan struct{}
	stopHolding func()
	// id is nil until the store has been prepared.
	id atomic.Pointer[string]
	// migration is nil unless one has begun and not ended.
	migration atomic.Pointer[migrate.Progress]
	outage    *outage.Tracker
	outages   atomic.Int64
	// guard is nil for none.
	guard func(context.Context) error
}

// New returns a store that answers once Prepare has succeeded.
func New(graph graphrepo.Store, now func() time.Time, log *slog.Logger) *Store {
	s := &Store{graph: graph, now: now, log: log, holding: make(chan struct{}), outage: outage.NewTracker("the graph store", log)}
	s.stopHolding = sync.OnceFunc(func() { close(s.holding) })
	return s
}

// Name is the kind of store, as /readyz shows it.
func (s *Store) Name() string { return s.graph.Name() }

// Now is the time that memories age by.
func (s *Store) Now() time.Time { return s.now() }

// ID stays with the data, so that an index can tell which record it was built from. It is "" before Prepare.
func (s *Store) ID() string {
	if id := s.id.Load(); id != nil {
		return *id
	}
	return ""
}

// StopHolding lets the requests go on that wait for the start. It is called
// when the service has started, or has found a store down.
func (s *Store) StopHolding() { s.stopHolding() }

// Admit holds a request while the service starts, and refuses it promptly while the store is down.
func (s *Store) Admit(ctx context.Context) error {
	select {
	case <-s.holding:
	case <-ctx.Done():
	case <-time.After(StartWait):
	}
	if err := s.Migrating(); err != nil {
		return err
	}
	if s.id.Load() == nil {
		return problem.Down("the service is waiting for its graph store; try again shortly", nil)
	}
	if s.outage.Ongoing() {
		if err := s.Ping(ctx, outage.ProbeTimeout); err != nil {
			return err
		}
	}
	if s.guard != nil {
		return s.guard(ctx)
	}
	return nil
}

// Enter is Admit for a request that names a namespace.
func (s *Store) Enter(ctx context.Context, namespace string) error {
	if err := text.CheckID("namespace", namespace); err != nil {
		return err
	}
	return s.Admit(ctx)
}

// Ping checks that the store answers, and notes an outage if it does not.
func (s *Store) Ping(ctx context.Context, timeout time.Duration) error {
	err := s.outage.Probe(ctx, timeout, s.graph.Ping)
	if err != nil && ctx.Err() == nil {
		s.outages.Add(1)
	}
	return err
}

// Watch lets requests fail promptly when the store hangs instead of refusing, and notices if it has been replaced.
func (s *Store) Watch(ctx context.Context) {
	if s.Ping(ctx, outage.CheckTimeout) == nil { // The tracker holds a failure.
		s.prepareIfReplaced(ctx)
	}
}

// Down reports whether the last check of the store failed.
func (s *Store) Down() bool { return s.outage.Ongoing() }

// WhileUp returns a context that ends if the store is found to be down.
func (s *Store) WhileUp(ctx context.Context) (context.Context, context.CancelFunc) {
	return s.outage.Until(ctx)
}

// Read returns a reader for a request. It first finishes any sweep of the namespace.
func (s *Store) Read(ctx context.Context, namespace string) (graphrepo.Reader, error) {
	if err := s.Enter(ctx, namespace); err != nil {
		return nil, err
	}
	if _, sweeping := s.sweeping.Load(namespace); sweeping {
		if _, err := s.WriteInBackground(ctx, namespace, changeNothing); err != nil {
			return nil, err
		}
	}
	return s.graph.Read(namespace), nil
}

// ReadAfterForgetting is Read for what will be cached. It also returns the Seq of the
// namespace's last receipt, whose sweep is done even if another replica has only just begun it.
func (s *Store) ReadAfterForgetting(ctx context.Context, namespace string) (r graphrepo.Reader, lastReceipt int64, err error) {
	if err := s.Enter(ctx, namespace); err != nil {
		return nil, 0, err
	}
	if lastReceipt, err = s.Committed(namespace).LastReceipt(ctx); err != nil {
		return nil, 0, err
	}
	if _, err := s.findSweeps(ctx); err != nil {
		return nil, 0, err
	}
	r, err = s.Read(ctx, namespace)
	return r, lastReceipt, err
}

// Committed returns a reader that waits for nothing, and so may see a namespace
// half swept. It is for upkeep: no memory that it returns may go into a reply.
func (s *Store) Committed(namespace string) graphrepo.Reader { return s.graph.Read(namespace) }

// Namespaces lists those that hold anything but receipts, in order.
func (s *Store) Namespaces(ctx context.Context, after string, limit int) ([]string, error) {
	return s.graph.Namespaces(ctx, after, limit)
}

// EachNamespace calls do for every namespace that holds anything.
func (s *Store) EachNamespace(ctx context.Context, do func(namespace string) error) error {
	for after := ""; ; {
		names, err := s.Namespaces(ctx, after, text.MaxItems)
		if err != nil || len(names) == 0 {
			return err
		}
		for _, name := range names {
			if err := do(name); err != nil {
				return err
			}
			after = name
		}
	}
}
