package neo4j

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/cypher"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

func decodeEntity(r row) knowledge.Entity {
	return knowledge.Entity{Type: as[string](r[0]), Name: as[string](r[1])}
}

func decodeEdge(r row) knowledge.Edge {
	return knowledge.Edge{
		Relation: knowledge.Relation{Source: decodeEntity(r), Rel: as[string](r[2]), Target: decodeEntity(r[3:])},
		Serial:   as[int64](r[5]),
	}
}

func decodeTestimony(r row) knowledge.Testimony {
	t := knowledge.Testimony{
		Seq: as[int64](r[0]), At: asTime(r[1]), Source: as[string](r[2]), MemoryID: as[string](r[3]),
		Meta: memory.Metadata(as[string](r[4])), Weight: as[float64](r[5]),
	}
	if len(r) > 6 {
		t.Aliases = asList[string](r[6])
	}
	return t
}

func decodeAttested(r row) graphrepo.Attested {
	return graphrepo.Attested{Edge: decodeEdge(r), Testimonies: column(asList[row](r[6]), decodeTestimony)}
}

// tornEdge reports whether an edge was read while a commit was deleting it.
func tornEdge(e graphrepo.Attested) bool {
	return e.Rel == "" || e.Source.Name == "" || e.Target.Name == ""
}

func (s scope) Names(ctx context.Context, ids, exact, prefixes []string) ([]knowledge.Name, error) {
	names, err := collect(ctx, s, "graph/names", params{"ids": ids, "exact": exact, "prefixes": prefixes}, func(r row) knowledge.Name {
		name := knowledge.Name{Folded: as[string](r[0]), Entity: decodeEntity(r[1:])}
		if into := as[row](r[3]); into != nil {
			name.Into = decodeEntity(into)
		}
		return name
	})
	return slices.DeleteFunc(names, func(n knowledge.Name) bool { return n.Entity.Name == "" }), err
}

func (s scope) Entities(ctx context.Context, f graphrepo.EntityFilter) ([]graphrepo.Listed, error) {
	name := "graph/entities"
	if f.Exact {
		name = "graph/entities_called"
	}
	return collect(ctx, s, name, params{"folded": f.Folded, "kind": f.Kind, "after": f.After, "limit": f.Limit}, func(r row) graphrepo.Listed {
		return graphrepo.Listed{Entity: decodeEntity(r), Serial: as[int64](r[2])}
	})
}

func (s scope) Testimonies(ctx context.Context, keys []string) (map[string][]knowledge.Testimony, error) {
	found := map[string][]knowledge.Testimony{}
	return found, each(ctx, s, cypher.Get("graph/testimonies"), params{"keys": keys}, func(r row) {
		found[first[string](r)] = append(found[first[string](r)], decodeTestimony(as[row](r[1])))
	})
}

func (s scope) Relations(ctx context.Context, ids, keys []string) ([]graphrepo.Attested, error) {
	return s.relations(ctx, ids, keys, false)
}

func (s scope) Edges(ctx context.Context, ids, keys []string) ([]knowledge.Edge, error) {
	found, err := s.relations(ctx, ids, keys, true)
	return graphrepo.EdgesOf(found), err
}

func (s scope) relations(ctx context.Context, ids, keys []string, bare bool) ([]graphrepo.Attested, error) {
	edges, err := collect(ctx, s, "graph/relations", params{"ids": ids, "keys": keys, "bare": bare}, decodeAttested)
	return slices.DeleteFunc(edges, tornEdge), err
}

func shape(direction knowledge.Direction, depth int) cypher.Shape {
	return cypher.Shape{Forward: direction != knowledge.In, Backward: direction != knowledge.Out, Depth: depth}
}

func (s scope) edges(ctx context.Context, statement cypher.Statement, p params) (edges []graphrepo.Attested, _ error) {
	err := each(ctx, s, statement, p, func(r row) { edges = append(edges, decodeAttested(r)) })
	return edges, err
}

func (s scope) Walk(ctx context.Context, w graphrepo.Walk) ([]graphrepo.Attested, error) {
	p := withTimes(params{"from": w.From, "kinds": w.Kinds, "most": w.MaxEntities, "after": w.After, "limit": w.Limit, "bare": w.Bare}, w.Viewpoint)
	statement := cypher.Shaped("graph/walk", shape(w.Direction, w.Depth))
	if w.Bare && w.Depth == 1 && len(w.From) == 1 {
		p["from"] = w.From[0]
		statement = cypher.Shaped("graph/edges_at", shape(w.Direction, 1))
	}
	edges, err := s.edges(ctx, statement, p)
	if slices.ContainsFunc(edges, tornEdge) && len(edges) > 1 {
		edges, err = s.edges(ctx, statement, p)
	}
	if len(edges) == 1 && edges[0].Edge == (knowledge.Edge{}) {
		return nil, graphrepo.ErrTooFar
	}
	return slices.DeleteFunc(edges, tornEdge), err
}

func (s scope) Path(ctx context.Context, p graphrepo.Path) ([]graphrepo.Attested, error) {
	edges, err := s.edges(ctx, cypher.Shaped("graph/path", shape(p.Direction, p.MaxDepth)),
		withTimes(params{"from": p.From, "to": p.To, "kinds": p.Kinds, "bare": p.Bare}, p.Viewpoint))
	if slices.ContainsFunc(edges, tornEdge) {
		return s.Path(ctx, p) // That path is gone by now.
	}
	return edges, err
}

func (s scope) Surroundings(ctx context.Context, keys []string, limit int) (map[string]graphrepo.Surroundings, error) {
	found := map[string]graphrepo.Surroundings{}
	return found, each(ctx, s, cypher.Get("graph/surroundings"), params{"keys": keys, "limit": limit}, func(r row) {
		var around graphrepo.Surroundings
		if mentions := asList[int64](r[1]); len(mentions) <= limit {
			around.Mentions = mentions
		}
		for _, edge := range asList[row](r[2]) {
			around.Edges = append(around.Edges, graphrepo.Neighbour{Edge: decodeEdge(edge), Memories: asList[int64](edge[6]), Validity: decodeValidity(as[params](edge[7]))})
		}
		found[first[string](r)] = around
	})
}

func (s scope) Census(ctx context.Context) (types, rels map[string]int, err error) {
	counts := map[bool]map[string]int{true: {}, false: {}}
	err = each(ctx, s, cypher.Get("graph/census"), nil, func(r row) { counts[first[bool](r)][as[string](r[1])] = asInt(r[2]) })
	return counts[true], counts[false], err
}

func each(ctx context.Context, r runner, statement cypher.Statement, p params, do func(row)) error {
	records, err := r.run(ctx, statement, p)
	for _, record := range records {
		do(record.Values)
	}
	return err
}
