package sqlite

import (
	"context"
	"database/sql"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
	"github.com/stemma-memory/stemma/knowledge"
)

func (r reader) Names(ctx context.Context, ids, exact, prefixes []string) ([]knowledge.Name, error) {
	// No UTF-8 string has a byte as high as FF, so that ends the range of a prefix.
	const inRange = `folded >= j.value AND folded < j.value || CAST(x'ff' AS TEXT)`
	return sqlitedb.Collect(ctx, r.q, func(rows *sql.Rows, n *knowledge.Name) error {
		return rows.Scan(&n.Folded, &n.Entity.Type, &n.Entity.Name, nullableText(&n.Into.Type), nullableText(&n.Into.Name))
	}, `
		SELECT n.folded, e.type, e.name, i.type, i.name FROM (
			SELECT folded, e.key FROM json_each(?2) j CROSS JOIN entities e ON e.ns = ?1 AND e.id = j.value
			UNION SELECT folded, e.key FROM json_each(?3) j CROSS JOIN entities e ON e.ns = ?1 AND folded = j.value
			UNION SELECT folded, e.key FROM json_each(?4) j CROSS JOIN entities e ON e.ns = ?1 AND `+inRange+`
			UNION SELECT folded, entity FROM json_each(?3) j CROSS JOIN aliases ON ns = ?1 AND folded = j.value
			UNION SELECT folded, entity FROM json_each(?4) j CROSS JOIN aliases ON ns = ?1 AND `+inRange+`
		) n CROSS JOIN entities e ON e.ns = ?1 AND e.key = n.key
		LEFT JOIN entities i ON i.ns = ?1 AND i.key = e.merged_into`, r.ns, list(ids), list(exact), list(prefixes))
}

func (r reader) Entities(ctx context.Context, f graphrepo.EntityFilter) ([]graphrepo.Listed, error) {
	const called = `(SELECT coalesce(merged_into, key) AS key FROM entities WHERE ns = ?1 AND folded = ?2
		UNION SELECT entity FROM aliases WHERE ns = ?1 AND folded = ?2)`
	from := `entities e INDEXED BY entities_serial WHERE e.ns = ?1 AND e.key NOT IN ` + called + `
		AND (?2 = '' OR instr(e.folded, ?2) OR e.key IN (SELECT entity FROM aliases WHERE ns = ?1 AND instr(folded, ?2)
			UNION SELECT merged_into FROM entities INDEXED BY entities_merged WHERE ns = ?1 AND merged_into IS NOT NULL AND instr(folded, ?2)))`
	if f.Exact {
		from = called + ` c CROSS JOIN entities e WHERE e.ns = ?1 AND e.key = c.key`
	}
	return sqlitedb.Collect(ctx, r.q, func(rows *sql.Rows, e *graphrepo.Listed) error { return rows.Scan(&e.Type, &e.Name, &e.Serial) },
		`SELECT e.type, e.name, e.serial FROM `+from+` AND e.merged_into IS NULL AND (?3 = '' OR e.kind = ?3) AND e.serial > ?4 ORDER BY e.serial LIMIT ?5`,
		r.ns, f.Folded, f.Kind, f.After, f.Limit)
}

func (r reader) Testimonies(ctx context.Context, keys []string) (map[string][]knowledge.Testimony, error) {
	found := map[string][]knowledge.Testimony{}
	return found, r.q.Each(ctx, `
		SELECT h.entity, max(a.seq), max(a.at), a.source, a.memory_id, iif(a.subject = h.entity, a.meta, '') AS own, a.aliases
		FROM json_each(?2) j CROSS JOIN holds h ON h.ns = ?1 AND h.entity = j.value CROSS JOIN assertions a ON a.ns = ?1 AND a.seq = h.seq
		GROUP BY h.entity, a.source, a.memory_id, own, a.aliases`, []any{r.ns, list(keys)}, func(rows *sql.Rows) error {
		var key string
		var t knowledge.Testimony
		err := rows.Scan(&key, &t.Seq, fromTicks(&t.At, time.Nanosecond), &t.Source, &t.MemoryID, &t.Meta, fromJSON(&t.Aliases))
		found[key] = append(found[key], t)
		return err
	})
}

const (
	edgeColumns = `SELECT s.type, s.name, r.name, t.type, t.name, r.serial`
	edgeEnds    = ` CROSS JOIN entities s ON s.ns = ?1 AND s.key = r.source CROSS JOIN entities t ON t.ns = ?1 AND t.key = r.target `
)

func edgeTargets(e *knowledge.Edge, more ...any) []any {
	return append([]any{&e.Source.Type, &e.Source.Name, &e.Rel, &e.Target.Type, &e.Target.Name, &e.Serial}, more...)
}

