package sqlite

import (
	"context"
	"database/sql"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
	"github.com/stemma-memory/stemma/memory"
)

// Sources lists from an id on. A source has a row only while it has memories, so it goes with its last use.
func (r reader) Sources(ctx context.Context, after string, limit int) ([]graphrepo.Source, error) {
	// No string sorts between one and itself with a NUL added.
	return r.sourcesFrom(ctx, after+"\x00", limit)
}

// sourcesFrom hops from each source of assertions to the next, however many it made.
func (r reader) sourcesFrom(ctx context.Context, first string, limit int) ([]graphrepo.Source, error) {
	return sqlitedb.Collect(ctx, r.q, func(rows *sql.Rows, s *graphrepo.Source) error { return rows.Scan(&s.ID, &s.Memories, &s.Revoked) }, `
		WITH RECURSIVE asserting (source) AS (
			SELECT (SELECT min(source) FROM assertions INDEXED BY assertions_speaker WHERE ns = ?1 AND memory = 0 AND source >= ?2)
			UNION ALL
			SELECT (SELECT min(a.source) FROM assertions a INDEXED BY assertions_speaker WHERE a.ns = ?1 AND a.memory = 0 AND a.source > asserting.source)
			FROM asserting WHERE source IS NOT NULL LIMIT ?3)
		SELECT id, coalesce((SELECT memories FROM sources WHERE ns = ?1 AND source = id), 0),
			EXISTS (SELECT 1 FROM revoked WHERE ns = ?1 AND source = id)
		FROM (
			SELECT source AS id FROM sources WHERE ns = ?1 AND source >= ?2
			UNION SELECT source FROM asserting WHERE source IS NOT NULL
			UNION SELECT source FROM revoked WHERE ns = ?1 AND source >= ?2
			ORDER BY 1 LIMIT ?3
		) ORDER BY id`, r.ns, first, limit)
}

func (r reader) Source(ctx context.Context, id string) (*graphrepo.Source, error) {
	found, err := r.sourcesFrom(ctx, id, 1)
	if len(found) == 0 || found[0].ID != id {
		return nil, err
	}
	return &found[0], err
}

func (r reader) Revoked(ctx context.Context, ids []string) ([]string, error) {
	return sqlitedb.Column[string](ctx, r.q, `SELECT source FROM json_each(?2) j CROSS JOIN revoked ON ns = ?1 AND source = j.value`, r.ns, list(ids))
}

func (w writer) SetRevoked(ctx context.Context, source string, revoked bool) error {
	if revoked {
		return w.exec(ctx, `INSERT OR IGNORE INTO revoked VALUES (?1, ?2)`, source)
	}
	w.tx.Wipe()
	return w.exec(ctx, `DELETE FROM revoked WHERE ns = ?1 AND source = ?2`, source)
}

// Shared looks for another source once for each memory, and not for each of its statements.
func (r reader) Shared(ctx context.Context, source string) ([]int64, error) {
	return sqlitedb.Column[int64](ctx, r.q, `
		WITH stated AS MATERIALIZED (SELECT DISTINCT serial FROM statements WHERE ns = ?1 AND source = ?2)
		SELECT serial FROM stated s
		WHERE EXISTS (SELECT 1 FROM statements INDEXED BY statements_memory WHERE ns = ?1 AND serial = s.serial AND source <> ?2)`, r.ns, source)
}

func (r reader) Dependents(ctx context.Context, source string, alone bool) ([]memory.Ref, error) {
	return sqlitedb.Collect(ctx, r.q, scanRef, `
		WITH RECURSIVE reached (serial) AS (
			SELECT serial FROM statements WHERE ns = ?1 AND source = ?2 AND (sole OR NOT ?3)`+down+`AND l.tie = 0 AND (l.sole_source <> ?2 OR NOT ?3))
		SELECT m.serial, m.id`+fromReached, r.ns, source, alone)
}
