// Package sqlite keeps the record in one SQLite file.
//
// A list goes to a statement as one JSON parameter, for json_each. CROSS JOIN
// keeps that list, or the frontier of a traversal, as the outer loop.
package sqlite

import (
	"context"
	"database/sql"
	"path/filepath"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/locks"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
)

// Store implements graphrepo.Store.
type Store struct {
	db    *sqlitedb.DB
	locks *locks.ByName
}

// Open opens or creates graph.db in a folder, migrates it, and keeps other processes out of it.
func Open(dir string) (*Store, error) {
	db, err := sqlitedb.Open(sqlitedb.Options{
		Path: filepath.Join(dir, "graph.db"), Format: format, Schema: schema, Steps: migrations,
		Remedy: "restore the folder from a backup, or salvage a copy with the sqlite3 shell's .recover",
	})
	if err != nil {
		return nil, err
	}
	return &Store{db: db, locks: &locks.ByName{}}, nil
}

// Name implements graphrepo.Store.
func (s *Store) Name() string { return "sqlite" }

// Close implements graphrepo.Store.
func (s *Store) Close() error { return s.db.Close() }

// Ping implements graphrepo.Store.
func (s *Store) Ping(ctx context.Context) error { return s.db.Ping(ctx) }

// Prepare implements graphrepo.Store.
func (s *Store) Prepare(ctx context.Context) (string, error) {
	return sqlitedb.Value[string](ctx, s.db, `SELECT id FROM store`)
}

// IndexID implements graphrepo.Store.
func (s *Store) IndexID(ctx context.Context) (string, error) {
	return sqlitedb.Value[string](ctx, s.db, `SELECT index_id FROM store`)
}

// SetIndexID implements graphrepo.Store.
func (s *Store) SetIndexID(ctx context.Context, id string) error {
	return s.db.Write(ctx, func(tx *sqlitedb.Tx) error {
		_, err := tx.Exec(ctx, `UPDATE store SET index_id = ?1, checkpoint_finished = 0`, id)
		return err
	})
}

// Namespaces implements graphrepo.Store.
func (s *Store) Namespaces(ctx context.Context, after string, limit int) ([]string, error) {
	return sqlitedb.Column[string](ctx, s.db, `
		SELECT name FROM namespaces
		WHERE name > ?1 AND (EXISTS (SELECT 1 FROM memories WHERE ns = name) OR EXISTS (SELECT 1 FROM revoked WHERE ns = name)
			OR EXISTS (SELECT 1 FROM assertions WHERE ns = namespaces.name))
		ORDER BY name LIMIT ?2`, after, limit)
}

// Read implements graphrepo.Store.
func (s *Store) Read(namespace string) graphrepo.Reader { return reader{s.db, namespace} }

// Write implements graphrepo.Store. The file has one writer, which a transaction
// takes only at its first change, so that a long plan holds up no other namespace.
func (s *Store) Write(ctx context.Context, namespace string, lease graphrepo.Lease, do func(graphrepo.Tx, graphrepo.Turn) error) error {
	unlock, err := s.locks.Lock(ctx, namespace)
	if err != nil {
		return err
	}
	defer unlock()
	at, err := positionOf(ctx, s.db, namespace)
	if err != nil {
		return err
	}
	first := max(at.Clock+1, lease.Floor)
	takeLease := func(tx *sqlitedb.Tx) error {
		_, err := tx.Exec(ctx, `REPLACE INTO namespaces VALUES (?1, ?2)`, namespace, first+lease.Count-1)
		return err
	}
	return s.db.WriteLate(ctx, takeLease, func(tx *sqlitedb.Tx) error {
		return do(writer{reader{tx, namespace}, tx}, graphrepo.Turn{First: first, Sweeping: at.Sweeping})
	})
}

func positionOf(ctx context.Context, q sqlitedb.Querier, namespace string) (at graphrepo.Position, err error) {
	err = q.Each(ctx, `SELECT clock, EXISTS (SELECT 1 FROM steps WHERE ns = ?1) FROM namespaces WHERE name = ?1`, []any{namespace},
		func(rows *sql.Rows) error { return rows.Scan(&at.Clock, &at.Sweeping) })
	return at, err
}

// reader and writer work in one namespace, which is ?1 in their statements.
type reader struct {
	q  sqlitedb.Querier
	ns string
}

type writer struct {
	reader
	tx *sqlitedb.Tx
}

func (w writer) exec(ctx context.Context, query string, args ...any) error {
	_, err := w.tx.Exec(ctx, query, append([]any{w.ns}, args...)...)
	return err
}

// execAll runs statements that take the same parameters.
func (w writer) execAll(ctx context.Context, queries []string, args ...any) error {
	for _, query := range queries {
		if err := w.exec(ctx, query, args...); err != nil {
			return err
		}
	}
	return nil
}
