package neo4j

import (
	"context"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
)

func decodeCount(r row) int { return asInt(r[0]) }

// Marks implements graphrepo.Backlog.
func (s *Store) Marks(ctx context.Context, from, to time.Time, limit int) ([]graphrepo.Mark, error) {
	marks, err := collect(ctx, s, "backlog/marks", params{"from": from.UnixMilli(), "to": to.UnixMilli(), "limit": limit}, func(r row) graphrepo.Mark {
		p := first[params](r)
		return graphrepo.Mark{
			Namespace: as[string](p["ns"]), Serial: as[int64](p["serial"]), Revision: as[int64](p["revision"]),
			Due: time.UnixMilli(as[int64](p["due"])), Attempts: asInt(p["attempts"]),
		}
	})
	return slices.DeleteFunc(marks, func(m graphrepo.Mark) bool { return m.Namespace == "" }), err
}

// SetMarks implements graphrepo.Backlog.
func (s *Store) SetMarks(ctx context.Context, namespace string, marks []graphrepo.Mark) error {
	return exec(ctx, scope{s, namespace}, "backlog/set_marks", params{"format": s.format, "marks": column(marks, func(m graphrepo.Mark) params {
		return withoutNulls(params{"serial": m.Serial, "revision": m.Revision, "due": millisOrNull(m.Due), "attempts": orNull(m.Attempts)})
	})})
}

func (s scope) MarkPending(ctx context.Context, after int64, limit int, stamp graphrepo.Stamp) ([]int64, error) {
	return collect(ctx, s, "backlog/mark_pending",
		params{"after": after, "limit": limit, "revision": stamp.Revision, "due": stamp.Due.UnixMilli()}, first[int64])
}

func (s scope) PendingCount(ctx context.Context) (int, error) {
	return one(ctx, s, "backlog/count", nil, decodeCount)
}

// TotalPending implements graphrepo.Backlog.
func (s *Store) TotalPending(ctx context.Context) (int, error) {
	return one(ctx, s, "backlog/count", params{"ns": nil}, decodeCount)
}

func (s scope) AddPurge(ctx context.Context, p graphrepo.Purge) error {
	return exec(ctx, s, "backlog/add_purge", params{"properties": params{
		"ns": s.namespace, "seq": p.Seq, "receipt": p.Receipt, "serials": p.Serials, "gone": p.Gone, "due": p.Due.UnixMilli(),
	}})
}

// Purges implements graphrepo.Backlog.
func (s *Store) Purges(ctx context.Context, by time.Time, limit int) ([]graphrepo.Purge, error) {
	purges, err := collect(ctx, s, "backlog/purges", params{"by": by.UnixMilli(), "limit": limit}, func(r row) graphrepo.Purge {
		p := asProperties(r[0])
		return graphrepo.Purge{
			Namespace: as[string](p["ns"]), Seq: as[int64](p["seq"]), Receipt: as[string](p["receipt"]),
			Serials: asList[int64](p["serials"]), Gone: as[bool](p["gone"]),
			Due: time.UnixMilli(as[int64](p["due"])), Attempts: asInt(p["attempts"]),
		}
	})
	return slices.DeleteFunc(purges, func(p graphrepo.Purge) bool { return p.Namespace == "" || p.Serials == nil }), err
}

// SetPurge implements graphrepo.Backlog.
func (s *Store) SetPurge(ctx context.Context, p graphrepo.Purge) error {
	return exec(ctx, s, "backlog/set_purge", params{"receipt": p.Receipt, "seq": p.Seq, "due": millisOrNull(p.Due), "attempts": p.Attempts})
}
