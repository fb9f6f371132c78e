package sqlite

import (
	"context"
	"database/sql"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

func (r reader) Wordings(ctx context.Context, after int64, limit int) ([]graphrepo.Wording, error) {
	return sqlitedb.Collect(ctx, r.q, func(rows *sql.Rows, w *graphrepo.Wording) error {
		var text string
		var claim memory.Claim
		var d details
		err := rows.Scan(&w.Serial, &text, fromJSON(&claim), fromJSON(&d))
		w.Words, w.Metadata, w.Revised = append([]string{text, d.Speech.Speaker, claim.Key, claim.Value}, d.Tags...), d.Metadata, d.Version > 1
		return err
	}, `SELECT serial, text, claim,
		-- Most details have nothing of this, which is told without decoding them.
		iif(kind IS NULL AND tag_keys = '[]' AND substr(details, 1, 13) = '{"version":1,' AND NOT instr(details, '"metadata":'), NULL, details)
		FROM memories INDEXED BY memories_serial WHERE ns = ?1 AND serial > ?2 AND id IS NOT NULL ORDER BY serial LIMIT ?3`, r.ns, after, limit)
}

func (r reader) AssertionsWithin(ctx context.Context, after, last int64) ([]knowledge.Assertion, error) {
	return sqlitedb.Collect(ctx, r.q, scanAssertion,
		assertionColumns+`assertions a INDEXED BY assertions_speaker WHERE a.ns = ?1 AND a.memory > ?2 AND a.memory <= ?3`, r.ns, after, last)
}

func (r reader) DescendantsOf(ctx context.Context, serials []int64) ([]memory.Ref, error) {
	return sqlitedb.Collect(ctx, r.q, scanRef,
		`WITH RECURSIVE reached (serial) AS (SELECT value FROM json_each(?2)`+down+`AND l.tie = 0) SELECT m.serial, m.id`+fromReached, r.ns, list(serials))
}

func scanRef(rows *sql.Rows, ref *memory.Ref) error {
	return rows.Scan(&ref.Serial, nullableText(&ref.ID))
}
