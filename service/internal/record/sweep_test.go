package record

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

var errCut = errors.New("the test cut the sweep short")

// noSteps is a store that fails each stored step of a sweep.
type noSteps struct{ graphrepo.Store }

func (g noSteps) Write(ctx context.Context, namespace string, lease graphrepo.Lease, do func(graphrepo.Tx, graphrepo.Turn) error) error {
	return g.Store.Write(ctx, namespace, lease, func(tx graphrepo.Tx, turn graphrepo.Turn) error {
		if turn.Sweeping {
			return errCut
		}
		return do(tx, turn)
	})
}

func sweep(ctx context.Context, s *Store, what Sweep) (IndexWork, error) {
	return s.Write(ctx, "a", func(tx *Tx) error { return tx.BeginSweep(ctx, what, "receipt") })
}

func TestASmallSweepIsOneTransaction(t *testing.T) {
	s := start(t, noSteps{openGraph(t)})
	refs := put(t, s, "a", 3, time.Now())
	work, err := sweep(t.Context(), s, Sweep{Remove: refs[:2]})
	must(t, err)
	equal(t, "the memories", count(t, s.Committed("a")), 1)
	stored, err := NewOutbox(s).PurgesOf(t.Context(), "a")
	must(t, err)
	for _, purges := range [][]graphrepo.Purge{work.Purges, stored} {
		if len(purges) != 1 || !purges[0].Gone {
			t.Fatalf("got the purges %+v, want one of memories that are gone", purges)
		}
		equal(t, "its serials", purges[0].Serials, memory.Serials(refs[:2]))
	}
}

func TestASweepCutShortIsFinishedBeforeAnyoneSeesIt(t *testing.T) {
	for name, next := range map[string]func(*testing.T, *Store) int{
		"by a reader": func(t *testing.T, s *Store) int {
			r, err := s.Read(t.Context(), "a")
			must(t, err)
			return count(t, r)
		},
		"by a writer": func(t *testing.T, s *Store) (n int) {
			_, err := s.Write(t.Context(), "a", func(tx *Tx) error { n = count(t, tx); return nil })
			must(t, err)
			return n
		},
		"in the background": func(t *testing.T, s *Store) int {
			s.FinishSweeps(t.Context())
			return count(t, s.Committed("a"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			graph := openGraph(t)
			failing := start(t, noSteps{graph})
			refs := put(t, failing, "a", RecordsPerStep+2, time.Now())
			_, sweepErr := sweep(t.Context(), failing, Sweep{Bury: refs[1:]})
			_, readErr := failing.Read(t.Context(), "a")
			if !errors.Is(sweepErr, errCut) || !errors.Is(readErr, errCut) {
				t.Fatalf("the sweep got %v and a read %v, want both to fail", sweepErr, readErr)
			}
			equal(t, "the memories seen after a restart", next(t, start(t, graph)), 1)
		})
	}
}

func TestATrailLastsAsLongAsItsDescendants(t *testing.T) {
	s := start(t, openGraph(t))
	root := put(t, s, "a", 1, time.Now())
	middle := put(t, s, "a", 1, time.Now(), root...)
	leaf := put(t, s, "a", 1, time.Now(), middle...)
	for i, bury := range [][]memory.Ref{root, middle, leaf} {
		_, err := sweep(t.Context(), s, Sweep{Bury: bury})
		must(t, err)
		trails, err := s.Committed("a").Trails(t.Context())
		must(t, err)
		equal(t, "the trails", len(trails), []int{1, 2, 0}[i])
	}
}
