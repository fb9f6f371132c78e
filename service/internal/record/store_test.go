package record

import (
	"fmt"
	"log/slog"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/graphrepo/sqlite"
	"github.com/stemma-memory/stemma/memory"
)

func openGraph(t *testing.T) graphrepo.Store {
	graph, err := sqlite.Open(t.TempDir())
	must(t, err)
	t.Cleanup(func() { graph.Close() })
	return graph
}

// start returns the store of a process that has just started.
func start(t *testing.T, graph graphrepo.Store) *Store {
	s := New(graph, time.Now, slog.New(slog.DiscardHandler))
	must(t, s.Prepare(t.Context()))
	s.StopHolding()
	return s
}

// put writes n memories with some parents, whose marks are due at a time.
func put(t *testing.T, s *Store, namespace string, n int, due time.Time, parents ...memory.Ref) (refs []memory.Ref) {
	t.Helper()
	_, err := s.Write(t.Context(), namespace, func(tx *Tx) error {
		tx.Stamp.Due = due
		var records []*memory.Record
		for range n {
			at := tx.Next()
			r := memory.New(fmt.Sprint("m", at.Seq), at)
			r.Apply(memory.Write{Text: r.ID, Source: "s", Parents: parents}, memory.UserInput, at)
			records, refs = append(records, r), append(refs, r.Ref())
		}
		if err := tx.SaveRecords(t.Context(), records); err != nil {
			return err
		}
		return tx.ExtendLease(t.Context())
	})
	must(t, err)
	return refs
}

func count(t *testing.T, r graphrepo.Reader) int {
	t.Helper()
	all, err := r.Beliefs(t.Context(), time.Time{})
	must(t, err)
	return len(all)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}
