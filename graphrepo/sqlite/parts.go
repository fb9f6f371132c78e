package sqlite

import (
	"context"
	"database/sql"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
	"github.com/stemma-memory/stemma/memory"
)

// statementJSON is the row s of statements as a statementRow. It is joined as
// text, so that the body reaches Go byte for byte.
const statementJSON = `'{"body":' || s.body || ',"key":' || json_quote(s.key) || ',"debut":' || iif(s.debut, 'true', 'false')
	|| ',"tally":' || coalesce(s.tally, 'null') || '}'`

type statementRow struct {
	Body  memory.Statement `json:"body"`
	Key   string           `json:"key"`
	Debut bool             `json:"debut"`
	Tally *memory.Tally    `json:"tally"`
}

func (row statementRow) statement() memory.Statement {
	s := row.Body
	s.Key, s.Debut, s.Tally = row.Key, row.Debut, row.Tally
	return s
}

// statementBody leaves out the events, which are rows of versions.
func statementBody(s memory.Statement) string {
	s.Events = nil
	return asJSON(s)
}

func tallyOrNull(s memory.Statement) sql.Null[string] { return jsonIf(s.Tally != nil, s.Tally) }

func (r reader) Heads(ctx context.Context, serials []int64) ([]memory.Head, error) {
	return sqlitedb.Collect(ctx, r.q, func(rows *sql.Rows, h *memory.Head) error {
		return scanMemoryAnd(rows, &h.Memory, fromJSON(&h.Amendments), fromJSON(&h.Links), &h.Asserts, &h.HasChildren)
	}, `SELECT`+memoryColumns+`, m.amendments,
		(SELECT json_group_array(json_object('Parent', parent, 'SoleSource', sole_source, 'Position', position))
			FROM links WHERE ns = ?1 AND child = m.serial AND tie = 0),
		EXISTS (SELECT 1 FROM assertions INDEXED BY assertions_speaker WHERE ns = ?1 AND memory = m.serial),`+
		hasChildren+bySerial+`WHERE m.id IS NOT NULL`, r.ns, list(serials))
}

func (r reader) Statements(ctx context.Context, needs map[int64]memory.Need) (map[int64][]memory.Statement, error) {
	const (
		listed = `SELECT ` + statementJSON + ` FROM json_each(?3) j CROSS JOIN statements s INDEXED BY `
		ofOne  = ` WHERE s.ns = ?1 AND s.serial = ?2 AND `
		// After a prefix, a key goes on with a hexadecimal digit or a colon, and those sort before a tilde.
		byKey    = listed + `statements_key` + ofOne + `s.key = j.value`
		byPrefix = listed + `statements_key` + ofOne + `s.key >= j.value AND s.key < j.value || '~'`
		bySource = listed + `statements_debut_memory` + ofOne + `s.debut AND s.source = j.value`
	)
	found := map[int64][]memory.Statement{}
	for serial, need := range needs {
		for query, names := range map[string][]string{byKey: need.Keys, byPrefix: need.Prefixes, bySource: need.Sources} {
			if len(names) == 0 {
				continue
			}
			err := r.q.Each(ctx, query, []any{r.ns, serial, list(names)}, func(rows *sql.Rows) error {
				var row statementRow
				err := rows.Scan(fromJSON(&row))
				found[serial] = append(found[serial], row.statement())
				return err
			})
			if err != nil {
				return nil, err
			}
		}
	}
	return found, nil
}

func (r reader) History(ctx context.Context, serial int64, page graphrepo.HistoryPage) ([]memory.HistoryEntry, error) {
	order := `ASC`
	if page.NewestFirst {
		order = `DESC`
	}
	return sqlitedb.Collect(ctx, r.q, func(rows *sql.Rows, e *memory.HistoryEntry) error {
		return rows.Scan(fromJSON(&e.Event), fromJSON(&e.Text))
	}, `SELECT v.body, (SELECT s.body -> 'text' FROM statements s INDEXED BY statements_memory WHERE s.ns = ?1 AND s.serial = ?2 AND s.seq = v.text_from)
		FROM versions v INDEXED BY versions_memory WHERE v.ns = ?1 AND v.serial = ?2 AND v.version > ?3 AND v.version < ?4
		ORDER BY v.version `+order+` LIMIT ?5`, r.ns, serial, page.After, page.Before, page.Limit)
}

func (r reader) SourcesOf(ctx context.Context, serial int64, after string, limit int) ([]string, error) {
	return sqlitedb.Column[string](ctx, r.q, `SELECT source FROM statements INDEXED BY statements_debut_memory
		WHERE ns = ?1 AND serial = ?2 AND debut AND source > ?3 ORDER BY source LIMIT ?4`, r.ns, serial, after, limit)
}

func (r reader) StatedBy(ctx context.Context, serials []int64, sources []string) ([]int64, error) {
	return sqlitedb.Column[int64](ctx, r.q, `SELECT m.value FROM json_each(?2) m WHERE EXISTS (
		SELECT 1 FROM json_each(?3) j CROSS JOIN statements s INDEXED BY statements_debut_memory
		WHERE s.ns = ?1 AND s.serial = m.value AND s.debut AND s.source = j.value)`, r.ns, list(serials), list(sources))
}
