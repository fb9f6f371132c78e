// Package roomtest helps to test one package of service/internal on its own.
package roomtest

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/graphrepo/sqlite"
)

// Graph returns an empty embedded record that lasts as long as the test.
func Graph(t testing.TB) graphrepo.Store {
	graph, err := sqlite.Open(t.TempDir())
	Must(t, err)
	t.Cleanup(func() { graph.Close() })
	return graph
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Equal ends the test unless two values are the same. An empty list equals nil.
func Equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}
