package migrate

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
)

// changes is a transaction: the names of what its batch did.
type changes = *[]string

var errCrash = errors.New("the test lost this commit")

// journal keeps a store in memory. Its commit with the number crashAt is lost.
type journal struct {
	mu               sync.Mutex
	cursors          map[string]Cursor
	committed        []string
	commits, crashAt int
}

func newJournal() *journal { return &journal{cursors: map[string]Cursor{}} }

func (j *journal) Cursors(context.Context) (map[string]Cursor, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return maps.Clone(j.cursors), nil
}

func (j *journal) Advance(_ context.Context, step string, batch func(changes, Cursor) (Cursor, error)) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	var tx []string
	next, err := batch(&tx, j.cursors[step])
	if err != nil {
		return err
	}
	if j.commits++; j.commits == j.crashAt {
		return errCrash
	}
	j.cursors[step], j.committed = next, append(j.committed, tx...)
	return nil
}

func note(name string) Step[changes] {
	return Once(name, func(_ context.Context, tx changes) error {
		*tx = append(*tx, name)
		return nil
	})
}

var (
	steps = []Step[changes]{
		note("add"),
		Batches("fill", func(_ context.Context, tx changes, after int) (int, error) {
			if after == 3 {
				return 0, nil
			}
			*tx = append(*tx, fmt.Sprint("fill ", after+1))
			return after + 1, nil
		}),
		note("drop"),
	}
	eachOnce = []string{"add", "fill 1", "fill 2", "fill 3", "drop"}
)

func (j *journal) holds(t *testing.T, want []string) {
	t.Helper()
	if !slices.Equal(j.committed, want) {
		t.Errorf("the store got %q, want %q", j.committed, want)
	}
}

func run(t *testing.T, j *journal, steps []Step[changes], report func(Progress)) {
	t.Helper()
	if err := Run(t.Context(), j, steps, report); err != nil {
		t.Error(err)
	}
}

func TestACrashAtAnyCommitIsResumed(t *testing.T) {
	for crashAt := 1; crashAt <= 6; crashAt++ {
		j := newJournal()
		j.crashAt = crashAt
		if err := Run(t.Context(), j, steps, Quiet); !errors.Is(err, errCrash) {
			t.Fatalf("commit %d: got %v, want the crash", crashAt, err)
		}
		run(t, j, steps, Quiet)
		j.holds(t, eachOnce)
	}
}

func TestAReplicaRepeatsNothingThatAnotherDidMeanwhile(t *testing.T) {
	for overtakenAt := range 6 {
		j, reports := newJournal(), 0
		run(t, j, steps, func(Progress) {
			if reports == overtakenAt {
				run(t, j, steps, Quiet)
			}
			reports++
		})
		j.holds(t, eachOnce)
	}
}

func TestALaterReleaseTakesOnlyItsOwnSteps(t *testing.T) {
	j := newJournal()
	run(t, j, steps, Quiet)
	var reported []string
	run(t, j, append(slices.Clone(steps), note("new")), func(p Progress) { reported = append(reported, p.String()) })
	j.holds(t, append(slices.Clone(eachOnce), "new"))
	if want := []string{"step 4 of 4 (new), 0 batches done"}; !slices.Equal(reported, want) {
		t.Errorf("it reported %q, want %q", reported, want)
	}
}

func TestAFailedStepIsNamedAndStopsTheRest(t *testing.T) {
	j := newJournal()
	broken := Batches("broken", func(context.Context, changes, string) (string, error) { return "", errCrash })
	err := Run(t.Context(), j, []Step[changes]{note("first"), broken, note("last")}, Quiet)
	if !errors.Is(err, errCrash) || !strings.Contains(err.Error(), `"broken"`) || j.cursors["broken"] != NotStarted {
		t.Errorf("got %v with the cursor %q, want the step named and not started", err, j.cursors["broken"])
	}
	j.holds(t, []string{"first"})
}

func TestAKeyThatReadsLikeTheEndDoesNotEndAStep(t *testing.T) {
	j := newJournal()
	next := map[string]string{"": string(Done), string(Done): "later"}
	run(t, j, []Step[changes]{Batches("walk", func(_ context.Context, tx changes, after string) (string, error) {
		*tx = append(*tx, after)
		return next[after], nil
	})}, Quiet)
	j.holds(t, []string{"", string(Done), "later"})
}

func TestTheLogHasTheStartOfEachStep(t *testing.T) {
	var log bytes.Buffer
	run(t, newJournal(), steps, Log(slog.New(slog.NewTextHandler(&log, nil)), "test"))
	for i, step := range steps {
		if want := fmt.Sprintf("store=test step=%s number=%d of=3 batches=0", step.Name, i+1); !strings.Contains(log.String(), want) {
			t.Errorf("the log lacks %q:\n%s", want, &log)
		}
	}
}
