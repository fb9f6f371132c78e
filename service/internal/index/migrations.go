package index

import (
	"context"

	"github.com/stemma-memory/stemma/internal/migrate"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// migrations holds the step from each format to the next, starting at format 1.
// Search goes on while they run. A batch may be repeated, after a crash or by another replica.
var migrations = [vectorrepo.Format - 1]migrate.Step[*record.Outbox]{
	rewritePoints("rewrite the labels and keywords"),
}

// rewritePoints returns a step that makes every point anew from the record, with the vectors that it has.
func rewritePoints(name string) migrate.Step[*record.Outbox] {
	return migrate.Batches(name, func(ctx context.Context, outbox *record.Outbox, after record.Position) (record.Position, error) {
		return outbox.MarkNext(ctx, record.Rebuilding, after, migrate.BatchSize)
	})
}
