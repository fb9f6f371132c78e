package index

import (
	"context"
	"log/slog"

	"github.com/stemma-memory/stemma/internal/migrate"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// migrator takes the steps in migrations, one batch in each of the reconciler's rounds.
type migrator struct {
	builder *Builder
	outbox  *record.Outbox
	log     *slog.Logger
	report  func(migrate.Progress)
	// batches counts those that this process has run of the step that is under way.
	batches int
}

func migrating(spec *vectorrepo.Spec) bool { return spec != nil && spec.Migration.From != 0 }

// inNewestFormat returns a spec whose format has moved on, with the migration
// that its points then need. It is stored before any point changes, so that an
// older release leaves the index alone.
func inNewestFormat(spec vectorrepo.Spec) vectorrepo.Spec {
	if !migrating(&spec) {
		spec.Migration.From = spec.Format
	}
	spec.Format = vectorrepo.Format
	return spec
}

// advance runs the next batch once the marks of the last are worked off, so
// that the backlog stays short. It returns how many it ran, 0 or 1.
func (m *migrator) advance(ctx context.Context, spec *vectorrepo.Spec) (int, error) {
	if !migrating(spec) || spec.Stage != vectorrepo.Ready {
		return 0, nil
	}
	if left, err := m.outbox.MarksIn(ctx, record.Rebuilding, 1); err != nil || len(left) > 0 {
		return 0, err
	}
	at := spec.Migration
	step := migrations[at.From-1]
	m.report(migrate.Progress{Step: step.Name, Number: at.From, Steps: len(migrations), Batches: m.batches})
	cursor, err := step.Batch(ctx, m.outbox, migrate.Cursor(at.Cursor))
	if err != nil {
		return 0, err
	}

	m.batches++
	next := vectorrepo.Migration{From: at.From, Cursor: string(cursor)}
	if cursor == migrate.Done {
		m.batches = 0
		next = vectorrepo.Migration{From: at.From + 1}
	}
	if next.From == vectorrepo.Format {
		next = vectorrepo.Migration{}
		m.log.Info("the index has been migrated", "format", vectorrepo.Format)
	}
	stored, err := m.builder.reread(ctx, spec.ID)
	if err != nil || stored.Migration != at { // Another replica may have gone ahead.
		return 1, err
	}
	stored.Migration = next
	return 1, m.builder.restage(ctx, *stored)
}
