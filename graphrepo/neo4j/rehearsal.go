package neo4j

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"github.com/stemma-memory/stemma/graphrepo"
)

var errRehearsed = errors.New("neo4j: a rehearsal is rolled back")

// Rehearse implements graphrepo.Rehearser.
func (s *Store) Rehearse(ctx context.Context, lease graphrepo.Lease, do func(string, graphrepo.Tx, graphrepo.Turn) error) error {
	err := s.transact(ctx, func(tx runner) error {
		in := scope{tx, "\t" + uuid.NewString()}
		if err := exec(ctx, in, "namespace/rehearse", nil); err != nil {
			return err
		}
		turn, err := s.lock(ctx, in, lease)
		if err != nil {
			return err
		}
		if err := do(in.namespace, in, turn); err != nil {
			return err
		}
		return errRehearsed
	})
	if errors.Is(err, errRehearsed) {
		return nil
	}
	return err
}
