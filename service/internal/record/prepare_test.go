package record

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/migrate"
	"github.com/stemma-memory/stemma/internal/problem"
)

// preparing is a store that runs a function first when it is prepared.
type preparing struct {
	graphrepo.Store
	first func(context.Context) error
}

func (g preparing) Prepare(ctx context.Context) (string, error) {
	if err := g.first(ctx); err != nil {
		return "", err
	}
	return g.Store.Prepare(ctx)
}

func TestARefusalDuringAMigrationSaysHowFarItIs(t *testing.T) {
	var s *Store
	var refusal error
	s = New(preparing{openGraph(t), func(ctx context.Context) error {
		migrate.Reporter(ctx, "")(migrate.Progress{Step: "fill", Number: 2, Steps: 3, Batches: 7})
		refusal = s.Admit(ctx)
		return nil
	}}, time.Now, slog.New(slog.DiscardHandler))
	s.StopHolding()
	must(t, s.Prepare(t.Context()))
	if problem.CodeOf(refusal) != problem.Unavailable || !strings.Contains(refusal.Error(), "step 2 of 3 (fill), 7 batches done") {
		t.Errorf("got %v, want the progress", refusal)
	}
	must(t, s.Admit(t.Context()))
}

func TestPrepareWaitsOnlyForWhatWaitingMends(t *testing.T) {
	failures := []error{errors.New("not up yet"), graphrepo.ErrUnusable}
	s := New(preparing{openGraph(t), func(context.Context) (err error) {
		err, failures = failures[0], failures[1:]
		return err
	}}, time.Now, slog.New(slog.DiscardHandler))
	if err := s.Prepare(t.Context()); !errors.Is(err, graphrepo.ErrUnusable) {
		t.Errorf("got %v, want the second failure", err)
	}
	equal(t, "a request's refusal", problem.CodeOf(s.Admit(t.Context())), problem.Unavailable)
}
