package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

// shell runs command lines against a service in the test's process.
type shell struct {
	t      *testing.T
	server *apitest.Server
	// input is standard input, and terminal says that a person types it.
	input    string
	terminal bool
}

type outcome struct {
	t           *testing.T
	out, errOut string
}

func newShell(t *testing.T, options ...apitest.Option) shell {
	server := apitest.Start(t, apitest.Preferred(t), options...)
	t.Setenv("STEMMA_URL", server.URL)
	t.Setenv("STEMMA_NAMESPACE", server.Namespace)
	t.Setenv("STEMMA_API_KEY", "")
	return shell{t: t, server: server}
}

func (s shell) exits(want int, args ...string) outcome {
	s.t.Helper()
	var out, errOut strings.Builder
	a := &app{in: strings.NewReader(s.input), out: &out, errOut: &errOut, interactive: s.terminal}
	if code := a.run(s.t.Context(), args); code != want {
		s.t.Fatalf("stemma %q exited with %d, want %d\n%s%s", args, code, want, &out, &errOut)
	}
	return outcome{s.t, out.String(), errOut.String()}
}

func (s shell) ok(args ...string) outcome {
	s.t.Helper()
	return s.exits(0, args...)
}

func (s shell) holds(want int) {
	s.t.Helper()
	if got := s.server.Stats().Memories.Total; got != want {
		s.t.Fatalf("there are %d memories, want %d", got, want)
	}
}

// prints looks for phrases on standard output, whatever the spacing.
func (o outcome) prints(phrases ...string) outcome {
	o.t.Helper()
	return o.find(o.out, phrases)
}

// warns looks for them on standard error.
func (o outcome) warns(phrases ...string) outcome {
	o.t.Helper()
	return o.find(o.errOut, phrases)
}

func (o outcome) find(stream string, phrases []string) outcome {
	o.t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(strings.Join(strings.Fields(stream), " "), phrase) {
			o.t.Errorf("%q is not in:\n%s", phrase, stream)
		}
	}
	return o
}

func (o outcome) omits(phrase string) {
	o.t.Helper()
	if strings.Contains(o.out, phrase) {
		o.t.Errorf("%q is in:\n%s", phrase, o.out)
	}
}

func printedJSON[T any](o outcome) (value T) {
	o.t.Helper()
	if err := json.Unmarshal([]byte(o.out), &value); err != nil {
		o.t.Fatalf("%v in:\n%s", err, o.out)
	}
	return value
}
