// Package e2e tests the service through its HTTP API, on every back end.
package e2e

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

func TestMain(m *testing.M) { apitest.Main(m) }

var says = apitest.Says

func equal[T any](t apitest.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// many makes n statements.
func many(n int, statement func(i int) api.Statement) []api.Statement {
	statements := make([]api.Statement, n)
	for i := range statements {
		statements[i] = statement(i)
	}
	return statements
}

func name(prefix string, i int) string { return fmt.Sprint(prefix, i) }

func ids(memories []api.Memory) []string {
	list := make([]string, len(memories))
	for i, m := range memories {
		list[i] = m.ID
	}
	return list
}