// attested reads the relations that a FROM clause calls r, in the order of its column place.
func (r reader) attested(ctx context.Context, from string, bare bool, args ...any) ([]graphrepo.Attested, error) {
	var edges []graphrepo.Attested
	query := edgeColumns + `, a.seq, a.at, a.source, a.memory_id, a.meta, a.weight FROM ` + from + edgeEnds + `
		LEFT JOIN assertions a INDEXED BY assertions_subject ON a.ns = ?1 AND a.subject = iif(?2, NULL, r.key) AND a.active ORDER BY place`
	err := r.q.Each(ctx, query, append([]any{r.ns, bare}, args...), func(rows *sql.Rows) error {
		var e knowledge.Edge
		var t knowledge.Testimony
		var weight sql.NullFloat64
		err := rows.Scan(edgeTargets(&e, nullableInt(&t.Seq), fromTicks(&t.At, time.Nanosecond),
			nullableText(&t.Source), nullableText(&t.MemoryID), nullableText(&t.Meta), &weight)...)
		if len(edges) == 0 || edges[len(edges)-1].Edge != e {
			edges = append(edges, graphrepo.Attested{Edge: e})
		}
		if last := &edges[len(edges)-1]; weight.Valid {
			t.Weight = weight.Float64
			last.Testimonies = append(last.Testimonies, t)
		}
		return err
	})
	return edges, err
}

func (r reader) Relations(ctx context.Context, ids, keys []string) ([]graphrepo.Attested, error) {
	return r.relations(ctx, ids, keys, false)
}

func (r reader) Edges(ctx context.Context, ids, keys []string) ([]knowledge.Edge, error) {
	found, err := r.relations(ctx, ids, keys, true)
	return graphrepo.EdgesOf(found), err
}

func (r reader) relations(ctx context.Context, ids, keys []string, bare bool) ([]graphrepo.Attested, error) {
	return r.attested(ctx, `(
		SELECT r.rowid AS place FROM json_each(?3) j CROSS JOIN relations r ON r.ns = ?1 AND r.id = j.value
		UNION SELECT r.rowid FROM json_each(?4) j CROSS JOIN relations r ON r.ns = ?1 AND r.key = j.value
		UNION SELECT rowid FROM relations INDEXED BY relations_former WHERE ?3 <> '[]' AND ns = ?1 AND former_ids IS NOT NULL
			AND EXISTS (SELECT 1 FROM json_each(former_ids) WHERE value IN (SELECT value FROM json_each(?3)))
	) CROSS JOIN relations r ON r.rowid = place`, bare, list(ids), list(keys))
}

func (r reader) Surroundings(ctx context.Context, keys []string, limit int) (map[string]graphrepo.Surroundings, error) {
	const memories = `SELECT memory FROM assertions INDEXED BY assertions_subject WHERE ns = ?1 AND active AND memory > 0 AND subject = `
	found := map[string]graphrepo.Surroundings{}
	for _, key := range keys {
		edges, err := sqlitedb.Collect(ctx, r.q, func(rows *sql.Rows, n *graphrepo.Neighbour) error {
			return rows.Scan(edgeTargets(&n.Edge, fromJSON(&n.Validity), fromJSON(&n.Memories))...)
		}, edgeColumns+`, r.validity, nullif((SELECT json_group_array(memory) FROM (`+memories+`r.key LIMIT ?3)), '[]') FROM (
			SELECT * FROM relations WHERE ns = ?1 AND source = ?2
			UNION ALL SELECT * FROM relations WHERE ns = ?1 AND target = ?2 AND source <> ?2 LIMIT ?3 + 1) r`+edgeEnds, r.ns, key, limit)
		if err != nil {
			return nil, err
		}
		mentions, err := sqlitedb.Column[int64](ctx, r.q, memories+`?2 LIMIT ?3 + 1`, r.ns, key, limit)
		if err != nil {
			return nil, err
		}
		found[key] = graphrepo.Surroundings{Edges: unlessOver(edges, limit), Mentions: unlessOver(mentions, limit)}
	}
	return found, nil
}

func unlessOver[T any](items []T, limit int) []T {
	if len(items) > limit {
		return nil
	}
	return items
}

func (r reader) counts(ctx context.Context, query string, args ...any) (map[string]int, error) {
	counts := map[string]int{}
	return counts, r.q.Each(ctx, query, append([]any{r.ns}, args...), func(rows *sql.Rows) error {
		var name string
		var count int
		err := rows.Scan(&name, &count)
		counts[name] = count
		return err
	})
}

func (r reader) Census(ctx context.Context) (types, rels map[string]int, err error) {
	if types, err = r.counts(ctx, `SELECT type, count(*) FROM entities WHERE ns = ?1 AND merged_into IS NULL GROUP BY type`); err != nil {
		return nil, nil, err
	}
	rels, err = r.counts(ctx, `SELECT name, count(*) FROM relations WHERE ns = ?1 GROUP BY name`)
	return types, rels, err
}
