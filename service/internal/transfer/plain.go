package transfer

import (
	"context"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/archive"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/ptr"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/write"
)

// plainLine is a line that is the body of a write.
type plainLine struct {
	write.Draft
	number int
}

// stateNew applies the plain lines that say something new and may come in.
func (r *restorer) stateNew(ctx context.Context, lines []plainLine) (records []*memory.Record, err error) {
	if len(lines) == 0 {
		return nil, nil
	}
	if err := r.batch.Load(ctx, lists.Map(lines, func(l plainLine) write.Draft { return l.Draft })); err != nil {
		return nil, err
	}
	for _, line := range lines {
		rec, reason, err := r.state(ctx, line.Draft)
		if err != nil {
			return nil, problem.Within(line.Field, err)
		}
		r.count(line.number, archive.TypeMemory, line.ID, reason)
		if rec != nil {
			records = append(records, rec)
		}
	}
	return records, nil
}

func (r *restorer) isBarred(id string) bool { return r.barred[id] || r.earlier.barred[id] }

// state returns the record that a draft was applied to, if it was, and the reason if it added nothing.
func (r *restorer) state(ctx context.Context, d write.Draft) (*memory.Record, api.SkipReason, error) {
	if r.batch.Blocked(d) || slices.ContainsFunc(d.Parents, r.isBarred) {
		if d.ID != "" {
			r.barred[d.ID] = true
		}
		return nil, api.SkipRevoked, nil
	}
	known, statement := r.batch.Repeated(d)
	repeat := statement != nil && !ptr.Or(d.Write.ObservedAt, time.Time{}).After(statement.Trust.ObservedAt)
	// What this run has stored is not "already there": a later line may return to a text, or add to it.
	if repeat && statement.Written < r.began {
		return nil, api.SkipExists, nil
	}
	var version int
	if repeat {
		version = known.Version
	}
	d.Supersedes = slices.DeleteFunc(slices.Clone(d.Supersedes), r.isBarred)
	rec, err := r.batch.Apply(ctx, d)
	if err == nil && repeat && rec == known && rec.Version == version {
		return rec, api.SkipExists, nil
	}
	return rec, "", err
}
