package sqlite

import (
	"context"
	"database/sql"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
	"github.com/stemma-memory/stemma/memory"
)

const (
	// givenTopics starts a statement with the memories in ?2, and their topics together with those in ?3.
	givenTopics = `WITH given AS (SELECT m.serial, m.topic` + bySerial + `WHERE m.id IS NOT NULL),
		topics AS (SELECT topic FROM given UNION SELECT value FROM json_each(?3)), `
	rivalColumns = ` SELECT m.serial, m.id, m.claim, m.rank, m.status, m.sightings, m.timeline, m.belief ->> 'expires_at' IS NOT NULL,
		nullif((SELECT json_group_object(CAST(l.child AS TEXT), json_set(coalesce(l.observation, '{}'), '$.Expires', json(iif(n.belief ->> 'expires_at' IS NULL, 'false', 'true'))))
			FROM links l INDEXED BY links_parent CROSS JOIN memories n ON n.ns = ?1 AND n.serial = l.child
			WHERE l.ns = ?1 AND l.parent = m.serial AND l.tie = 1), '{}')`
)

func scanRival(rows *sql.Rows, rival *memory.Rival) error {
	err := rows.Scan(&rival.Serial, &rival.ID, fromJSON(&rival.Claim), fromJSON(&rival.Rank), &rival.Status,
		fromJSON(&rival.Sightings), fromJSON(&rival.Timeline), &rival.Expires, fromJSON(&rival.Successors))
	rival.SupersededBy = lists.SortedKeys(rival.Successors)
	return err
}

func (r reader) Rivals(ctx context.Context, serials []int64, topics []string) ([]memory.Rival, error) {
	return sqlitedb.Collect(ctx, r.q, scanRival, givenTopics+`reached (serial) AS (
		SELECT serial FROM given
		UNION SELECT m.serial FROM topics t CROSS JOIN memories m INDEXED BY memories_standing ON m.ns = ?1 AND m.topic = t.topic)`+
		rivalColumns+fromReached, r.ns, list(serials), list(topics))
}

func (r reader) SomeRivals(ctx context.Context, by graphrepo.RivalSelector) ([]memory.Rival, error) {
	return sqlitedb.Collect(ctx, r.q, scanRival, `WITH reached (serial) AS (
		SELECT m.serial`+bySerial+`WHERE m.id IS NOT NULL
		UNION SELECT m.serial FROM json_each(?3) t CROSS JOIN memories m INDEXED BY memories_reach ON m.ns = ?1 AND m.topic = t.key AND m.reach >= t.value
		UNION SELECT m.serial FROM json_each(?4) c CROSS JOIN memories m INDEXED BY memories_claim
			ON m.ns = ?1 AND m.status = 'outranked' AND m.topic = c.value ->> 'Topic' AND m.value_key = c.value ->> 'Value')`+
		rivalColumns+fromReached, r.ns, list(by.Serials), asJSON(by.Reaching), list(by.Outranked))
}

func (r reader) Strongest(ctx context.Context, topics []string, page graphrepo.RivalPage) ([]memory.Rival, error) {
	return sqlitedb.Collect(ctx, r.q, scanRival, rivalColumns+` FROM json_each(?2) t CROSS JOIN memories m ON m.rowid IN (
		SELECT c.rowid FROM memories c INDEXED BY memories_standing
		WHERE c.ns = ?1 AND c.topic = t.value AND c.standing < ?3 AND c.status <> 'superseded' AND c.value_key <> ?4
		ORDER BY c.standing DESC LIMIT ?5)`, r.ns, list(topics), page.Ceiling(), page.Except, page.Limit)
}

func (r reader) Disputed(ctx context.Context, after string, limit int) ([]string, error) {
	return r.topics(ctx, `memories_claim WHERE status = 'outranked' AND`, after, limit)
}

func (r reader) Topics(ctx context.Context, after string, limit int) ([]string, error) {
	return r.topics(ctx, `memories_standing WHERE`, after, limit)
}

// topics seeks each afresh, and so steps over the memories of a crowded one.
func (r reader) topics(ctx context.Context, indexAndCondition, after string, limit int) ([]string, error) {
	next := `(SELECT min(topic) FROM memories INDEXED BY ` + indexAndCondition + ` ns = ?1 AND topic > `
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

func (w writer) SetVerdicts(ctx context.Context, verdicts map[int64]memory.Verdict, stamp graphrepo.Stamp) error {
	statuses := map[int64]memory.Status{}
	for serial, v := range verdicts {
		statuses[serial] = v.Status
		err := w.exec(ctx, `UPDATE memories SET status = ?3, timeline = nullif(?4, '{}'), reach = ?5 WHERE ns = ?1 AND serial = ?2`,
			serial, string(v.Status), asJSON(v.Timeline), orNull(v.Timeline.Reach))
		if err != nil {
			return err
		}
	}
	if stamp.Revision == 0 {
		return nil
	}
	return w.SetStatuses(ctx, statuses, stamp)
}
