package neo4j

import (
	"context"
	"errors"
	"fmt"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/problem"
)

var errNoNamespace = errors.New("neo4j: the namespace has no node")

// Write implements graphrepo.Store.
func (s *Store) Write(ctx context.Context, namespace string, lease graphrepo.Lease, do func(graphrepo.Tx, graphrepo.Turn) error) error {
	write := func(tx runner) error {
		in := scope{tx, namespace}
		turn, err := s.lock(ctx, in, lease)
		if err != nil {
			return err
		}
		return do(in, turn)
	}
	if err := s.transact(ctx, write); !errors.Is(err, errNoNamespace) {
		return err
	}
	if err := s.createNamespace(ctx, namespace); err != nil {
		return err
	}
	return s.transact(ctx, write)
}

// lock takes a namespace's lock, and checks the format under it.
func (s *Store) lock(ctx context.Context, in scope, lease graphrepo.Lease) (graphrepo.Turn, error) {
	var formats params
	turn, err := optional(ctx, in, "namespace/lock", params{"floor": lease.Floor, "count": lease.Count}, func(r row) graphrepo.Turn {
		formats = as[params](r[2])
		return graphrepo.Turn{First: as[int64](r[0]), Sweeping: as[bool](r[1])}
	})
	if err != nil {
		return graphrepo.Turn{}, err
	}
	if turn == nil {
		return graphrepo.Turn{}, errNoNamespace
	}
	return *turn, s.checkMigrated(formats)
}

// createNamespace commits the node before the first write uses it, because a
// migration can't wait for the lock of a node that it can't see.
func (s *Store) createNamespace(ctx context.Context, namespace string) error {
	formats, err := one(ctx, scope{s, namespace}, "namespace/create", params{"format": s.format}, first[params])
	if err != nil {
		return err
	}
	return s.checkMigrated(formats)
}

// checkMigrated takes the properties of the :Store node. Its format moves before a migration, and migrated after.
func (s *Store) checkMigrated(store params) error {
	if err := s.checkFormat(asInt(store["format"])); err != nil {
		return err
	}
	return s.checkFormat(asInt(store["migrated"]))
}

// checkFormat refuses to work on a store that another release has left in another format.
func (s *Store) checkFormat(stored int) error {
	switch {
	case stored > s.format:
		return problem.Down(
			fmt.Sprintf("Neo4j holds format %d, and this release reads up to format %d; upgrade Stemma on this replica", stored, s.format),
			graphrepo.ErrUnusable)
	case stored < s.format:
		return problem.Down("Neo4j has been emptied or restored, and has yet to be migrated; try again shortly", graphrepo.ErrUnprepared)
	}
	return nil
}
