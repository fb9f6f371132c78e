package sqlite

import (
	"context"
	"database/sql"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
	"github.com/stemma-memory/stemma/memory"
)

const conversationSchema = `
	ALTER TABLE memories ADD COLUMN kind TEXT; -- NULL for a note.
	ALTER TABLE memories ADD COLUMN owner TEXT;
	CREATE INDEX memories_owner ON memories (ns, owner, serial) WHERE owner IS NOT NULL;

	CREATE TABLE places (
		ns TEXT NOT NULL,
		conversation TEXT NOT NULL,
		position INTEGER NOT NULL,
		message TEXT,
		turns INTEGER NOT NULL,
		seq INTEGER NOT NULL
	) STRICT;
	CREATE UNIQUE INDEX places_position ON places (ns, conversation, position);
	CREATE INDEX places_message ON places (ns, message) WHERE message IS NOT NULL;
	CREATE INDEX places_seq ON places (ns, seq);

	CREATE TABLE jobs (
		ns TEXT NOT NULL,
		turn INTEGER NOT NULL,
		previous INTEGER NOT NULL,
		conversation TEXT NOT NULL,
		zone TEXT NOT NULL,
		due INTEGER, -- Unix milliseconds
		attempts INTEGER NOT NULL,
		failure TEXT NOT NULL
	) STRICT;
	CREATE UNIQUE INDEX jobs_turn ON jobs (ns, turn);
	CREATE INDEX jobs_conversation ON jobs (ns, conversation, turn, due);
	CREATE INDEX jobs_due ON jobs (ns, due, turn) WHERE due IS NOT NULL;

	CREATE TABLE bars (ns TEXT NOT NULL, key TEXT NOT NULL, seq INTEGER NOT NULL) STRICT;
	CREATE UNIQUE INDEX bars_key ON bars (ns, key)`

func (r reader) Conversations(ctx context.Context, keys []string) (map[string]graphrepo.Conversation, error) {
	found := map[string]graphrepo.Conversation{}
	return found, r.q.Each(ctx, `SELECT j.value,
		coalesce((SELECT max(position) + 1 FROM places WHERE ns = ?1 AND conversation = j.value), 0),
		(SELECT count(due) FROM jobs INDEXED BY jobs_conversation WHERE ns = ?1 AND conversation = j.value),
		(SELECT count(*) - count(due) FROM jobs INDEXED BY jobs_conversation WHERE ns = ?1 AND conversation = j.value)
		FROM json_each(?2) j`, []any{r.ns, list(keys)}, func(rows *sql.Rows) error {
		var key string
		var c graphrepo.Conversation
		err := rows.Scan(&key, &c.Next, &c.Pending, &c.Failed)
		found[key] = c
		return err
	})
}

const placeColumns = `SELECT conversation, position, message, turns, seq FROM `

func scanPlace(rows *sql.Rows, p *memory.Place) error {
	return rows.Scan(&p.Conversation, &p.Position, nullableText(&p.Message), &p.Turns, &p.Seq)
}

func (r reader) Places(ctx context.Context, conversation string, positions []int, messages []string) ([]memory.Place, error) {
	return sqlitedb.Collect(ctx, r.q, scanPlace,
		placeColumns+`json_each(?3) j CROSS JOIN places INDEXED BY places_position ON ns = ?1 AND conversation = ?2 AND position = j.value
		UNION `+placeColumns+`json_each(?4) j CROSS JOIN places INDEXED BY places_message ON ns = ?1 AND message = j.value AND conversation = ?2`,
		r.ns, conversation, list(positions), list(messages))
}

func (r reader) PlacesAfter(ctx context.Context, seq int64, limit int) ([]memory.Place, error) {
	return sqlitedb.Collect(ctx, r.q, scanPlace, placeColumns+`places WHERE ns = ?1 AND seq > ?2 ORDER BY seq LIMIT ?3`, r.ns, seq, limit)
}

func (w writer) AddPlaces(ctx context.Context, places []memory.Place) error {
	for _, p := range places {
		if err := w.exec(ctx, `INSERT INTO places VALUES (?1, ?2, ?3, ?4, ?5, ?6)`, p.Conversation, p.Position, orNull(p.Message), p.Turns, p.Seq); err != nil {
			return err
		}
	}
	return nil
}

func (r reader) FactsOf(ctx context.Context, turns []int64) ([]memory.Memory, error) {
	return sqlitedb.Collect(ctx, r.q, scanMemory, `WITH reached (serial) AS (
		SELECT DISTINCT l.child FROM json_each(?2) j CROSS JOIN links l INDEXED BY links_parent ON l.ns = ?1 AND l.parent = j.value AND l.tie = 0)
		SELECT`+memoryColumns+fromReached+` WHERE m.kind = 'fact'`, r.ns, list(turns))
}

func (r reader) About(ctx context.Context, f graphrepo.AboutFilter) ([]memory.Memory, error) {
	return sqlitedb.Collect(ctx, r.q, scanMemory, `WITH reached (serial) AS (
		SELECT a.memory FROM (SELECT seq FROM holds WHERE ns = ?1 AND entity = ?2 ORDER BY seq DESC LIMIT ?7) h
			CROSS JOIN assertions a ON a.ns = ?1 AND a.seq = h.seq
		UNION SELECT m.serial FROM memories m INDEXED BY memories_owner WHERE m.ns = ?1 AND m.owner = ?3 AND EXISTS (
			SELECT 1 FROM assertions a INDEXED BY assertions_speaker CROSS JOIN holds h ON h.ns = ?1 AND h.entity = ?2 AND h.seq = a.seq
			WHERE a.ns = ?1 AND a.memory = m.serial)),
		page AS MATERIALIZED (SELECT m.rowid AS found, m.serial + iif(m.belief ->> '$.contenders[#-1].durable', ?8, 0) AS place`+fromReached+`
			WHERE m.id IS NOT NULL AND m.kind IS NOT 'turn' AND (?3 = '' OR coalesce(m.owner, ?3) = ?3) AND (?4 OR m.status = 'current') AND place < ?5
			ORDER BY place DESC LIMIT ?6)
		SELECT`+memoryColumns+` FROM page CROSS JOIN memories m ON m.rowid = found ORDER BY place DESC`,
		r.ns, f.Entity, f.Owner, f.Outdated, f.Before, f.Limit, graphrepo.AboutWindow, int64(graphrepo.DurableFirst))
}
