package main

import (
	"encoding/json"
	"errors"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

// What the figures are is not judged here.
func TestSmallRunGetsTheRightAnswers(t *testing.T) {
	testenv.SkipIfShort(t)
	if runtime.GOOS != "linux" {
		t.Skip("memory is capped on Linux only")
	}
	var out strings.Builder
	b := &bench{
		out: &out, mode: rig.Embedded, only: regexp.MustCompile(""),
		bodySize: 256 << 10, memories: 20, clients: 2, duration: 100 * time.Millisecond,
	}
	if err := errors.Join(b.run(t.Context(), ""), errors.Join(b.faults...)); err != nil {
		t.Fatalf("%v\n%s", err, out.String())
	}
	for text, want := range map[string]int{"routes refuse it": len(kinds), "all of these": 1, "The service lives": 1} {
		if got := strings.Count(out.String(), text); got != want {
			t.Errorf("%q appears %d times, want %d:\n%s", text, got, want, out.String())
		}
	}
}

func TestHostileBodiesAreWellFormedAndFull(t *testing.T) {
	const size = 16 << 10 // json.Valid refuses deeper nesting than this holds.
	for _, k := range kinds {
		body := k.body(place{}.field("a").item(), size)
		if !json.Valid(body) || len(body) > size || len(body) < size*3/4 {
			t.Errorf("%s: %d bytes: %.80s", k.name, len(body), body)
		}
	}
}
