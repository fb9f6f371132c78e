package sqlite

import (
	"context"
	"database/sql"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
)

// Checkpoint implements graphrepo.Checkpointer.
func (s *Store) Checkpoint(ctx context.Context) (c graphrepo.Checkpoint, err error) {
	err = s.db.Each(ctx, `SELECT id, index_id, checkpoint_begun, checkpoint_finished FROM store`, nil, func(rows *sql.Rows) error {
		return rows.Scan(&c.RecordID, &c.IndexID, &c.Begun, &c.Finished)
	})
	return c, err
}

// BeginCheckpoint implements graphrepo.Checkpointer.
func (s *Store) BeginCheckpoint(ctx context.Context, last graphrepo.Checkpoint, number int64) (bool, error) {
	var changed int
	err := s.db.Write(ctx, func(tx *sqlitedb.Tx) (err error) {
		changed, err = tx.Exec(ctx, `UPDATE store SET checkpoint_begun = ?3 WHERE index_id = ?1 AND checkpoint_begun = ?2`, last.IndexID, last.Begun, number)
		return err
	})
	return changed > 0, err
}

// FinishCheckpoint implements graphrepo.Checkpointer.
func (s *Store) FinishCheckpoint(ctx context.Context, indexID string, number int64) error {
	return s.db.Write(ctx, func(tx *sqlitedb.Tx) error {
		_, err := tx.Exec(ctx, `UPDATE store SET checkpoint_finished = ?2 WHERE index_id = ?1 AND ?2 BETWEEN checkpoint_finished AND checkpoint_begun`, indexID, number)
		return err
	})
}
