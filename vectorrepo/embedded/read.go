package embedded

import (
	"context"
	"errors"

	"github.com/stemma-memory/stemma/internal/fair"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// pointAt returns nil if there is none.
func pointAt(ctx context.Context, q sqlitedb.Querier, at place) (*vectorrepo.Point, error) {
	points, err := sqlitedb.Collect(ctx, q, scanPoint, `SELECT point FROM points WHERE place = ?1`, at.key())
	if err != nil || len(points) == 0 {
		return nil, err
	}
	return &points[0], nil
}

// Get implements vectorrepo.Index. It reads the file.
func (x *Index) Get(ctx context.Context, namespace string, serials []int64) ([]vectorrepo.Point, error) {
	if _, err := x.usable(); err != nil {
		return nil, err
	}
	var points []vectorrepo.Point
	id := idOf(namespace)
	for _, serial := range serials {
		if p, err := pointAt(ctx, x.db, place{id, serial}); err != nil {
			return nil, err
		} else if p != nil {
			points = append(points, *p)
		}
	}
	return points, nil
}

// Scan implements vectorrepo.Index. It reads the file, and a cursor is the last place of a page.
func (x *Index) Scan(ctx context.Context, cursor string, limit int) (entries []vectorrepo.Entry, next string, err error) {
	if _, err := x.usable(); err != nil {
		return nil, "", err
	}
	if limit < 1 {
		return nil, "", errors.New("embedded index: a page must hold at least one point")
	}
	after := []byte{0} // Below every key.
	if cursor != "" {
		at, err := parsePlace(vectorrepo.Place(cursor))
		if err != nil {
			return nil, "", err
		}
		after = at.key()
	}
	points, err := sqlitedb.Collect(ctx, x.db, scanPoint, `SELECT point FROM points WHERE place > ?1 ORDER BY place LIMIT ?2`, after, limit)
	if err != nil {
		return nil, "", err
	}
	for _, p := range points {
		entries = append(entries, vectorrepo.Entry{Place: x.Place(p.Namespace, p.Serial), Point: p})
	}
	if len(entries) == limit {
		next = string(entries[limit-1].Place)
	}
	return entries, next, nil
}

// SampleTerms implements vectorrepo.Index.
func (x *Index) SampleTerms(ctx context.Context, namespace string, limit int) ([][]uint32, error) {
	release, err := fair.Processor.Acquire(ctx, 1)
	if err != nil {
		return nil, err
	}
	defer release()
	segments, _, err := x.view(idOf(namespace))
	if err != nil {
		return nil, err
	}
	total := 0
	for _, s := range segments {
		total += len(s.rows)
	}
	var sample [][]uint32
	// Each row earns limit/total of a place in the sample.
	credit := 0
	for _, s := range segments {
		var chosen [maxRows]int // A row's position in the sample, from 1.
		for i := range s.rows {
			credit += min(limit, total)
			if credit >= total {
				credit -= total
				sample = append(sample, nil)
				chosen[i] = len(sample)
			}
		}
		for j, i := range s.termRows {
			if n := chosen[i]; n > 0 {
				sample[n-1] = append(sample[n-1], s.terms[j])
			}
		}
	}
	return sample, ctx.Err()
}
