package record

import (
	"context"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
)

const (
	// warmLimit bounds the warm-up, well within StartWait.
	warmLimit = 20 * time.Second
	// A store is warm when a round takes less than warmRound, or no less than the round before.
	warmRound = 250 * time.Millisecond
)

// WarmUp rehearses work in transactions that are rolled back. A Neo4j that has just started
// takes seconds to plan its first statements, and the first requests should not wait for that.
func (s *Store) WarmUp(ctx context.Context, work func(context.Context, *Tx) error) {
	store, ok := s.graph.(graphrepo.Rehearser)
	if !ok {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, warmLimit)
	defer cancel()
	for last := warmLimit; ; {
		began := time.Now()
		err := store.Rehearse(ctx, newLease(), func(namespace string, tx graphrepo.Tx, turn graphrepo.Turn) error {
			return work(ctx, newTx(tx, namespace, turn.First, s.now()))
		})
		took := time.Since(began)
		s.log.Debug("warming up", "took", took, "error", err)
		if err != nil || took < warmRound || took >= last {
			return
		}
		last = took
	}
}
