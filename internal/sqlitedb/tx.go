package sqlitedb

import (
	"context"
	"database/sql"
)

// Tx is a write transaction.
type Tx struct {
	db *DB
	// opening, unless nil, runs first once the transaction has begun.
	opening func(*Tx) error
	// leave gives up the writer. It is nil until the transaction has begun.
	leave func()

	wipes     bool
	widened   bool
	committed []func()
}

// Each implements Querier. Until the transaction has begun, it reads committed data.
func (tx *Tx) Each(ctx context.Context, query string, args []any, do func(*sql.Rows) error) error {
	if tx.leave == nil {
		return tx.db.Each(ctx, query, args, do)
	}
	return tx.db.explain(each(ctx, &tx.db.writer, query, args, do))
}

// Exec runs a statement, and returns how many rows it changed.
func (tx *Tx) Exec(ctx context.Context, query string, args ...any) (int, error) {
	if err := tx.Begin(ctx); err != nil {
		return 0, err
	}
	return tx.db.exec(query, args...)
}

// exec is for whoever holds the writer.
func (db *DB) exec(query string, args ...any) (int, error) {
	statement, err := db.writer.get(context.Background(), query)
	if err != nil {
		return 0, db.explain(err)
	}
	result, err := statement.Exec(args...)
	if err != nil {
		return 0, db.explain(err)
	}
	n, err := result.RowsAffected()
	return int(n), err
}

// Begin waits for the writer, unless the transaction has it. Call it before a query that changes rows.
func (tx *Tx) Begin(ctx context.Context) error {
	if err := ctx.Err(); err != nil || tx.leave != nil {
		return err
	}
	leave, err := tx.db.takeWriter(ctx)
	if err != nil {
		return err
	}
	if _, err := tx.db.exec("BEGIN IMMEDIATE"); err != nil {
		leave()
		return err
	}
	tx.leave = leave
	if tx.opening == nil {
		return nil
	}
	return tx.opening(tx)
}

func (db *DB) takeWriter(ctx context.Context) (leave func(), err error) {
	release, err := db.writers.Acquire(ctx, 1)
	if err != nil {
		return nil, err
	}
	select {
	case db.turn <- struct{}{}:
		return func() { <-db.turn; release() }, nil
	case <-ctx.Done():
		release()
		return nil, ctx.Err()
	}
}

// Wipe asks that, before Write returns, no file holds what has been deleted or overwritten.
func (tx *Tx) Wipe() { tx.wipes = true }

// Widen keeps more pages in memory until Write returns, for a transaction that changes rows all over the file.
func (tx *Tx) Widen(ctx context.Context) error {
	if err := tx.Begin(ctx); err != nil {
		return err
	}
	tx.widened = true
	_, err := tx.db.conn.ExecContext(context.WithoutCancel(ctx), "PRAGMA "+wideCache)
	return err
}

// OnCommit has do called once the transaction is on disk and before the next
// one begins, even if Write goes on to fail at wiping.
func (tx *Tx) OnCommit(do func()) { tx.committed = append(tx.committed, do) }

// Write runs do in a transaction, which is on disk when it returns nil.
func (db *DB) Write(ctx context.Context, do func(*Tx) error) error {
	return db.WriteLate(ctx, nil, func(tx *Tx) error {
		if err := tx.Begin(ctx); err != nil {
			return err
		}
		return do(tx)
	})
}

// WriteLate is Write for a transaction that begins at its first change, and then runs
// opening first. Others have the writer until then, so the caller must keep them from the rows that it reads.
func (db *DB) WriteLate(ctx context.Context, opening, do func(*Tx) error) error {
	tx := &Tx{db: db, opening: opening}
	defer tx.end()
	err := tx.commitAfter(func() error {
		if err := do(tx); err != nil || tx.leave != nil {
			return err
		}
		return tx.Begin(ctx)
	})
	if err != nil {
		if full(err) && tx.leave != nil {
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
	if db.logIsDue() {
		_ = db.wipe(context.Background()) // The commit stands. The next one tries again.
	}
	return nil
}

func (tx *Tx) end() {
	if tx.widened {
		_, _ = tx.db.conn.ExecContext(context.Background(), "PRAGMA "+smallCache) // A failure costs memory only.
	}
	if tx.leave != nil {
		tx.leave()
	}
}

// commitAfter commits if do succeeds, and otherwise rolls back what has begun.
func (tx *Tx) commitAfter(do func() error) error {
	committed := false
	defer func() {
		if !committed && tx.leave != nil {
			_, _ = tx.db.exec("ROLLBACK") // After some errors SQLite has rolled back already.
		}
	}()
	err := do()
	if err == nil {
		_, err = tx.db.exec("COMMIT")
	}
	committed = err == nil
	return err
}
