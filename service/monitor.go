package service

import (
	"context"
	"errors"
	"time"

	"github.com/stemma-memory/stemma/api"
)

// Monitor reports on the service itself.
type Monitor struct {
	ledger       *ledger
	keeper       *keeper
	model        *model
	embedderKind string
}

// Readiness is down while the service starts or the record can't be reached,
// and degraded while anything else is missing.
func (m *Monitor) Readiness(ctx context.Context) api.Readiness {
	r := api.Readiness{Status: "ok", Graph: m.ledger.store.Name(), Vectors: m.keeper.index.Name(), Embedder: m.embedderKind, Problems: []string{}}
	note := func(status, problem string) {
		if r.Problems = append(r.Problems, problem); r.Status != "down" {
			r.Status = status
		}
	}
	if !m.keeper.started.Load() {
		note("down", "the service is starting; its log says what it waits for")
		return r
	}
	if m.ledger.ping(ctx, 2*probeTimeout) != nil {
		note("down", "the graph store is not available")
	}
	if m.keeper.ping(ctx, 2*probeTimeout) != nil {
		note("degraded", "the vector store is not available, so search is not")
	} else if _, err := m.keeper.searchable(ctx); err != nil {
		note("degraded", "the search index is being built")
	}
	if m.model.wanted() && !m.model.up() {
		note("degraded", "the embedder is not available, so search runs on keywords")
	} else if m.model.behind.Load() {
		note("degraded", "some memories wait for their vectors, and are found by keywords only")
	}
	return r
}

// Backlog returns how much index work is pending, and the age of the change that is next in line.
func (m *Monitor) Backlog(ctx context.Context) (pending int, lag time.Duration, err error) {
	if m.ledger.recordID.Load() == nil {
		return 0, 0, errors.New("the graph store has not been reached yet")
	}
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	if pending, err = m.ledger.store.TotalPending(ctx); err != nil || pending == 0 {
		return pending, 0, err
	}
	// A namespace's clock follows the server's, in microseconds.
	since := time.Now().UnixMicro()
	marks, markErr := m.ledger.store.Marks(ctx, rebuildDue, parkedDue, 1)
	for _, mark := range marks {
		since = min(since, mark.Revision)
	}
	purges, purgeErr := m.ledger.store.Purges(ctx, parkedDue, 1)
	for _, purge := range purges {
		since = min(since, purge.Seq)
	}
	return pending, time.Since(time.UnixMicro(since)), errors.Join(markErr, purgeErr)
}

// WhileUp returns a context for a request, which ends if the graph store is
// found to be down. A store that hangs would otherwise hold it until its deadline.
func (m *Monitor) WhileUp(ctx context.Context) (context.Context, context.CancelFunc) {
	return m.ledger.outage.until(ctx)
}
