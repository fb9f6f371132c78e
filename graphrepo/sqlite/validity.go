package sqlite

import (
	"context"
	"database/sql"
	"math"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

// shown is the condition on a relation r that the graphrepo.EdgeTimes in ?6, ?7 and ?8 put. A time is in a period
// if it has passed an odd number of bounds. For the present, only the small index of relations that end is read.
const shown = `
	NOT EXISTS (SELECT 1 FROM relations INDEXED BY relations_ending WHERE ns = ?1 AND serial = r.serial AND current_until <= ?6)
	AND (?7 IS NULL OR (SELECT count(*) % 2 FROM json_each(r.bounds) WHERE value <= ?7))
	AND (?8 IS NULL OR r.since <= ?8) `

func timeArguments(p *memory.Viewpoint) []any {
	times := graphrepo.TimesOf(p)
	return []any{microsOrNull(times.CurrentAt), microsOrNull(times.ValidAt), microsOrNull(times.BegunBy)}
}

func (r reader) Validities(ctx context.Context, keys []string) (map[string]memory.Validity, error) {
	found := map[string]memory.Validity{}
	return found, r.q.Each(ctx, `SELECT r.key, r.validity FROM json_each(?2) j CROSS JOIN relations r ON r.ns = ?1 AND r.key = j.value WHERE r.validity IS NOT NULL`,
		[]any{r.ns, list(keys)}, func(rows *sql.Rows) error {
			var key string
			var v memory.Validity
			err := rows.Scan(&key, fromJSON(&v))
			found[key] = v
			return err
		})
}

func (w writer) SetValidities(ctx context.Context, validities map[string]memory.Validity) error {
	for key, v := range validities {
		var bounds []int64
		for _, p := range v.Periods {
			if bounds = append(bounds, p.From.UnixMicro()); !p.Open() {
				bounds = append(bounds, p.To.UnixMicro())
			}
		}
		until := sql.Null[int64]{V: v.ExpiresAt.UnixMicro(), Valid: v.Replaced || !v.ExpiresAt.IsZero()}
		if v.Replaced {
			until.V = math.MinInt64
		}
		err := w.exec(ctx, `UPDATE relations SET validity = ?3, since = ?4, bounds = ?5, current_until = ?6 WHERE ns = ?1 AND key = ?2`,
			key, asJSON(v), v.Since.UnixMicro(), list(bounds), until)
		if err != nil {
			return err
		}
	}
	return nil
}
