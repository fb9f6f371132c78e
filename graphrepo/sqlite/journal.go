package sqlite

import (
	"context"
	"database/sql"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
)

const journalSchema = `
	ALTER TABLE receipts ADD COLUMN operation TEXT NOT NULL DEFAULT '';
	ALTER TABLE receipts ADD COLUMN actor TEXT NOT NULL DEFAULT '';
	ALTER TABLE receipts ADD COLUMN reason TEXT NOT NULL DEFAULT '';
	ALTER TABLE steps ADD COLUMN before INTEGER NOT NULL DEFAULT 0;
	CREATE TABLE entries (id TEXT NOT NULL UNIQUE, seq INTEGER NOT NULL, body TEXT NOT NULL) STRICT;
	CREATE INDEX entries_seq ON entries (seq, id)`

// AddEntry implements graphrepo.Journal.
func (s *Store) AddEntry(ctx context.Context, entry graphrepo.Entry) error {
	return s.db.Write(ctx, func(tx *sqlitedb.Tx) error { return writer{tx: tx}.AddEntry(ctx, entry) })
}

func (w writer) AddEntry(ctx context.Context, e graphrepo.Entry) error {
	_, err := w.tx.Exec(ctx, `INSERT OR IGNORE INTO entries VALUES (?1, ?2, ?3)`, e.ID, e.Seq, e.Body)
	return err
}

func (w writer) HasEntry(ctx context.Context, id string) (bool, error) {
	return sqlitedb.Value[bool](ctx, w.q, `SELECT EXISTS (SELECT 1 FROM entries WHERE id = ?1) OR ?1 = '' AND EXISTS (SELECT 1 FROM entries)`, id)
}

// CountEntries implements graphrepo.Journal. None is ever deleted, so the last rowid is their number.
func (s *Store) CountEntries(ctx context.Context) (int, error) {
	return sqlitedb.Value[int](ctx, s.db, `SELECT coalesce(max(rowid), 0) FROM entries`)
}

func scanEntry(rows *sql.Rows, e *graphrepo.Entry) error { return rows.Scan(&e.ID, &e.Seq, &e.Body) }

// NewestEntries implements graphrepo.Journal.
func (s *Store) NewestEntries(ctx context.Context, limit int) ([]graphrepo.Entry, error) {
	return sqlitedb.Collect(ctx, s.db, scanEntry, `SELECT id, seq, '' FROM entries ORDER BY seq DESC LIMIT ?1`, limit)
}

// Entries implements graphrepo.Journal.
func (s *Store) Entries(ctx context.Context, ids []string, whole bool) ([]graphrepo.Entry, error) {
	return sqlitedb.Collect(ctx, s.db, scanEntry, `SELECT id, seq, iif(?1, body, '') FROM entries WHERE id`+inList, whole, list(ids))
}
