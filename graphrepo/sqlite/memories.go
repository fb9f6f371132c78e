package sqlite

import (
	"context"
	"database/sql"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
	"github.com/stemma-memory/stemma/memory"
)

// details are the parts of a memory that no statement here looks into.
type details struct {
	Version     int             `json:"version"`
	CreatedAt   time.Time       `json:"created_at"`
	UpdatedAt   time.Time       `json:"updated_at"`
	TextID      int64           `json:"text_id"`
	TextSince   int64           `json:"text_since"`
	Tags        []string        `json:"tags,omitempty"`
	Metadata    memory.Metadata `json:"metadata,omitempty"`
	Sources     []string        `json:"sources"`
	MoreSources int             `json:"more_sources,omitzero"`
	Speech      memory.Speech   `json:"speech,omitzero"`
	Quotes      []memory.Quote  `json:"quotes,omitempty"`
}

// refs begins a column that lists the memories p, oldest first.
const refs = `nullif((SELECT json_group_array(json_object('Serial', p.serial, 'ID', p.id) ORDER BY p.serial) FROM `

const memoryColumns = `
	m.serial, m.id, m.fingerprint, m.status, m.stale_since, m.accessed_at, m.revision, m.due IS NOT NULL,
	m.belief, m.rank, m.claim, m.details, m.text,
	nullif((SELECT json_group_array(json_object('Serial', p.serial, 'ID', p.id) ORDER BY l.position)
		FROM links l CROSS JOIN memories p ON p.ns = l.ns AND p.serial = l.parent
		WHERE l.ns = m.ns AND l.child = m.serial AND l.tie = 0 AND p.id IS NOT NULL), '[]'),
	m.sightings, m.timeline, m.undermined_since,
	` + refs + `links l CROSS JOIN memories p ON p.ns = l.ns AND p.serial = l.parent
		WHERE l.ns = m.ns AND l.child = m.serial AND l.tie = 1 AND p.id IS NOT NULL), '[]'),
	CASE m.status
		WHEN 'superseded' THEN ` + refs + `links l INDEXED BY links_parent CROSS JOIN memories p ON p.ns = l.ns AND p.serial = l.child
			WHERE l.ns = m.ns AND l.parent = m.serial AND l.tie = 1), '[]')
		WHEN 'outranked' THEN ` + refs + `memories p WHERE p.ns = m.ns AND p.serial = m.timeline ->> 'replaced_by' AND p.id IS NOT NULL), '[]')
	END`

// bySerial joins the memories and trails whose serials are in ?2.
const bySerial = ` FROM json_each(?2) j CROSS JOIN memories m ON m.ns = ?1 AND m.serial = j.value `

const hasChildren = ` EXISTS (SELECT 1 FROM links l WHERE l.ns = ?1 AND l.parent = m.serial AND l.tie = 0)`

func scanMemory(rows *sql.Rows, m *memory.Memory) error { return scanMemoryAnd(rows, m) }

func scanMemoryAnd(rows *sql.Rows, m *memory.Memory, more ...any) error {
	var d details
	err := rows.Scan(append([]any{
		&m.Serial, nullableText(&m.ID), nullableText(&m.Fingerprint), nullableText(&m.Status), nullableInt(&m.StaleSince),
		fromTicks(&m.Belief.AccessedAt, time.Nanosecond), nullableInt(&m.Revision), &m.Pending,
		fromJSON(&m.Belief), fromJSON(&m.Rank), fromJSON(&m.Claim), fromJSON(&d), nullableText(&m.Text), fromJSON(&m.Parents),
		fromJSON(&m.Sightings), fromJSON(&m.Timeline), nullableInt(&m.UnderminedSince), fromJSON(&m.Replacing), fromJSON(&m.Replacements),
	}, more...)...)
	m.Version, m.CreatedAt, m.UpdatedAt, m.TextID, m.TextSince = d.Version, d.CreatedAt, d.UpdatedAt, d.TextID, d.TextSince
	m.Tags, m.Metadata, m.Sources, m.MoreSources = d.Tags, d.Metadata, d.Sources, d.MoreSources
	m.Speech, m.Quotes = d.Speech, d.Quotes
	return err
}

func (r reader) Memories(ctx context.Context, serials []int64) ([]memory.Memory, error) {
	return sqlitedb.Collect(ctx, r.q, scanMemory, `SELECT`+memoryColumns+bySerial+`WHERE m.id IS NOT NULL`, r.ns, list(serials))
}

func (r reader) Named(ctx context.Context, ids, fingerprints []string) ([]memory.Memory, error) {
	return sqlitedb.Collect(ctx, r.q, scanMemory, `SELECT`+memoryColumns+` FROM (
			SELECT m.rowid AS found FROM json_each(?2) j CROSS JOIN memories m ON m.ns = ?1 AND m.id = j.value
			UNION SELECT m.rowid FROM json_each(?3) j CROSS JOIN memories m ON m.ns = ?1 AND m.fingerprint = j.value
		) CROSS JOIN memories m ON m.rowid = found`, r.ns, list(ids), list(fingerprints))
}

func (r reader) Refs(ctx context.Context, ids []string, serials []int64) ([]memory.Ref, error) {
	return sqlitedb.Collect(ctx, r.q, scanRef, `SELECT m.serial, m.id`+bySerial+`WHERE m.id IS NOT NULL
		UNION SELECT m.serial, m.id FROM json_each(?3) j CROSS JOIN memories m ON m.ns = ?1 AND m.id = j.value`, r.ns, list(serials), list(ids))
}

