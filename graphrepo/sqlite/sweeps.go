package sqlite

import (
	"context"
	"database/sql"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
)

func firstOf[T any](items []T, err error) (*T, error) {
	if err != nil || len(items) == 0 {
		return nil, err
	}
	return &items[0], nil
}

func (w writer) AddSteps(ctx context.Context, steps []graphrepo.Step) error {
	for _, s := range steps {
		if err := w.exec(ctx, `INSERT INTO steps VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)`, s.Seq, s.Receipt, s.Kind, s.Source, list(s.Serials), list(s.Renamings), s.Before); err != nil {
			return err
		}
	}
	return nil
}

func (w writer) TakeStep(ctx context.Context) (*graphrepo.Step, error) {
	if err := w.tx.Begin(ctx); err != nil {
		return nil, err
	}
	w.tx.Wipe()
	return firstOf(sqlitedb.Collect(ctx, w.q, func(rows *sql.Rows, s *graphrepo.Step) error {
		return rows.Scan(&s.Seq, &s.Receipt, &s.Kind, &s.Source, fromJSON(&s.Serials), fromJSON(&s.Renamings), &s.Before)
	}, `DELETE FROM steps WHERE rowid = (SELECT rowid FROM steps WHERE ns = ?1 ORDER BY seq LIMIT 1)
		RETURNING seq, receipt, kind, source, nullif(serials, '[]'), nullif(renamings, '[]'), before`, w.ns))
}

// Sweeping implements graphrepo.Backlog.
func (s *Store) Sweeping(ctx context.Context) ([]string, error) {
	return sqlitedb.Column[string](ctx, s.db, `SELECT DISTINCT ns FROM steps`)
}

func (w writer) Clear(ctx context.Context, keepReceipt string, limit int) (cleared int, err error) {
	w.tx.Wipe()
	for _, query := range []string{
		`DELETE FROM revoked WHERE ns = ?1 AND source IN (SELECT source FROM revoked WHERE ns = ?1 LIMIT ?3)`,
		`DELETE FROM receipts WHERE ns = ?1 AND seq IN (SELECT seq FROM receipts WHERE ns = ?1 AND id <> ?2 LIMIT ?3)`,
		`DELETE FROM recalls WHERE rowid IN (SELECT rowid FROM recalls WHERE ns = ?1 LIMIT ?3)`,
		`DELETE FROM places WHERE rowid IN (SELECT rowid FROM places WHERE ns = ?1 LIMIT ?3)`,
	} {
		n, err := w.tx.Exec(ctx, query, w.ns, keepReceipt, limit)
		if err != nil {
			return 0, err
		}
		cleared += n
	}
	return cleared, nil
}

// AddReceipt is part of every forgetting, so it asks for the wipe.
func (w writer) AddReceipt(ctx context.Context, r graphrepo.Receipt) error {
	w.tx.Wipe()
	return w.exec(ctx, `INSERT INTO receipts VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)`,
		r.Seq, r.ID, r.At.UnixNano(), r.Deleted, r.Weakened, r.Entities, r.Relations, r.Operation, r.Actor, r.Reason)
}

const receiptColumns = `SELECT seq, id, at, deleted, weakened, entities, relations, operation, actor, reason,
	NOT EXISTS (SELECT 1 FROM steps WHERE ns = ?1 AND receipt = r.id) AND NOT EXISTS (SELECT 1 FROM purges WHERE receipt = r.id)
	FROM receipts r WHERE ns = ?1 AND `

func scanReceipt(rows *sql.Rows, r *graphrepo.Receipt) error {
	return rows.Scan(&r.Seq, &r.ID, fromTicks(&r.At, time.Nanosecond), &r.Deleted, &r.Weakened, &r.Entities, &r.Relations, &r.Operation, &r.Actor, &r.Reason, &r.Purged)
}

func (r reader) Receipts(ctx context.Context, after int64, limit int) ([]graphrepo.Receipt, error) {
	return sqlitedb.Collect(ctx, r.q, scanReceipt, receiptColumns+`seq > ?2 ORDER BY seq LIMIT ?3`, r.ns, after, limit)
}

func (r reader) Receipt(ctx context.Context, id string) (*graphrepo.Receipt, error) {
	return firstOf(sqlitedb.Collect(ctx, r.q, scanReceipt, receiptColumns+`id = ?2`, r.ns, id))
}
