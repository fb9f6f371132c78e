package sqlite

import (
	"context"
	"database/sql"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
	"github.com/stemma-memory/stemma/memory"
)

// UNION, unlike UNION ALL, visits each node once however many paths lead to it.
const (
	// down continues a table called reached to the children of its rows.
	down = ` UNION SELECT l.child FROM reached r CROSS JOIN links l INDEXED BY links_parent ON l.ns = ?1 AND l.parent = r.serial `
	// descendants are those of ?2, and ?2 itself.
	descendants = `WITH RECURSIVE reached (serial) AS (SELECT ?2` + down + `AND l.tie = 0) `
	ancestors   = `WITH RECURSIVE reached (serial) AS (SELECT ?2
		UNION SELECT l.parent FROM reached r CROSS JOIN links l ON l.ns = ?1 AND l.child = r.serial AND l.tie = 0) `
	fromReached = ` FROM reached r CROSS JOIN memories m ON m.ns = ?1 AND m.serial = r.serial`

	nodeColumns = `SELECT m.serial, m.id, nullif((SELECT json_group_array(parent) FROM links WHERE ns = ?1 AND child = m.serial AND tie = 0), '[]')`
)

func scanNode(rows *sql.Rows, n *memory.Node) error {
	return rows.Scan(&n.Serial, nullableText(&n.ID), fromJSON(&n.Parents))
}

func (r reader) Ancestors(ctx context.Context, serial int64) ([]memory.Node, error) {
	return sqlitedb.Collect(ctx, r.q, scanNode, ancestors+nodeColumns+fromReached, r.ns, serial)
}

func (r reader) Descendants(ctx context.Context, serial int64) ([]memory.Node, error) {
	return sqlitedb.Collect(ctx, r.q, scanNode, descendants+nodeColumns+fromReached, r.ns, serial)
}

func (r reader) Kin(ctx context.Context, serials []int64) ([]memory.Kin, error) {
	return sqlitedb.Collect(ctx, r.q, func(rows *sql.Rows, k *memory.Kin) error {
		return rows.Scan(&k.Serial, nullableText(&k.ID), fromJSON(&k.Parents), nullableInt(&k.ReplacedBy), nullableInt(&k.ReplacedSince), nullableInt(&k.UnderminedSince))
	}, `WITH RECURSIVE reached (serial) AS (SELECT value FROM json_each(?2)`+down+`AND l.tie = 0),
		kin (serial) AS (SELECT serial FROM reached UNION SELECT l.parent FROM kin k CROSS JOIN links l ON l.ns = ?1 AND l.child = k.serial AND l.tie = 0) `+
		nodeColumns+`, m.timeline ->> 'replaced_by', m.timeline ->> 'replaced_since', m.undermined_since
		FROM kin k CROSS JOIN memories m ON m.ns = ?1 AND m.serial = k.serial`, r.ns, list(serials))
}

func (r reader) Derived(ctx context.Context) ([]memory.Node, error) {
	return sqlitedb.Collect(ctx, r.q, scanNode,
		`WITH reached (serial) AS (SELECT DISTINCT child FROM links WHERE ns = ?1 AND tie = 0) `+nodeColumns+fromReached, r.ns)
}

func (r reader) Trails(ctx context.Context) ([]graphrepo.Trail, error) {
	return sqlitedb.Collect(ctx, r.q, func(rows *sql.Rows, t *graphrepo.Trail) error {
		return rows.Scan(&t.Serial, nullableText(&t.ID), fromJSON(&t.Parents), &t.Followed)
	}, nodeColumns+`, EXISTS (SELECT 1 FROM links l INDEXED BY links_parent CROSS JOIN memories c ON c.ns = ?1 AND c.serial = l.child
			WHERE l.ns = ?1 AND l.parent = m.serial AND l.tie = 0 AND c.id IS NOT NULL)
		FROM memories m INDEXED BY memories_id WHERE m.ns = ?1 AND m.id IS NULL`, r.ns)
}

func (r reader) Leading(ctx context.Context, tie graphrepo.Tie, candidates []int64, target int64) ([]int64, error) {
	return sqlitedb.Column[int64](ctx, r.q, `
		WITH RECURSIVE reached (serial) AS (SELECT child FROM links INDEXED BY links_parent WHERE ns = ?1 AND parent = ?2 AND tie = ?3`+down+`AND l.tie = ?3)
		SELECT value FROM json_each(?4) WHERE value IN reached`, r.ns, target, int(tie), list(candidates))
}

func (w writer) MarkStale(ctx context.Context, ancestor, since int64) error {
	return w.exec(ctx, descendants+`UPDATE memories INDEXED BY memories_serial SET stale_since = ?3
		WHERE ns = ?1 AND serial IN reached AND serial <> ?2 AND id IS NOT NULL`, ancestor, since)
}

func (w writer) SetUndermined(ctx context.Context, since map[int64]int64) error {
	for serial, reading := range since {
		if err := w.exec(ctx, `UPDATE memories SET undermined_since = ?3 WHERE ns = ?1 AND serial = ?2`, serial, orNull(reading)); err != nil {
			return err
		}
	}
	return nil
}
