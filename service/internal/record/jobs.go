package record

import (
	"context"
	"errors"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/outage"
	"github.com/stemma-memory/stemma/memory"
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

// goneTurns returns those that the supports of some records rest on, and that have left not even a trail.
func (tx *Tx) goneTurns(ctx context.Context, records []*memory.Record) (map[int64]bool, error) {
	var turns []int64
	for _, r := range records {
		turns = append(turns, r.SupportingTurns()...)
	}
	if len(turns) == 0 {
		return nil, nil
	}
	gone := lists.Set(turns)
	left, err := tx.Outlines(ctx, lists.Distinct(turns))
	for _, o := range left {
		delete(gone, o.Serial)
	}
	return gone, err
}
