package migrate

import (
	"context"
	"fmt"
	"log/slog"
	"time"
)

const logInterval = 2 * time.Second

// Progress says which batch is about to run. It holds no cursor, which may hold users' text.
type Progress struct {
	Step string
	// Number counts from 1 to Steps.
	Number, Steps int
	// Batches is how many of this step's this process has finished.
	Batches int
}

func (p Progress) String() string {
	return fmt.Sprintf("step %d of %d (%s), %d batches done", p.Number, p.Steps, p.Step, p.Batches)
}

// Log returns a reporter that logs the start of each step, and a long step every few seconds.
func Log(log *slog.Logger, store string) func(Progress) {
	var logged time.Time
	return func(p Progress) {
		if p.Batches == 0 || time.Since(logged) > logInterval {
			logged = time.Now()
			log.Info("migrating", "store", store, "step", p.Step, "number", p.Number, "of", p.Steps, "batches", p.Batches)
		}
	}
}

// Quiet is the reporter for a new store, whose steps have nothing to change.
func Quiet(Progress) {}

type reporterKey struct{}

// WithReporter asks a store that migrates under the returned context to report to a function.
func WithReporter(ctx context.Context, report func(Progress)) context.Context {
	return context.WithValue(ctx, reporterKey{}, report)
}

// Reporter returns the context's reporter, or else one for the default log.
func Reporter(ctx context.Context, store string) func(Progress) {
	if report, ok := ctx.Value(reporterKey{}).(func(Progress)); ok {
		return report
	}
	return Log(slog.Default(), store)
}
