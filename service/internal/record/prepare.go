package record

import (
	"context"
	"errors"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/migrate"
	"github.com/stemma-memory/stemma/internal/outage"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/service/internal/jobs"
)

// Prepare waits for the graph store, and migrates it. It fails only if the store can't be used at all.
func (s *Store) Prepare(ctx context.Context) error {
	for {
		err := s.prepare(ctx)
		if errors.Is(err, graphrepo.ErrUnusable) {
			return err
		}
		if ctx.Err() != nil {
			return nil
		}
		s.outage.Note(err)
		if err == nil {
			return nil
		}
		s.StopHolding()
		jobs.Sleep(ctx, jobs.PollInterval)
	}
}

// prepare learns which namespaces are half swept before any request can read one.
func (s *Store) prepare(ctx context.Context) error {
	log := migrate.Log(s.log, s.Name())
	id, err := s.graph.Prepare(migrate.WithReporter(ctx, func(p migrate.Progress) {
		s.migration.Store(&p)
		log(p)
	}))
	if err != nil {
		return err
	}
	if _, err := s.findSweeps(ctx); err != nil {
		return err
	}
	s.id.Store(&id)
	s.migration.Store(nil)
	return nil
}

// Migrating returns a refusal that says how far a migration has come, or nil if there is none.
func (s *Store) Migrating() error {
	if p := s.migration.Load(); p != nil {
		return problem.Down("the graph store is being migrated: "+p.String()+"; try again when that is done", nil)
	}
	return nil
}

// prepareIfReplaced takes up a store that has been emptied, or restored from a
// copy of another record or of an older format, while the service ran.
func (s *Store) prepareIfReplaced(ctx context.Context) {
	_, err := s.checkpoint(ctx)
	finishedElsewhere := err == nil && s.Migrating() != nil
	if !errors.Is(err, graphrepo.ErrUnprepared) && !finishedElsewhere {
		return
	}
	defer s.outages.Add(1)
	s.log.Warn("the graph store has been replaced; preparing it again")
	if err := s.prepare(ctx); err != nil && ctx.Err() == nil {
		s.log.Warn("the graph store could not be prepared; still trying", "error", err)
	}
}

// checkpoint fails with graphrepo.ErrUnprepared unless the store is the one that was prepared.
func (s *Store) checkpoint(ctx context.Context) (graphrepo.Checkpoint, error) {
	ctx, cancel := context.WithTimeout(ctx, outage.CheckTimeout)
	defer cancel()
	store, ok := s.graph.(graphrepo.Checkpointer)
	if !ok {
		id, err := s.graph.IndexID(ctx)
		return graphrepo.Checkpoint{RecordID: s.ID(), IndexID: id}, err
	}
	c, err := store.Checkpoint(ctx)
	if err == nil && c.RecordID != s.ID() {
		err = graphrepo.ErrUnprepared
	}
	return c, err
}
