package sqlitedb

import (
	"context"
	"database/sql"
	"fmt"
	"path/filepath"

	"github.com/stemma-memory/stemma/internal/migrate"
)

// Step is a migration step. Schema, Backfill and BackfillFunc make the usual
// ones, and migrate.Batches one for a table that has no rowid.
type Step = migrate.Step[*Tx]

// Schema returns a step that runs statements, separated by semicolons, in one transaction.
func Schema(name, statements string) Step {
	return migrate.Once(name, func(ctx context.Context, tx *Tx) error {
		_, err := tx.db.conn.ExecContext(context.WithoutCancel(ctx), statements)
		return err
	})
}

// Backfill returns a step that runs a statement for each batch of a table's
// rows. The statement selects them with: rowid > ?1 AND rowid <= ?2.
func Backfill(name, table, statement string) Step {
	return BackfillFunc(name, table, func(ctx context.Context, tx *Tx, after, last int64) error {
		_, err := tx.Exec(ctx, statement, after, last)
		return err
	})
}

// BackfillFunc is Backfill for work that needs Go.
func BackfillFunc(name, table string, do func(ctx context.Context, tx *Tx, after, last int64) error) Step {
	lastOfBatch := fmt.Sprintf(`SELECT coalesce(max(id), 0) FROM (SELECT rowid AS id FROM %s WHERE rowid > ?1 ORDER BY rowid LIMIT ?2)`, table)
	return migrate.Batches(name, func(ctx context.Context, tx *Tx, after int64) (int64, error) {
		last, err := Value[int64](ctx, tx, lastOfBatch, after, migrate.BatchSize)
		if err != nil || last == 0 {
			return 0, err
		}
		return last, do(ctx, tx, after, last)
	})
}

// migrate moves the format first, so that an older release refuses a file that
// is half migrated. It writes nothing to a file that is up to date.
func (db *DB) migrate(ctx context.Context, isNew bool) error {
	format, err := Value[int](ctx, db, "PRAGMA user_version")
	if err != nil {
		return err
	}
	if format < db.options.Format {
		err := db.Write(ctx, func(tx *Tx) error {
			_, err := tx.Exec(ctx, fmt.Sprintf("PRAGMA user_version = %d", db.options.Format))
			return err
		})
		if err != nil {
			return err
		}
	}
	if len(db.options.Steps) == 0 {
		return nil
	}
	report := migrate.Reporter(ctx, filepath.Base(db.options.Path))
	if isNew {
		report = migrate.Quiet
	}
	return migrate.Run(ctx, journal{db}, db.options.Steps, report)
}

// journal implements migrate.Journal. The file's lock keeps other processes out.
type journal struct{ db *DB }

func (j journal) Cursors(ctx context.Context) (map[string]migrate.Cursor, error) {
	err := j.db.Write(ctx, func(tx *Tx) error {
		_, err := tx.Exec(ctx, `CREATE TABLE IF NOT EXISTS migrations (step TEXT PRIMARY KEY, cursor TEXT NOT NULL) STRICT, WITHOUT ROWID`)
		return err
	})
	if err != nil {
		return nil, err
	}
	cursors := map[string]migrate.Cursor{}
	return cursors, j.db.Each(ctx, `SELECT step, cursor FROM migrations`, nil, func(rows *sql.Rows) error {
		var step string
		var cursor migrate.Cursor
		err := rows.Scan(&step, &cursor)
		cursors[step] = cursor
		return err
	})
}

func (j journal) Advance(ctx context.Context, step string, batch func(*Tx, migrate.Cursor) (migrate.Cursor, error)) error {
	return j.db.Write(ctx, func(tx *Tx) error {
		at, err := Value[migrate.Cursor](ctx, tx, `SELECT cursor FROM migrations WHERE step = ?1`, step)
		if err != nil {
			return err
		}
		next, err := batch(tx, at)
		if err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `INSERT OR REPLACE INTO migrations VALUES (?1, ?2)`, step, string(next))
		return err
	})
}
