package derive

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/migrate"
	"github.com/stemma-memory/stemma/memory"
)

// Backfill is one pass over a namespace's data of format 1. It handles a batch after a
// position, and returns the position that it reached, or 0 if nothing was left.
// NoteSightings, ComputePeriods and ComputeValidities run in that order.
// They leave no marks, since the index's own migration rewrites every point.
type Backfill func(ctx context.Context, tx graphrepo.Tx, after int64) (last int64, err error)

// recordsPerBatch is small because each is read whole.
const recordsPerBatch = 200

func page(ctx context.Context, tx graphrepo.Tx, after int64, limit int) (memories []memory.Memory, last int64, err error) {
	memories, err = tx.List(ctx, graphrepo.ListFilter{After: after, Limit: limit})
	if len(memories) > 0 {
		last = memories[len(memories)-1].Serial
	}
	return memories, last, err
}

// NoteSightings saves again the memories for which their Rank does not say all, and the times of their links.
func NoteSightings(ctx context.Context, tx graphrepo.Tx, after int64) (int64, error) {
	memories, last, err := page(ctx, tx, after, recordsPerBatch)
	if err != nil {
		return 0, err
	}
	memories = slices.DeleteFunc(memories, func(m memory.Memory) bool { return len(m.Replacing) == 0 && m.Rank.Written == m.Serial })
	if len(memories) == 0 {
		return last, nil
	}
	records, err := tx.Records(ctx, lists.Map(memories, func(m memory.Memory) int64 { return m.Serial }))
	if err != nil {
		return 0, err
	}
	for _, r := range records {
		r.Compute()
	}
	return last, tx.Save(ctx, records, graphrepo.Stamp{})
}

// ComputePeriods gives memories those that their statements imply.
func ComputePeriods(ctx context.Context, tx graphrepo.Tx, after int64) (int64, error) {
	memories, last, err := page(ctx, tx, after, migrate.BatchSize)
	if err != nil {
		return 0, err
	}
	var a Affected
	for _, m := range memories {
		switch judged := m.Timeline.Reach != 0; {
		case m.Claim != nil && !judged:
			a.whole = append(a.whole, m.Claim.Topic())
		case m.Claim == nil && m.Status != memory.Current:
			a.Judge(m.Serial)
		}
	}
	_, err = Update(ctx, tx, a, graphrepo.Stamp{})
	return last, err
}

// ComputeValidities gives relations those of their assertions.
func ComputeValidities(ctx context.Context, tx graphrepo.Tx, after int64) (int64, error) {
	assertions, err := tx.Assertions(ctx, graphrepo.Selector{All: true, After: after, Limit: migrate.BatchSize})
	if err != nil || len(assertions) == 0 {
		return 0, err
	}
	return assertions[len(assertions)-1].Seq, UpdateRelations(ctx, tx, nil, assertions)
}
