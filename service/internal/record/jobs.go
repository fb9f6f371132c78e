package record

import (
	"context"
	"errors"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/outage"
)

// NextJob is that of graphrepo.JobQueue. The job is not leased until a transaction has moved its Due.
func (s *Store) NextJob(ctx context.Context, afterNamespace string, by time.Time) (*graphrepo.Job, error) {
	return s.graph.NextJob(ctx, afterNamespace, by)
}

// CountJobs counts those of all namespaces.
func (s *Store) CountJobs(ctx context.Context) (graphrepo.JobCounts, error) {
	if s.ID() == "" {
		return graphrepo.JobCounts{}, errors.New("the graph store has not been reached yet")
	}
	ctx, cancel := context.WithTimeout(ctx, outage.CheckTimeout)
	defer cancel()
	return s.graph.CountJobs(ctx)
}
