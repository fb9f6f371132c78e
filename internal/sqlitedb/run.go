package sqlitedb

import (
	"context"
	"database/sql"
	"os"
	"slices"

	"github.com/stemma-memory/stemma/internal/fair"
)

const (
	// maxLog is the size at which the write-ahead log is folded into the file.
	maxLog = 16 << 20
	// Page caches stay small: each connection has its own, and the system caches the file too. The sizes are in KiB.
	smallCache, wideCache = "cache_size(-1024)", "cache_size(-49152)"
)

// Querier is a DB, for reading, or a Tx.
type Querier interface {
	// Each calls do with every row. do must not use this or any other Querier.
	Each(ctx context.Context, query string, args []any, do func(*sql.Rows) error) error
}

// Each implements Querier.
func (db *DB) Each(ctx context.Context, query string, args []any, do func(*sql.Rows) error) error {
	release, err := fair.Processor.Acquire(ctx, 1)
	if err != nil {
		return err
	}
	defer release()
	return db.explain(each(ctx, &db.readers, query, args, do))
}

// each does not hand ctx to the driver, whose interrupt can land on the next
// statement of the connection, or roll back a transaction unasked.
func each(ctx context.Context, s *statements, query string, args []any, do func(*sql.Rows) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	statement, err := s.get(context.Background(), query)
	if err != nil {
		return err
	}
	rows, err := statement.Query(args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := do(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// Collect returns a query's rows, each read by scan.
func Collect[T any](ctx context.Context, q Querier, scan func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	var items []T
	err := q.Each(ctx, query, args, func(rows *sql.Rows) error {
		if len(items) == cap(items) {
			// Append grows a long list by a quarter, and so would allocate five times its size in all.
			items = slices.Grow(items, len(items))
		}
		items = append(items, *new(T))
		return scan(rows, &items[len(items)-1])
	})
	return items, err
}

// Column returns a query's only column.
func Column[T any](ctx context.Context, q Querier, query string, args ...any) ([]T, error) {
	return Collect(ctx, q, func(rows *sql.Rows, item *T) error { return rows.Scan(item) }, query, args...)
}

// Value returns the only value of a query, or the zero value if it has no row.
func Value[T any](ctx context.Context, q Querier, query string, args ...any) (value T, err error) {
	err = q.Each(ctx, query, args, func(rows *sql.Rows) error { return rows.Scan(&value) })
	return value, err
}

// Tx is a write transaction.
type Tx struct {
	db        *DB
	wipes     bool
	widened   bool
	committed []func()
}

// Each implements Querier.
func (tx *Tx) Each(ctx context.Context, query string, args []any, do func(*sql.Rows) error) error {
	return tx.db.explain(each(ctx, &tx.db.writer, query, args, do))
}

// Exec runs a statement, and returns how many rows it changed.
func (tx *Tx) Exec(ctx context.Context, query string, args ...any) (int, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	statement, err := tx.db.writer.get(context.Background(), query)
	if err != nil {
		return 0, tx.db.explain(err)
	}
	result, err := statement.Exec(args...)
	if err != nil {
		return 0, tx.db.explain(err)
	}
	n, err := result.RowsAffected()
	return int(n), err
}

// Wipe asks that, before Write returns, no file holds what has been deleted or overwritten.
func (tx *Tx) Wipe() { tx.wipes = true }

// Widen keeps more pages in memory until Write returns, for a transaction that changes rows all over the file.
func (tx *Tx) Widen(ctx context.Context) error {
	tx.widened = true
	_, err := tx.db.conn.ExecContext(context.WithoutCancel(ctx), "PRAGMA "+wideCache)
	return err
}

func (tx *Tx) narrow() {
	if tx.widened {
		_, _ = tx.db.conn.ExecContext(context.Background(), "PRAGMA "+smallCache) // A failure costs memory only.
	}
}

// OnCommit has do called once the transaction is on disk and before the next
// one begins, even if Write goes on to fail at wiping.
func (tx *Tx) OnCommit(do func()) { tx.committed = append(tx.committed, do) }

// Write runs do in a transaction, which is on disk when it returns nil.
func (db *DB) Write(ctx context.Context, do func(*Tx) error) error {
	release, err := db.writers.Acquire(ctx, 1)
	if err != nil {
		return err
	}
	defer release()
	select {
	case db.turn <- struct{}{}:
		defer func() { <-db.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	tx := &Tx{db: db}
	defer tx.narrow()
	if err := tx.run(func() error { return do(tx) }); err != nil {
		if full(err) {
			_ = db.wipe(context.Background()) // Emptying the log may make room for the next try.
		}
		return err
	}
	for _, do := range tx.committed {
		do()
	}
	db.unwiped = db.unwiped || tx.wipes
	if tx.wipes {
		return wipePending(db.wipe(context.Background()))
	}
	if log, err := os.Stat(db.options.Path + "-wal"); err == nil && log.Size() > maxLog {
		_ = db.wipe(context.Background()) // The commit stands. The next one tries again.
	}
	return nil
}

func (tx *Tx) run(do func() error) error {
	ctx := context.Background()
	if _, err := tx.Exec(ctx, "BEGIN IMMEDIATE"); err != nil {
		return err
	}
	committed := false
	defer func() {
		if !committed {
			_, _ = tx.Exec(ctx, "ROLLBACK") // After some errors SQLite has rolled back already.
		}
	}()
	err := do()
	if err == nil {
		_, err = tx.Exec(ctx, "COMMIT")
	}
	committed = err == nil
	return err
}

// Ping checks that the file can be read, and finishes a wipe that had failed.
func (db *DB) Ping(ctx context.Context) error {
	select {
	case db.turn <- struct{}{}:
		if db.unwiped {
			_ = db.wipe(context.Background()) // It was reported when it first failed.
		}
		<-db.turn
	default:
	}
	_, err := Value[int](fair.WithoutTenant(ctx), db, "PRAGMA user_version")
	return err
}
