package sqlite

import (
	"context"
	"database/sql"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
	"github.com/stemma-memory/stemma/knowledge"
)

// holding selects the seqs of the active assertions that hold the entity or the
// relation j.value. With ORDER BY seq, SQLite merges the two indexes and sorts nothing.
func holding(condition string) string {
	return `SELECT seq FROM holds WHERE ns = ?1 AND entity = j.value AND ` + condition + `
		UNION ALL SELECT seq FROM assertions INDEXED BY assertions_attesting WHERE ns = ?1 AND subject = j.value AND active AND rel <> '' AND ` + condition
}

func latestWitnesses(role graphrepo.Role) string {
	return `nullif((SELECT json_group_array(json_object('ID', id, 'Since', since)) FROM (
		SELECT id, since FROM witnesses INDEXED BY witnesses_since
		WHERE ns = ?1 AND subject = j.value AND role = '` + string(role) + `' ORDER BY since DESC LIMIT ?3)), '[]')`
}

func (r reader) Summaries(ctx context.Context, keys []string, limit int) (map[string]graphrepo.Summary, error) {
	found := map[string]graphrepo.Summary{}
	args := []any{r.ns, list(keys), limit}
	err := r.q.Each(ctx, `
		SELECT j.value, a.seq, a.at, a.weight, coalesce(e.sources, r.sources, 0), coalesce(e.memories, r.memories, 0),
			`+latestWitnesses(graphrepo.SourceRole)+`, `+latestWitnesses(graphrepo.MemoryRole)+`, r.validity,
			nullif((SELECT json_group_array(json_object('Type', type, 'Name', name)) FROM (
				SELECT type, name FROM entities INDEXED BY entities_merged WHERE ns = ?1 AND merged_into = j.value ORDER BY serial LIMIT ?3)), '[]')
		FROM json_each(?2) j CROSS JOIN assertions a ON a.ns = ?1 AND a.seq = (`+holding("true")+` ORDER BY seq DESC LIMIT 1)
		LEFT JOIN entities e ON e.ns = ?1 AND e.key = j.value
		LEFT JOIN relations r ON r.ns = ?1 AND r.key = j.value`, args, func(rows *sql.Rows) error {
		var key string
		var s graphrepo.Summary
		err := rows.Scan(&key, &s.Last.Seq, fromTicks(&s.Last.At, time.Nanosecond), &s.Last.Weight,
			&s.Sources.Count, &s.Memories.Count, fromJSON(&s.Sources.Latest), fromJSON(&s.Memories.Latest), fromJSON(&s.Validity), fromJSON(&s.Merged))
		found[key] = s
		return err
	})
	if err != nil {
		return nil, err
	}
	return found, r.q.Each(ctx, `
		SELECT j.value, a.seq, a.meta, a.aliases FROM json_each(?2) j CROSS JOIN assertions a ON a.rowid IN (
			SELECT rowid FROM assertions INDEXED BY assertions_describing
			WHERE ns = ?1 AND subject = j.value AND active AND (meta <> '' OR aliases IS NOT NULL) ORDER BY seq DESC LIMIT ?3)
		ORDER BY a.seq DESC`, args, func(rows *sql.Rows) error {
		var key string
		var t knowledge.Testimony
		err := rows.Scan(&key, &t.Seq, &t.Meta, fromJSON(&t.Aliases))
		if s, held := found[key]; held {
			s.Descriptions = append(s.Descriptions, t)
			found[key] = s
		}
		return err
	})
}

func (w writer) CountWitnesses(ctx context.Context, changes []graphrepo.WitnessChange) error {
	for _, c := range changes {
		err := w.exec(ctx, `INSERT INTO witnesses VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE SET assertions = assertions + ?6`,
			c.Subject, string(c.Role), c.ID, c.Since, c.By)
		if err == nil && c.By < 0 {
			err = w.exec(ctx, `DELETE FROM witnesses WHERE ns = ?1 AND subject = ?2 AND role = ?3 AND id = ?4 AND assertions <= 0`, c.Subject, string(c.Role), c.ID)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// evidenceSchema lets a page of evidence be read without the rest. Triggers keep each subject's counts of its witnesses.
const evidenceSchema = `
	ALTER TABLE entities ADD COLUMN sources INTEGER NOT NULL DEFAULT 0;
	ALTER TABLE entities ADD COLUMN memories INTEGER NOT NULL DEFAULT 0;
	ALTER TABLE relations ADD COLUMN sources INTEGER NOT NULL DEFAULT 0;
	ALTER TABLE relations ADD COLUMN memories INTEGER NOT NULL DEFAULT 0;
	CREATE TABLE witnesses (
	  ns TEXT NOT NULL,
	  subject TEXT NOT NULL,
	  role TEXT NOT NULL,
	  id TEXT NOT NULL,
	  since INTEGER NOT NULL,
	  assertions INTEGER NOT NULL,
	  PRIMARY KEY (ns, subject, role, id)
	) STRICT, WITHOUT ROWID;
	CREATE INDEX witnesses_since ON witnesses (ns, subject, role, since);
	CREATE TRIGGER witness_added AFTER INSERT ON witnesses BEGIN
	  UPDATE entities SET sources = sources + (new.role = 'source'), memories = memories + (new.role = 'memory') WHERE ns = new.ns AND key = new.subject;
	  UPDATE relations SET sources = sources + (new.role = 'source'), memories = memories + (new.role = 'memory') WHERE ns = new.ns AND key = new.subject;
	END;
	CREATE TRIGGER witness_removed AFTER DELETE ON witnesses BEGIN
	  UPDATE entities SET sources = sources - (old.role = 'source'), memories = memories - (old.role = 'memory') WHERE ns = old.ns AND key = old.subject;
	  UPDATE relations SET sources = sources - (old.role = 'source'), memories = memories - (old.role = 'memory') WHERE ns = old.ns AND key = old.subject;
	END;
	CREATE INDEX assertions_attesting ON assertions (ns, subject, seq) WHERE active AND rel <> '';
	CREATE INDEX assertions_describing ON assertions (ns, subject, seq) WHERE active AND (meta <> '' OR aliases IS NOT NULL);
	CREATE INDEX assertions_slot ON assertions (ns, subject, source) WHERE memory = 0;
	CREATE INDEX assertions_statement ON assertions (ns, memory, statement) WHERE memory > 0`

// countStoredWitnesses counts those of a batch of the assertions that format 1 stored.
func countStoredWitnesses(ctx context.Context, tx *sqlitedb.Tx, after, last int64) error {
	_, err := tx.Exec(ctx, `
		WITH batch AS (SELECT ns, seq, subject, rel, source, memory_id FROM assertions WHERE rowid > ?1 AND rowid <= ?2 AND active),
		held AS (
			SELECT ns, seq, subject, source, memory_id FROM batch WHERE rel <> ''
			UNION ALL SELECT b.ns, b.seq, h.entity, b.source, b.memory_id FROM batch b CROSS JOIN holds h INDEXED BY holds_seq ON h.ns = b.ns AND h.seq = b.seq)
		INSERT INTO witnesses SELECT ns, subject, role, id, seq, 1 FROM (
			SELECT ns, subject, 'source' AS role, source AS id, seq FROM held
			UNION ALL SELECT ns, subject, 'memory', memory_id, seq FROM held
		) WHERE id <> ''
		ON CONFLICT DO UPDATE SET assertions = assertions + 1, since = min(since, excluded.since)`, after, last)
	return err
}
