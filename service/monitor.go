package service

import (
	"context"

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
