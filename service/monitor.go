package service

import (
	"context"
	"errors"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/outage"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/service/internal/forget"
	"github.com/stemma-memory/stemma/service/internal/index"
	"github.com/stemma-memory/stemma/service/internal/record"
)

// readinessTimeout bounds each of the checks behind /readyz.
const readinessTimeout = 2 * outage.ProbeTimeout

// Monitor reports on the service itself.
type Monitor struct {
	store        *record.Store
	outbox       *record.Outbox
	index        *index.Reconciler
	journal      *forget.Journal
	embedderKind string
}

// Readiness is down while the service starts or migrates or the record can't be reached,
// and degraded while anything else is missing.
func (m *Monitor) Readiness(ctx context.Context) api.Readiness {
	r := api.Readiness{Status: "ok", Graph: m.store.Name(), Vectors: m.index.Name(), Embedder: m.embedderKind, Problems: []string{}}
	if err := m.store.Migrating(); err != nil {
		r.Status = "down"
		r.Problems = append(r.Problems, err.Error())
		return r
	}
	if !m.index.Started() {
		r.Status = "down"
		r.Problems = append(r.Problems, "the service is starting; its log says what it waits for")
		return r
	}
	err := m.store.Ping(ctx, readinessTimeout)
	recordIsDown := err != nil
	if refusal, ok := errors.AsType[*problem.Error](err); ok && errors.Is(err, graphrepo.ErrUnusable) {
		r.Problems = append(r.Problems, refusal.Detail)
	} else if recordIsDown {
		r.Problems = append(r.Problems, "the graph store is not available")
	}
	r.Problems = append(r.Problems, m.index.Problems(ctx, readinessTimeout)...)
	if err := m.journal.Trouble(); err != nil {
		r.Problems = append(r.Problems, "the journal's file can't be used, so forgetting and importing are refused; the log has the cause")
	}
	if !recordIsDown && !m.journal.IsApplied() {
		r.Problems = append(r.Problems, "the journal has yet to be applied")
	}
	if recordIsDown || !m.journal.IsApplied() {
		r.Status = "down"
	} else if len(r.Problems) > 0 {
		r.Status = "degraded"
	}
	return r
}

// Backlog returns how much index work is pending, and the age of the change that is next in line.
func (m *Monitor) Backlog(ctx context.Context) (pending int, lag time.Duration, err error) {
	return m.outbox.Backlog(ctx)
}

// Jobs returns how many turns the language model has yet to read, and how many it has given up.
func (m *Monitor) Jobs(ctx context.Context) (pending, failed int, err error) {
	counts, err := m.store.CountJobs(ctx)
	return counts.Pending, counts.Failed, err
}

// WhileUp returns a context for a request, which ends if the graph store is
// found to be down. A store that hangs would otherwise hold it until its deadline.
func (m *Monitor) WhileUp(ctx context.Context) (context.Context, context.CancelFunc) {
	return m.store.WhileUp(ctx)
}
