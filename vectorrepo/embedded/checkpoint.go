package embedded

import (
	"context"

	"github.com/stemma-memory/stemma/internal/sqlitedb"
)

// Checkpoint implements vectorrepo.Checkpointer.
func (x *Index) Checkpoint(ctx context.Context) (int64, error) {
	return sqlitedb.Value[int64](ctx, x.db, `SELECT checkpoint FROM settings`)
}

// AdvanceCheckpoint implements vectorrepo.Checkpointer.
func (x *Index) AdvanceCheckpoint(ctx context.Context, atLeast, number int64) error {
	return x.db.Write(ctx, func(tx *sqlitedb.Tx) error {
		_, err := tx.Exec(ctx, `UPDATE settings SET checkpoint = ?2 WHERE checkpoint BETWEEN ?1 AND ?2`, atLeast, number)
		return err
	})
}
