package main

import (
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

func TestSmallRunPrintsEveryRatio(t *testing.T) {
	testenv.SkipIfShort(t)
	var out strings.Builder
	b := &bench{out: &out, memories: 50, namespaces: 3, searches: 2}
	if err := b.run(t.Context()); err != nil {
		t.Fatal(err)
	}
	for figure, want := range map[string]int{"× the scan": 4, "× alone": 2, "  memory ": 5} {
		if got := strings.Count(out.String(), figure); got != want {
			t.Errorf("%q appears %d times, want %d:\n%s", figure, got, want, out.String())
		}
	}
}
