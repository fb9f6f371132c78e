package sqlite

import (
	"context"
	"database/sql"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
	"github.com/stemma-memory/stemma/memory"
)

// View implements graphrepo.Store, with a read transaction.
func (s *Store) View(ctx context.Context, namespace string, do func(graphrepo.Reader, graphrepo.Position) error) error {
	return s.db.View(ctx, func(q sqlitedb.Querier) error {
		at, err := positionOf(ctx, q, namespace)
		if err != nil {
			return err
		}
		return do(reader{q, namespace}, at)
	})
}

func (r reader) Serials(ctx context.Context, after int64, limit int) ([]int64, error) {
	return sqlitedb.Column[int64](ctx, r.q, `SELECT serial FROM memories WHERE ns = ?1 AND serial > ?2 ORDER BY serial LIMIT ?3`, r.ns, after, limit)
}

// Outlines allows 100 bytes for each entry of a history.
func (r reader) Outlines(ctx context.Context, serials []int64) ([]graphrepo.Outline, error) {
	return sqlitedb.Collect(ctx, r.q, func(rows *sql.Rows, o *graphrepo.Outline) error {
		return rows.Scan(&o.Serial, nullableText(&o.ID), fromJSON(&o.Parents), &o.Size)
	}, `SELECT m.serial, m.id,
		nullif((SELECT json_group_array(parent ORDER BY parent) FROM links WHERE ns = ?1 AND child = m.serial AND tie = 0), '[]'),
		(SELECT coalesce(sum(octet_length(body)), 0) FROM statements WHERE ns = ?1 AND serial = m.serial)
			+ coalesce(octet_length(m.details) + 100 * (m.details ->> 'version'), 0)`+bySerial, r.ns, list(serials))
}

func (r reader) Voices(ctx context.Context, statements map[int64][]int64) ([]graphrepo.Voice, error) {
	return sqlitedb.Collect(ctx, r.q, func(rows *sql.Rows, v *graphrepo.Voice) error {
		return rows.Scan(&v.Memory.Serial, &v.Memory.ID, &v.Seq, &v.Source, &v.Current)
	}, `WITH asked AS MATERIALIZED (
			SELECT m.serial, m.id, m.details ->> 'text_id' AS text_id, j.value AS seqs
			FROM json_each(?2) j CROSS JOIN memories m ON m.ns = ?1 AND m.serial = CAST(j.key AS INTEGER) WHERE m.id IS NOT NULL)
		SELECT m.serial, m.id, s.seq, s.source, s.body ->> 'text_id' = m.text_id
		FROM asked m CROSS JOIN json_each(m.seqs) j
		CROSS JOIN statements s INDEXED BY statements_memory ON s.ns = ?1 AND s.serial = m.serial AND s.seq = j.value`, r.ns, asJSON(statements))
}

func (r reader) RevokedSources(ctx context.Context, after string, limit int) ([]string, error) {
	return sqlitedb.Column[string](ctx, r.q, `SELECT source FROM revoked WHERE ns = ?1 AND source > ?2 ORDER BY source LIMIT ?3`, r.ns, after, limit)
}

func (r reader) LastReceipt(ctx context.Context) (int64, error) {
	return sqlitedb.Value[int64](ctx, r.q, `SELECT seq FROM receipts WHERE ns = ?1 ORDER BY seq DESC LIMIT 1`, r.ns)
}

func (r reader) Burying(ctx context.Context, serials []int64) (bool, error) {
	return sqlitedb.Value[bool](ctx, r.q,
		`SELECT EXISTS (SELECT 1 FROM purges p CROSS JOIN json_each(p.serials) j WHERE p.ns = ?1 AND p.gone AND j.value`+inList+`)`, r.ns, list(serials))
}

// Revive leaves the links to a trail in place, since they name it by its serial.
func (w writer) Revive(ctx context.Context, records []*memory.Record, stamp graphrepo.Stamp) error {
	serials := make([]int64, len(records))
	for i, r := range records {
		serials[i] = r.Serial
	}
	err := w.execAll(ctx, []string{
		`DELETE FROM links WHERE ns = ?1 AND child` + inList,
		`DELETE FROM statements WHERE ns = ?1 AND serial` + inList,
		`DELETE FROM memories WHERE ns = ?1 AND serial` + inList,
	}, list(serials))
	if err != nil {
		return err
	}
	return w.Save(ctx, records, stamp)
}
