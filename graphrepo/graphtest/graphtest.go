// Package graphtest checks a graphrepo.Store against the promises of its
// interface. Each file covers one part of it, and adds its cases to Run.
package graphtest

import (
	"context"
	"slices"
	"testing"

	"github.com/stemma-memory/stemma/graphrepo"
)

type testCase struct {
	name string
	run  func(space)
}

// Run runs every case on a store of its own. open returns an empty one, and
// closes it when the test ends.
func Run(t *testing.T, open func(*testing.T) graphrepo.Store) {
	for _, c := range slices.Concat(storeCases, memoryCases, partCases, lineageCases, sourceCases, conflictCases, backlogCases, sweepCases, graphCases, namespaceCases, transferCases) {
		t.Run(c.name, func(t *testing.T) {
			s := space{t: t, ctx: t.Context(), store: open(t)}
			must(s.store.Prepare(s.ctx)).of(s)
			c.run(s.in("test"))
		})
	}
}

// space is one namespace of the store under test.
type space struct {
	graphrepo.Reader
	t     *testing.T
	ctx   context.Context
	store graphrepo.Store
	name  string
}

func (s space) in(namespace string) space {
	s.name, s.Reader = namespace, s.store.Read(namespace)
	return s
}

// write commits a transaction, and returns its turn.
func (s space) write(do func(graphrepo.Tx) error) (turn graphrepo.Turn) {
	s.t.Helper()
	s.ok(s.store.Write(s.ctx, s.name, graphrepo.Lease{Floor: 1, Count: 1}, func(tx graphrepo.Tx, t graphrepo.Turn) error {
		turn = t
		return do(tx)
	}))
	return turn
}

// inTx commits a transaction that has a result.
func inTx[T any](s space, do func(graphrepo.Tx) (T, error)) (value T) {
	s.t.Helper()
	s.write(func(tx graphrepo.Tx) (err error) {
		value, err = do(tx)
		return err
	})
	return value
}
