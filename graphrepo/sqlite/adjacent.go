package sqlite

import (
	"context"
	"database/sql"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
)

func (r reader) Adjacent(ctx context.Context, serials []int64, window int) ([]graphrepo.Adjacent, error) {
	const (
		nearest    = `SELECT` + memoryColumns + ` FROM (SELECT * FROM memories INDEXED BY memories_serial WHERE ns = ?1 AND `
		sameSource = ` LIMIT ?3) m WHERE m.kind IS NOT 'fact' AND (m.details ->> '$.sources[0]', coalesce(m.kind, '')) =
			(SELECT details ->> '$.sources[0]', coalesce(kind, '') FROM memories WHERE ns = ?1 AND serial = ?2) LIMIT 2`
	)
	var all []graphrepo.Adjacent
	for _, serial := range serials {
		for sign, query := range map[int]string{
			-1: nearest + `serial < ?2 ORDER BY serial DESC` + sameSource,
			+1: nearest + `serial > ?2 ORDER BY serial` + sameSource,
		} {
			offset := 0
			near, err := sqlitedb.Collect(ctx, r.q, func(rows *sql.Rows, a *graphrepo.Adjacent) error {
				offset += sign
				a.To, a.Offset = serial, offset
				return scanMemory(rows, &a.Memory)
			}, query, r.ns, serial, window)
			if all = append(all, near...); err != nil {
				return nil, err
			}
		}
	}
	return all, nil
}
