package sqlite

import (
	"context"
	"database/sql"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
	"github.com/stemma-memory/stemma/memory"
)

func (r reader) Rivals(ctx context.Context, serials []int64, topics []string) ([]memory.Rival, error) {
	return sqlitedb.Collect(ctx, r.q, func(rows *sql.Rows, rival *memory.Rival) error {
		return rows.Scan(&rival.Serial, &rival.ID, fromJSON(&rival.Claim), fromJSON(&rival.Rank), &rival.Status, fromJSON(&rival.SupersededBy))
	}, `WITH given AS (SELECT m.serial, m.topic`+bySerial+`WHERE m.id IS NOT NULL),
		topics AS (SELECT topic FROM given UNION SELECT value FROM json_each(?3)),
		reached (serial) AS (
			SELECT serial FROM given
			UNION SELECT m.serial FROM topics t CROSS JOIN memories m INDEXED BY memories_topic ON m.ns = ?1 AND m.topic = t.topic)
		SELECT m.serial, m.id, m.claim, m.rank, m.status,
			nullif((SELECT json_group_array(child) FROM links INDEXED BY links_parent WHERE ns = ?1 AND parent = m.serial AND tie = 1), '[]')`+fromReached,
		r.ns, list(serials), list(topics))
}

func (r reader) Disputed(ctx context.Context, after string, limit int) ([]string, error) {
	return sqlitedb.Column[string](ctx, r.q, `SELECT DISTINCT topic FROM memories INDEXED BY memories_topic
		WHERE ns = ?1 AND topic > ?2 AND status = 'outranked' ORDER BY topic LIMIT ?3`, r.ns, after, limit)
}

func (w writer) SetStatuses(ctx context.Context, statuses map[int64]memory.Status, stamp graphrepo.Stamp) error {
	for serial, status := range statuses {
		err := w.exec(ctx, `UPDATE memories SET status = ?3, revision = ?4, due = ?5, attempts = NULL WHERE ns = ?1 AND serial = ?2`,
			serial, string(status), stamp.Revision, stamp.Due.UnixMilli())
		if err != nil {
			return err
		}
	}
	return nil
}
