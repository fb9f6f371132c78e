package main

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/bench/internal/openapi"
	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

// It also fails for a new route that has no probe. What the figures are is not judged here.
func TestEveryRouteAnswers(t *testing.T) {
	testenv.SkipIfShort(t)
	b := &bench{out: io.Discard, mode: rig.Embedded, n: pageSize, runs: 1, shapes: "lineage"}
	rows, err := b.run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if want := 1 + len(probes); len(rows) != want {
		t.Errorf("got %d rows, want %d", len(rows), want)
	}
	for _, r := range rows {
		if r.err() != nil || r.small.ms <= 0 || r.large.ms <= 0 {
			t.Errorf("%s: took %v and %v ms: %v", r.small.name, r.small.ms, r.large.ms, r.err())
		}
	}
}

func TestCoverageNamesWhatIsMissing(t *testing.T) {
	routes := []openapi.Operation{{ID: "health"}, {ID: "openapi"}, {ID: "added"}}
	err := checkCoverage(routes, []probe{{route: "removed"}})
	if err == nil || !strings.Contains(err.Error(), "added") || !strings.Contains(err.Error(), "removed") {
		t.Errorf("got %v", err)
	}
}

func TestVerdict(t *testing.T) {
	const mib = 1 << 20
	for name, c := range map[string]struct {
		small, large cost
		passes       bool
	}{
		"linear":            {cost{ms: 10, allocated: mib}, cost{ms: 100, allocated: 10 * mib}, true},
		"quadratic time":    {cost{ms: 10, allocated: mib}, cost{ms: 1000, allocated: mib}, false},
		"quadratic memory":  {cost{ms: 10, allocated: mib}, cost{ms: 10, allocated: 100 * mib}, false},
		"a linear page":     {cost{ms: 10, paged: true}, cost{ms: 100}, false},
		"noise in a page":   {cost{ms: 0.2, allocated: 100, paged: true}, cost{ms: 0.9, allocated: 9000}, true},
		"a failure is fast": {cost{ms: 10}, cost{err: errors.New("503")}, false},
	} {
		if err := verdict(io.Discard, []row{{small: c.small, large: c.large}}); (err == nil) != c.passes {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
