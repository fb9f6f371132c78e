package sqlite

import (
	"context"
	"database/sql"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

// hops selects the edges that leave the entities in ?2, if ?3, and those that
// arrive at them, if ?4, with a kind in ?5 unless that is empty, if they are shown. Walks take one
// level at a time: a recursive query with a depth would visit an entity once for each depth.
const hops = `
	SELECT r.rowid AS edge, r.serial, r.source AS near, r.target AS far
	FROM json_each(?2) j CROSS JOIN relations r INDEXED BY relations_source ON r.ns = ?1 AND r.source = j.value
	WHERE ?3 AND (?5 = '[]' OR r.kind IN (SELECT value FROM json_each(?5))) AND` + shown + `
	UNION ALL SELECT r.rowid, r.serial, r.target, r.source
	FROM json_each(?2) j CROSS JOIN relations r INDEXED BY relations_target ON r.ns = ?1 AND r.target = j.value
	WHERE ?4 AND (?5 = '[]' OR r.kind IN (SELECT value FROM json_each(?5))) AND` + shown

// firstEdges is one half of hops, with no more than ?10 edges after the serial ?9 for each entity.
func firstEdges(end, wanted string) string {
	return `SELECT r.rowid AS edge, r.serial FROM json_each(?2) j CROSS JOIN relations r ON r.rowid IN (
		SELECT rowid FROM relations r INDEXED BY relations_` + end + ` WHERE ns = ?1 AND ` + end + ` = j.value AND serial > ?9
		AND (?5 = '[]' OR kind IN (SELECT value FROM json_each(?5))) AND` + shown + `ORDER BY serial LIMIT ?10) WHERE ` + wanted
}

// search is a breadth-first search that remembers how it reached each entity.
type search struct {
	reader
	forward, backward bool
	kinds             string
	times             []any
	reached           map[string]arrival
	frontier          []string
}

type arrival struct {
	edge int64
	from string
}

func (r reader) newSearch(from []string, direction knowledge.Direction, kinds []string, p *memory.Viewpoint) *search {
	s := &search{
		reader: r, forward: direction != knowledge.In, backward: direction != knowledge.Out,
		kinds: list(kinds), times: timeArguments(p), reached: map[string]arrival{}, frontier: from,
	}
	for _, key := range from {
		s.reached[key] = arrival{}
	}
	return s
}

// arguments are those of hops.
func (s *search) arguments(from []string) []any {
	return append([]any{s.ns, list(from), s.forward, s.backward, s.kinds}, s.times...)
}

// advance moves the frontier on by one hop, unless that reaches more than most entities.
func (s *search) advance(ctx context.Context, most int) error {
	args := s.arguments(s.frontier)
	s.frontier = nil
	return s.q.Each(ctx, hops, args, func(rows *sql.Rows) error {
		var a arrival
		var serial int64
		var far string
		if err := rows.Scan(&a.edge, &serial, &a.from, &far); err != nil {
			return err
		}
		if _, seen := s.reached[far]; !seen {
			s.reached[far], s.frontier = a, append(s.frontier, far)
		}
		if most > 0 && len(s.reached) > most {
			return graphrepo.ErrTooFar
		}
		return nil
	})
}

// wayBack returns the edges from an entity back to the start.
func (s *search) wayBack(key string) (edges []int64) {
	for a := s.reached[key]; a.from != ""; a = s.reached[a.from] {
		edges = append(edges, a.edge)
	}
	return edges
}

func (r reader) edgesAt(ctx context.Context, rowIDs []int64, bare bool) ([]graphrepo.Attested, error) {
	return r.attested(ctx, `(SELECT key AS place, value FROM json_each(?3)) j CROSS JOIN relations r ON r.rowid = j.value AND r.ns = ?1`, bare, list(rowIDs))
}

func (r reader) Walk(ctx context.Context, w graphrepo.Walk) ([]graphrepo.Attested, error) {
	s := r.newSearch(w.From, w.Direction, w.Kinds, w.Viewpoint)
	inner := slices.Clone(w.From)
	for depth := 1; depth != w.Depth && len(s.frontier) > 0; depth++ {
		if err := s.advance(ctx, w.MaxEntities); err != nil {
			return nil, err
		}
		inner = append(inner, s.frontier...)
	}
	if len(inner) > w.MaxEntities {
		return nil, graphrepo.ErrTooFar
	}
	// An edge can be met from both ends. Cutting the list before DISTINCT keeps a hub's edges out of memory.
	page, err := sqlitedb.Column[int64](ctx, r.q, `SELECT edge FROM (`+firstEdges("source", "?3")+` UNION ALL `+firstEdges("target", "?4")+`) ORDER BY serial LIMIT 2 * ?10`,
		append(s.arguments(inner), w.After, w.Limit)...)
	if err != nil {
		return nil, err
	}
	page = slices.Compact(page)
	return r.edgesAt(ctx, page[:min(len(page), w.Limit)], w.Bare)
}

// Path searches from both ends, a level of the smaller frontier at a time.
func (r reader) Path(ctx context.Context, p graphrepo.Path) ([]graphrepo.Attested, error) {
	ahead, behind := r.newSearch([]string{p.From}, p.Direction, p.Kinds, p.Viewpoint), r.newSearch([]string{p.To}, p.Direction, p.Kinds, p.Viewpoint)
	behind.forward, behind.backward = ahead.backward, ahead.forward
	for range p.MaxDepth {
		moving, waiting := ahead, behind
		if len(behind.frontier) < len(ahead.frontier) {
			moving, waiting = behind, ahead
		}
		if err := moving.advance(ctx, 0); err != nil {
			return nil, err
		}
		for _, key := range moving.frontier {
			if _, met := waiting.reached[key]; !met {
				continue
			}
			way := ahead.wayBack(key)
			slices.Reverse(way)
			way = append(way, behind.wayBack(key)...)
			edges, err := r.edgesAt(ctx, way, p.Bare)
			if err == nil && len(edges) < len(way) {
				return r.Path(ctx, p) // A write has cut that path meanwhile.
			}
			return edges, err
		}
	}
	return nil, nil
}
