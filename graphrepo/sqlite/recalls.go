package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
)

const recallSchema = `
	CREATE TABLE recalls (
		ns TEXT NOT NULL,
		seq INTEGER NOT NULL,
		id TEXT NOT NULL,
		at INTEGER NOT NULL, -- Unix nanoseconds
		reference TEXT NOT NULL,
		hits TEXT NOT NULL
	) STRICT;
	CREATE UNIQUE INDEX recalls_seq ON recalls (ns, seq);
	CREATE INDEX recalls_id ON recalls (ns, id);
	CREATE INDEX recalls_reference ON recalls (ns, reference, seq);
	CREATE INDEX recalls_at ON recalls (ns, at);

	-- The triggers keep this in step with each recall's hits.
	CREATE TABLE recalled (ns TEXT NOT NULL, serial INTEGER NOT NULL, seq INTEGER NOT NULL, PRIMARY KEY (ns, serial, seq)) STRICT, WITHOUT ROWID;
	CREATE TRIGGER recall_added AFTER INSERT ON recalls BEGIN
		INSERT OR IGNORE INTO recalled SELECT new.ns, value ->> 'serial', new.seq FROM json_each(new.hits);
	END;
	CREATE TRIGGER recall_removed AFTER DELETE ON recalls BEGIN
		DELETE FROM recalled WHERE ns = old.ns AND seq = old.seq AND serial IN (SELECT value ->> 'serial' FROM json_each(old.hits));
	END`

func (r reader) Recalls(ctx context.Context, f graphrepo.RecallFilter) ([]graphrepo.Recall, error) {
	from, order := `recalls r WHERE`, `r.seq`
	switch {
	case len(f.IDs) > 0:
		from = `json_each(?2) j CROSS JOIN recalls r INDEXED BY recalls_id WHERE r.id = j.value AND`
	case f.Reference != "":
		from = `recalls r INDEXED BY recalls_reference WHERE r.reference = ?3
			AND (?4 = 0 OR EXISTS (SELECT 1 FROM recalled WHERE ns = ?1 AND serial = ?4 AND seq = r.seq)) AND`
	case f.Serial != 0:
		from, order = `recalled h CROSS JOIN recalls r ON r.seq = h.seq WHERE h.ns = ?1 AND h.serial = ?4 AND`, `h.seq`
	}
	return sqlitedb.Collect(ctx, r.q, func(rows *sql.Rows, recall *graphrepo.Recall) error {
		return rows.Scan(&recall.ID, &recall.Seq, fromTicks(&recall.At, time.Nanosecond), &recall.Reference, fromJSON(&recall.Hits))
	}, `SELECT r.id, r.seq, r.at, r.reference, r.hits FROM `+from+` r.ns = ?1 AND `+order+` < ?5 ORDER BY `+order+` DESC LIMIT ?6`,
		r.ns, list(f.IDs), f.Reference, f.Serial, cmp.Or(f.Before, math.MaxInt64), cmp.Or(len(f.IDs), f.Limit))
}

func (w writer) AddRecalls(ctx context.Context, recalls []graphrepo.Recall) error {
	for _, r := range recalls {
		if err := w.exec(ctx, `INSERT INTO recalls VALUES (?1, ?2, ?3, ?4, ?5, ?6)`, r.Seq, r.ID, r.At.UnixNano(), r.Reference, list(r.Hits)); err != nil {
			return err
		}
	}
	return nil
}

func (w writer) ExpireRecalls(ctx context.Context, before time.Time, limit int) (int, error) {
	w.tx.Wipe()
	return w.tx.Exec(ctx, `DELETE FROM recalls WHERE rowid IN (SELECT rowid FROM recalls WHERE ns = ?1 AND at < ?2 LIMIT ?3)`, w.ns, before.UnixNano(), limit)
}

// ExpiredNamespace implements graphrepo.Store.
func (s *Store) ExpiredNamespace(ctx context.Context, before time.Time) (string, error) {
	return sqlitedb.Value[string](ctx, s.db,
		`SELECT name FROM namespaces WHERE EXISTS (SELECT 1 FROM recalls WHERE ns = name AND at < ?1) LIMIT 1`, before.UnixNano())
}
