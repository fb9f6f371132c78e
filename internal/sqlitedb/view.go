package sqlitedb

import (
	"context"
	"database/sql"
)

// snapshot is a read transaction.
type snapshot struct {
	db       *DB
	prepared statements
}

// Each implements Querier.
func (s *snapshot) Each(ctx context.Context, query string, args []any, do func(*sql.Rows) error) error {
	return s.db.explain(each(ctx, &s.prepared, query, args, do))
}

// View runs do on the data as it is at its first query. A wipe waits for it.
func (db *DB) View(ctx context.Context, do func(Querier) error) error {
	conn, err := db.pool.Conn(ctx)
	if err != nil {
		return db.explain(err)
	}
	defer conn.Close()
	defer db.noteRead()()
	tx, err := conn.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		return db.explain(err)
	}
	defer tx.Rollback() // It closes the prepared statements too.
	return do(&snapshot{db: db, prepared: statements{prepare: tx.PrepareContext}})
}
