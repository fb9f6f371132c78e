package sqlite

import (
	"context"
	"database/sql"

	"github.com/stemma-memory/stemma/internal/sqlitedb"
	"github.com/stemma-memory/stemma/memory"
)

// partsSchema lets a request read and write a part of a memory. In format 1,
// events were inside the statements' bodies and the memories' amendments.
const partsSchema = `
	ALTER TABLE statements ADD COLUMN key TEXT;
	ALTER TABLE statements ADD COLUMN debut INTEGER NOT NULL DEFAULT 0;
	ALTER TABLE statements ADD COLUMN tally TEXT;
	CREATE INDEX statements_key ON statements (ns, serial, key) WHERE key IS NOT NULL;
	CREATE INDEX statements_debut_memory ON statements (ns, serial, source) WHERE debut;
	CREATE INDEX statements_debut_source ON statements (ns, source, serial) WHERE debut;

	CREATE TABLE versions (
	  ns TEXT NOT NULL,
	  serial INTEGER NOT NULL,
	  version INTEGER NOT NULL,
	  text_from INTEGER NOT NULL, -- The seq of a statement, or 0.
	  body TEXT NOT NULL
	) STRICT;
	CREATE INDEX versions_memory ON versions (ns, serial, version);

	-- The triggers count each source's debuts. A statement is never updated, but deleted and inserted.
	CREATE TABLE sources (ns TEXT NOT NULL, source TEXT NOT NULL, memories INTEGER NOT NULL, PRIMARY KEY (ns, source)) STRICT, WITHOUT ROWID;
	CREATE TRIGGER count_debut AFTER INSERT ON statements WHEN new.debut BEGIN
	  INSERT INTO sources VALUES (new.ns, new.source, 1) ON CONFLICT DO UPDATE SET memories = memories + 1;
	END;
	CREATE TRIGGER discount_debut AFTER DELETE ON statements WHEN old.debut BEGIN
	  UPDATE sources SET memories = memories - 1 WHERE ns = old.ns AND source = old.source;
	  DELETE FROM sources WHERE ns = old.ns AND source = old.source AND memories = 0;
	END`

// fillParts migrates a batch of memories, with one of them in memory at a time.
func fillParts(ctx context.Context, tx *sqlitedb.Tx, after, last int64) error {
	rows, err := sqlitedb.Column[int64](ctx, tx, `SELECT rowid FROM memories WHERE rowid > ?1 AND rowid <= ?2 AND id IS NOT NULL`, after, last)
	if err != nil {
		return err
	}
	for _, rowid := range rows {
		if err := fillPartsOf(ctx, tx, rowid); err != nil {
			return err
		}
	}
	return nil
}

// fillPartsOf has statements of its own, since those that save a record follow the newest schema.
func fillPartsOf(ctx context.Context, tx *sqlitedb.Tx, rowid int64) error {
	var ns string
	var r memory.Record
	var d details
	err := tx.Each(ctx, `SELECT ns, serial, id, details, amendments FROM memories WHERE rowid = ?1`, []any{rowid}, func(rows *sql.Rows) error {
		return rows.Scan(&ns, &r.Serial, &r.ID, fromJSON(&d), fromJSON(&r.Amendments))
	})
	if err != nil {
		return err
	}
	r.Statements, err = sqlitedb.Collect(ctx, tx, func(rows *sql.Rows, s *memory.Statement) error { return rows.Scan(fromJSON(s)) },
		`SELECT body FROM statements WHERE ns = ?1 AND serial = ?2 ORDER BY seq`, ns, r.Serial)
	if err != nil || len(r.Statements) == 0 {
		return err
	}
	r.Compute()

	for _, s := range r.Statements {
		_, err := tx.Exec(ctx, `UPDATE statements SET body = ?4, key = ?5, debut = ?6, tally = ?7 WHERE ns = ?1 AND serial = ?2 AND seq = ?3`,
			ns, r.Serial, s.Seq, statementBody(s), s.Key, s.Debut, tallyOrNull(s))
		if err != nil {
			return err
		}
	}
	_, versions := r.HistoryChanges()
	for _, v := range versions {
		if _, err := tx.Exec(ctx, `INSERT INTO versions VALUES (?1, ?2, ?3, ?4, ?5)`, ns, r.Serial, v.Version, v.TextFrom, asJSON(v)); err != nil {
			return err
		}
	}
	_, err = tx.Exec(ctx, `INSERT INTO sources SELECT ns, source, 1 FROM statements WHERE ns = ?1 AND serial = ?2 AND debut
		ON CONFLICT DO UPDATE SET memories = memories + 1`, ns, r.Serial)
	if err != nil || len(r.Amendments.Events) == 0 && r.MoreSources == 0 {
		return err
	}
	d.Sources, d.MoreSources, r.Amendments.Events = r.Sources, r.MoreSources, nil
	_, err = tx.Exec(ctx, `UPDATE memories SET details = ?2, amendments = ?3 WHERE rowid = ?1`, rowid, asJSON(d), asJSON(r.Amendments))
	return err
}