func (r reader) Records(ctx context.Context, serials []int64) ([]*memory.Record, error) {
	return sqlitedb.Collect(ctx, r.q, func(rows *sql.Rows, target **memory.Record) error {
		record := &memory.Record{}
		var statements []statementRow
		var versions []memory.Version
		err := scanMemoryAnd(rows, &record.Memory, fromJSON(&record.Amendments), fromJSON(&statements), fromJSON(&versions), &record.HasChildren)
		record.Statements = lists.Map(statements, statementRow.statement)
		record.Trail = record.ID == ""
		record.Assemble(versions)
		*target = record
		return err
	}, `SELECT`+memoryColumns+`, m.amendments,
		(SELECT '[' || group_concat(`+statementJSON+`) || ']' FROM statements s INDEXED BY statements_memory WHERE s.ns = ?1 AND s.serial = m.serial),
		(SELECT '[' || group_concat(body) || ']' FROM versions v WHERE v.ns = ?1 AND v.serial = m.serial),`+hasChildren+bySerial, r.ns, list(serials))
}

func (r reader) List(ctx context.Context, f graphrepo.ListFilter) ([]memory.Memory, error) {
	const passes = ` m.id IS NOT NULL AND (?3 = '' OR m.status = ?3) AND (?4 = '' OR EXISTS (SELECT 1 FROM json_each(m.tag_keys) WHERE value = ?4)) `
	beyond, order := `serial > ?2`, `serial`
	if f.NewestFirst {
		beyond, order = `serial < ?2`, `serial DESC`
	}
	if f.Topic != "" {
		return sqlitedb.Collect(ctx, r.q, scanMemory, `SELECT`+memoryColumns+` FROM (
			SELECT serial FROM memories INDEXED BY memories_reach WHERE ns = ?1 AND topic = ?6 AND `+beyond+` ORDER BY `+order+` LIMIT -1
			) t CROSS JOIN memories m ON m.ns = ?1 AND m.serial = t.serial WHERE`+passes+`ORDER BY t.`+order+` LIMIT ?5`,
			r.ns, f.After, string(f.Status), f.TagKey, f.Limit, f.Topic)
	}
	if f.Source == "" {
		return sqlitedb.Collect(ctx, r.q, scanMemory, `SELECT`+memoryColumns+`
			FROM memories m INDEXED BY memories_serial WHERE m.ns = ?1 AND m.`+beyond+` AND`+passes+`ORDER BY m.`+order+` LIMIT ?5`,
			r.ns, f.After, string(f.Status), f.TagKey, f.Limit)
	}
	return sqlitedb.Collect(ctx, r.q, scanMemory, `SELECT`+memoryColumns+`
		FROM statements s INDEXED BY statements_debut_source CROSS JOIN memories m ON m.ns = ?1 AND m.serial = s.serial
		WHERE s.ns = ?1 AND s.source = ?6 AND s.debut AND s.`+beyond+` AND`+passes+`ORDER BY s.`+order+` LIMIT ?5`,
		r.ns, f.After, string(f.Status), f.TagKey, f.Limit, f.Source)
}

// beliefsPerRead keeps a read short, since folding the log waits for every read and holds the writer meanwhile.
const beliefsPerRead = 500

func (r reader) Beliefs(ctx context.Context, accessedSince time.Time) (all []graphrepo.Believed, err error) {
	err = r.eachBelief(ctx, accessedSince, func(b graphrepo.Believed) { all = append(all, b) })
	return all, err
}

func (r reader) EachBelief(ctx context.Context, visit func(graphrepo.Believed)) error {
	return r.eachBelief(ctx, time.Time{}, visit)
}

func (r reader) eachBelief(ctx context.Context, accessedSince time.Time, visit func(graphrepo.Believed)) error {
	for after := int64(0); ; {
		page, err := sqlitedb.Collect(ctx, r.q, func(rows *sql.Rows, b *graphrepo.Believed) error {
			return rows.Scan(&b.Serial, &b.ID, &b.Status, fromJSON(&b.Belief), fromTicks(&b.Belief.AccessedAt, time.Nanosecond))
		}, `SELECT serial, id, status, belief, accessed_at FROM memories INDEXED BY memories_serial
			WHERE ns = ?1 AND serial > ?3 AND id IS NOT NULL AND (?2 IS NULL OR accessed_at >= ?2) ORDER BY serial LIMIT ?4`,
			r.ns, nanosOrNull(accessedSince), after, beliefsPerRead)
		for _, b := range page {
			visit(b)
			after = b.Serial
		}
		if err != nil || len(page) < beliefsPerRead {
			return err
		}
	}
}

// Touch implements graphrepo.Store.
func (s *Store) Touch(ctx context.Context, namespace string, accesses map[int64]time.Time) error {
	return s.db.Write(ctx, func(tx *sqlitedb.Tx) error {
		for serial, at := range accesses {
			_, err := tx.Exec(ctx, `UPDATE memories SET accessed_at = ?3
				WHERE ns = ?1 AND serial = ?2 AND id IS NOT NULL AND (accessed_at IS NULL OR accessed_at < ?3)`, namespace, serial, at.UnixNano())
			if err != nil {
				return err
			}
		}
		return nil
	})
}
