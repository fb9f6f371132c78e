package sqlite

import (
	"context"
	"database/sql"

	"github.com/stemma-memory/stemma/graphrepo/derive"
	"github.com/stemma-memory/stemma/internal/migrate"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
	"github.com/stemma-memory/stemma/knowledge"
)

// timeSchema holds periods and merges. Its integer times are in Unix microseconds, except for an assertion's.
const timeSchema = `
	ALTER TABLE memories ADD COLUMN sightings TEXT;
	ALTER TABLE memories ADD COLUMN timeline TEXT;
	ALTER TABLE memories ADD COLUMN reach INTEGER;
	ALTER TABLE memories ADD COLUMN undermined_since INTEGER;
	CREATE INDEX memories_reach ON memories (ns, topic, reach, serial) WHERE topic IS NOT NULL;
	ALTER TABLE links ADD COLUMN observation TEXT;

	ALTER TABLE relations ADD COLUMN validity TEXT;
	ALTER TABLE relations ADD COLUMN since INTEGER;
	ALTER TABLE relations ADD COLUMN bounds TEXT;           -- The start and the end of each period, in order.
	ALTER TABLE relations ADD COLUMN current_until INTEGER; -- NULL if it has no end.
	ALTER TABLE relations ADD COLUMN former_ids TEXT;       -- Those of other spellings that format 1 kept apart.
	CREATE INDEX relations_ending ON relations (ns, serial, current_until) WHERE current_until IS NOT NULL;
	CREATE INDEX relations_former ON relations (ns) WHERE former_ids IS NOT NULL;

	ALTER TABLE entities ADD COLUMN merged_into TEXT;
	CREATE INDEX entities_merged ON entities (ns, merged_into, serial) WHERE merged_into IS NOT NULL;
	ALTER TABLE assertions ADD COLUMN since INTEGER;
	ALTER TABLE assertions ADD COLUMN merged TEXT;
	ALTER TABLE assertions ADD COLUMN is_merge INTEGER NOT NULL DEFAULT 0;
	ALTER TABLE assertions ADD COLUMN idle INTEGER NOT NULL DEFAULT 0;
	CREATE INDEX assertions_merge_from ON assertions (ns, ends ->> 0) WHERE is_merge;
	CREATE INDEX assertions_merge_into ON assertions (ns, ends ->> 1) WHERE is_merge`

// storedRelation is a row that has a relation's key.
type storedRelation struct {
	rowid   int64
	ns, key string
	knowledge.Relation
}

func scanStoredRelation(rows *sql.Rows, r *storedRelation) error {
	return rows.Scan(&r.rowid, &r.ns, &r.key, &r.Source.Type, &r.Source.Name, &r.Rel, &r.Target.Type, &r.Target.Name)
}

// foldRelations gives relations today's keys. Where two then have one key, one stays and answers to both ids.
func foldRelations(ctx context.Context, tx *sqlitedb.Tx, after, last int64) error {
	relations, err := sqlitedb.Collect(ctx, tx, scanStoredRelation, `SELECT r.rowid, r.ns, r.key, s.type, s.name, r.name, t.type, t.name FROM relations r
		CROSS JOIN entities s ON s.ns = r.ns AND s.key = r.source CROSS JOIN entities t ON t.ns = r.ns AND t.key = r.target
		WHERE r.rowid > ?1 AND r.rowid <= ?2`, after, last)
	for i := 0; i < len(relations) && err == nil; i++ {
		r := relations[i]
		if r.key == r.Key() {
			continue
		}
		var twins int
		twins, err = tx.Exec(ctx, `UPDATE relations SET former_ids = json_insert(coalesce(former_ids, '[]'), '$[#]', ?3) WHERE ns = ?1 AND key = ?2`, r.ns, r.Key(), r.ID())
		switch {
		case err != nil:
		case twins > 0:
			_, err = tx.Exec(ctx, `DELETE FROM relations WHERE rowid = ?1`, r.rowid)
		default:
			_, err = tx.Exec(ctx, `UPDATE relations SET key = ?2, kind = ?3 WHERE rowid = ?1`, r.rowid, r.Key(), knowledge.RelKind(r.Rel))
		}
	}
	return err
}

func foldAssertions(ctx context.Context, tx *sqlitedb.Tx, after, last int64) error {
	relations, err := sqlitedb.Collect(ctx, tx, scanStoredRelation, `SELECT rowid, ns, subject, entity_type, entity, rel, target_type, target
		FROM assertions WHERE rowid > ?1 AND rowid <= ?2 AND rel <> ''`, after, last)
	for i := 0; i < len(relations) && err == nil; i++ {
		if r := relations[i]; r.key != r.Key() {
			_, err = tx.Exec(ctx, `UPDATE assertions SET subject = ?2 WHERE rowid = ?1`, r.rowid, r.Key())
		}
	}
	return err
}

// derived returns a step that takes a backfill through each namespace.
func derived(name string, do derive.Backfill) sqlitedb.Step {
	type position struct {
		Namespace string
		After     int64
	}
	return migrate.Batches(name, func(ctx context.Context, tx *sqlitedb.Tx, at position) (_ position, err error) {
		if at.After == 0 {
			at.Namespace, err = sqlitedb.Value[string](ctx, tx, `SELECT coalesce(min(name), '') FROM namespaces WHERE name > ?1`, at.Namespace)
			if err != nil || at.Namespace == "" {
				return position{}, err
			}
		}
		at.After, err = do(ctx, writer{reader{tx, at.Namespace}, tx}, at.After)
		return at, err
	})
}
