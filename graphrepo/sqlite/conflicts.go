package sqlite

import (
	"context"
	"database/sql"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
	"github.com/stemma-memory/stemma/memory"
)

const (
	// givenTopics starts a statement with the memories in ?2, and their topics together with those in ?3.
	givenTopics = `WITH given AS (SELECT m.serial, m.topic` + bySerial + `WHERE m.id IS NOT NULL),
		topics AS (SELECT topic FROM given UNION SELECT value FROM json_each(?3)), `
	rivalColumns = ` SELECT m.serial, m.id, m.claim, m.rank, m.status,
		nullif((SELECT json_group_array(child) FROM links INDEXED BY links_parent WHERE ns = ?1 AND parent = m.serial AND tie = 1), '[]')`
)

func scanRival(rows *sql.Rows, rival *memory.Rival) error {
	return rows.Scan(&rival.Serial, &rival.ID, fromJSON(&rival.Claim), fromJSON(&rival.Rank), &rival.Status, fromJSON(&rival.SupersededBy))
}

func (r reader) Rivals(ctx context.Context, serials []int64, topics []string) ([]memory.Rival, error) {
	return sqlitedb.Collect(ctx, r.q, scanRival, givenTopics+`reached (serial) AS (
		SELECT serial FROM given
		UNION SELECT m.serial FROM topics t CROSS JOIN memories m INDEXED BY memories_standing ON m.ns = ?1 AND m.topic = t.topic)`+
		rivalColumns+fromReached, r.ns, list(serials), list(topics))
}

func (r reader) Unsettled(ctx context.Context, serials []int64, topics []string) ([]memory.Rival, error) {
	const others = ` UNION SELECT m.serial FROM winners w CROSS JOIN memories m INDEXED BY memories_claim ON m.ns = ?1 AND m.topic = w.topic AND `
	return sqlitedb.Collect(ctx, r.q, scanRival, givenTopics+`
		winners AS MATERIALIZED (SELECT m.serial, m.topic, m.value_key FROM topics t CROSS JOIN memories m ON m.rowid = (
			SELECT c.rowid FROM memories c INDEXED BY memories_standing WHERE c.ns = ?1 AND c.topic = t.topic
				AND NOT EXISTS (SELECT 1 FROM links INDEXED BY links_parent WHERE ns = ?1 AND parent = c.serial AND tie = 1)
			ORDER BY c.standing DESC LIMIT 1)),
		reached (serial) AS (SELECT serial FROM given UNION SELECT serial FROM winners`+
		others+`m.status = 'current' AND m.value_key < w.value_key`+
		others+`m.status = 'current' AND m.value_key > w.value_key`+
		others+`m.status = 'outranked' AND m.value_key = w.value_key)`+
		rivalColumns+fromReached, r.ns, list(serials), list(topics))
}

func (r reader) Strongest(ctx context.Context, topics []string, page graphrepo.RivalPage) ([]memory.Rival, error) {
	return sqlitedb.Collect(ctx, r.q, scanRival, rivalColumns+` FROM json_each(?2) t CROSS JOIN memories m ON m.rowid IN (
		SELECT c.rowid FROM memories c INDEXED BY memories_standing
		WHERE c.ns = ?1 AND c.topic = t.value AND c.standing < ?3 AND c.status <> 'superseded' AND c.value_key <> ?4
		ORDER BY c.standing DESC LIMIT ?5)`, r.ns, list(topics), page.Ceiling(), page.Except, page.Limit)
}

// Disputed seeks each topic afresh, and so steps over the memories of a crowded one.
func (r reader) Disputed(ctx context.Context, after string, limit int) ([]string, error) {
	const next = `(SELECT min(topic) FROM memories INDEXED BY memories_claim WHERE ns = ?1 AND status = 'outranked' AND topic > `
	return sqlitedb.Column[string](ctx, r.q, `WITH RECURSIVE found (name) AS (
			SELECT `+next+`?2) UNION ALL SELECT `+next+`found.name) FROM found WHERE name IS NOT NULL LIMIT ?3)
		SELECT name FROM found WHERE name IS NOT NULL ORDER BY name`, r.ns, after, limit)
}

// fillClaimKeys gives the memories of format 1 the keys by which claims are indexed.
func fillClaimKeys(ctx context.Context, tx *sqlitedb.Tx, after, last int64) error {
	// Serial holds the rowid here.
	claims, err := sqlitedb.Collect(ctx, tx, func(rows *sql.Rows, r *memory.Rival) error {
		return rows.Scan(&r.Serial, fromJSON(&r.Claim), fromJSON(&r.Rank))
	}, `SELECT rowid, claim, rank FROM memories WHERE rowid > ?1 AND rowid <= ?2 AND topic IS NOT NULL`, after, last)
	if err != nil {
		return err
	}
	for _, r := range claims {
		if _, err := tx.Exec(ctx, `UPDATE memories SET standing = ?2, value_key = ?3 WHERE rowid = ?1`, r.Serial, r.Rank.SortKey(), r.Claim.ValueKey()); err != nil {
			return err
		}
	}
	return nil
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
