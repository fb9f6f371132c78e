package jobs

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stemma-memory/stemma/internal/panics"
)

// runFor runs the jobs that schedule starts, on a fake clock, and returns the log.
func runFor(t *testing.T, d time.Duration, schedule func(*Runner)) (log string, err error) {
	var buffer bytes.Buffer
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), d)
		defer cancel()
		runner := NewRunner(ctx, slog.New(slog.NewTextHandler(&buffer, nil)))
		schedule(runner)
		err = runner.Wait()
	})
	return buffer.String(), err
}

func TestRoundsGoOnAfterOnePanics(t *testing.T) {
	var rounds []time.Duration
	log, err := runFor(t, 3*time.Hour+time.Minute, func(r *Runner) {
		began := time.Now()
		r.Every("hourly", time.Hour, func(context.Context) {
			if rounds = append(rounds, time.Since(began)); len(rounds) == 2 {
				panic("a user's words")
			}
		})
	})
	if want := []time.Duration{time.Hour, 2 * time.Hour, 3 * time.Hour}; err != nil || !slices.Equal(rounds, want) {
		t.Errorf("got the rounds %v (%v), want %v", rounds, err, want)
	}
	if !strings.Contains(log, "job=hourly") || !strings.Contains(log, "jobs_test.go") || strings.Contains(log, "user's words") {
		t.Errorf("want the job and its stack in the log, and not the value:\n%s", log)
	}
}

func TestAJobThatKeepsPanickingIsRestartedSlowly(t *testing.T) {
	starts := 0
	log, err := runFor(t, time.Hour, func(r *Runner) {
		r.Go("broken", func(context.Context) error {
			starts++
			return []error{}[starts]
		})
	})
	if err != nil || starts < 60 || starts > 70 || !strings.Contains(log, "index out of range") {
		t.Errorf("got %d starts in an hour (%v), want about one a minute, each with its cause in the log", starts, err)
	}
}

func TestAJobsErrorEndsTheOthers(t *testing.T) {
	failure, rounds := errors.New("unusable"), 0
	_, err := runFor(t, time.Hour, func(r *Runner) {
		r.Every("poll", time.Second, func(context.Context) { rounds++ })
		r.Go("done", func(context.Context) error { return nil })
		r.Go("fails", func(ctx context.Context) error {
			Sleep(ctx, 2500*time.Millisecond)
			return failure
		})
	})
	if !errors.Is(err, failure) || rounds != 2 {
		t.Errorf("got %v after %d rounds, want the failure after 2", err, rounds)
	}
}

func TestStartHandsBackAResultOrAPanic(t *testing.T) {
	if n, err := Start(func() (int, error) { return 7, nil })(); n != 7 || err != nil {
		t.Errorf("got %d, %v", n, err)
	}
	_, err := Start(func() (int, error) { panic("a bug") })()
	if _, ok := errors.AsType[*panics.Error](err); !ok {
		t.Errorf("got %v, want the panic", err)
	}
}
