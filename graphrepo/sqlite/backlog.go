package sqlite

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
)

// Marks implements graphrepo.Backlog.
func (s *Store) Marks(ctx context.Context, from, to time.Time, limit int) ([]graphrepo.Mark, error) {
	return sqlitedb.Collect(ctx, s.db, func(rows *sql.Rows, m *graphrepo.Mark) error {
		return rows.Scan(&m.Namespace, &m.Serial, &m.Revision, fromTicks(&m.Due, time.Millisecond), nullableInt(&m.Attempts))
	}, `SELECT ns, serial, revision, due, attempts FROM memories WHERE due >= ?1 AND due <= ?2 ORDER BY due LIMIT ?3`, from.UnixMilli(), to.UnixMilli(), limit)
}

// SetMarks implements graphrepo.Backlog.
func (s *Store) SetMarks(ctx context.Context, namespace string, marks []graphrepo.Mark) error {
	return s.db.Write(ctx, func(tx *sqlitedb.Tx) error {
		for _, m := range marks {
			_, err := tx.Exec(ctx, `UPDATE memories INDEXED BY memories_serial SET due = ?4, attempts = ?5
				WHERE ns = ?1 AND serial = ?2 AND revision = ?3 AND due IS NOT NULL`,
				namespace, m.Serial, m.Revision, millisOrNull(m.Due), orNull(int64(m.Attempts)))
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func (w writer) MarkPending(ctx context.Context, after int64, limit int, stamp graphrepo.Stamp) ([]int64, error) {
	if err := w.tx.Begin(ctx); err != nil {
		return nil, err
	}
	serials, err := sqlitedb.Column[int64](ctx, w.q, `
		UPDATE memories SET revision = ?4, due = ?5, attempts = NULL WHERE rowid IN (
			SELECT rowid FROM memories INDEXED BY memories_serial WHERE ns = ?1 AND serial > ?2 AND id IS NOT NULL ORDER BY serial LIMIT ?3)
		RETURNING serial`, w.ns, after, limit, stamp.Revision, stamp.Due.UnixMilli())
	slices.Sort(serials)
	return serials, err
}

const countPending = `SELECT
	(SELECT count(*) FROM memories INDEXED BY memories_due WHERE due IS NOT NULL AND (?1 IS NULL OR ns = ?1)) +
	(SELECT coalesce(sum(json_array_length(serials)), 0) FROM purges WHERE gone AND (?1 IS NULL OR ns = ?1))`

func (r reader) PendingCount(ctx context.Context) (int, error) {
	return sqlitedb.Value[int](ctx, r.q, countPending, r.ns)
}

// TotalPending implements graphrepo.Backlog.
func (s *Store) TotalPending(ctx context.Context) (int, error) {
	return sqlitedb.Value[int](ctx, s.db, countPending, nil)
}

func (w writer) AddPurge(ctx context.Context, p graphrepo.Purge) error {
	return w.exec(ctx, `INSERT INTO purges VALUES (?1, ?2, ?3, ?4, ?5, 0, ?6)`, p.Seq, p.Receipt, p.Gone, p.Due.UnixMilli(), list(p.Serials))
}

// Purges implements graphrepo.Backlog.
func (s *Store) Purges(ctx context.Context, by time.Time, limit int) ([]graphrepo.Purge, error) {
	return sqlitedb.Collect(ctx, s.db, func(rows *sql.Rows, p *graphrepo.Purge) error {
		return rows.Scan(&p.Namespace, &p.Seq, &p.Receipt, &p.Gone, fromTicks(&p.Due, time.Millisecond), &p.Attempts, fromJSON(&p.Serials))
	}, `SELECT ns, seq, receipt, gone, due, attempts, serials FROM purges WHERE due <= ?1 ORDER BY due LIMIT ?2`, by.UnixMilli(), limit)
}

// SetPurge implements graphrepo.Backlog.
func (s *Store) SetPurge(ctx context.Context, p graphrepo.Purge) error {
	return s.db.Write(ctx, func(tx *sqlitedb.Tx) (err error) {
		if p.Due.IsZero() {
			_, err = tx.Exec(ctx, `DELETE FROM purges WHERE receipt = ?1 AND seq = ?2`, p.Receipt, p.Seq)
		} else {
			_, err = tx.Exec(ctx, `UPDATE purges SET due = ?3, attempts = ?4 WHERE receipt = ?1 AND seq = ?2`, p.Receipt, p.Seq, p.Due.UnixMilli(), p.Attempts)
		}
		return err
	})
}
