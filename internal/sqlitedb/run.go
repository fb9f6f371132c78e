package sqlitedb

import (
	"context"
	"database/sql"
	"os"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/internal/fair"
)

const (
	// maxLog is the size at which the write-ahead log is folded into the file. That holds the
	// writer until every read has ended, so during a long read it is put off until overdueLog.
	maxLog, overdueLog = 4 << 20, 64 << 20
	longRead           = 10 * time.Millisecond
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
	defer db.noteRead()()
	return db.explain(each(ctx, &db.readers, query, args, do))
}

// noteRead counts a read among the long ones once it has lasted, until ended is called.
func (db *DB) noteRead() (ended func()) {
	timer := time.AfterFunc(longRead, func() { db.longReads.Add(1) })
	return func() {
		if !timer.Stop() {
			db.longReads.Add(-1)
		}
	}
}

// logIsDue reports whether the log should be folded into the file now.
func (db *DB) logIsDue() bool {
	log, err := os.Stat(db.options.Path + "-wal")
	return err == nil && (log.Size() > overdueLog || log.Size() > maxLog && db.longReads.Load() <= 0)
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
