package graphtest

import (
	"fmt"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/knowledge"
)

var entityCases = []testCase{
	{"names", naming},
	{"entities", listingEntities},
	{"first spellings", spellings},
	{"testimonies", testifying},
	{"surroundings", surrounding},
}

func naming(s space) {
	s.save(stated(1, "a"))
	s.assert(asserted(1, "Neo4j", alsoCalled("ＮＥＯ", "neo", "图库")), asserted(2, "Neo4j", alsoCalled("Neo", "NEO4J")), asserted(3, "Neon𠮷 uses 100%"),
		asserted(4, "Neo4j", byMemory(1), dormant, alsoCalled("neolith")), asserted(5, "Nep"))
	called := func(folded, name string) knowledge.Name { return knowledge.Name{Folded: folded, Entity: thing(name)} }
	names := func(ids, exact, prefixes []string) []knowledge.Name {
		return must(s.Names(s.ctx, ids, exact, prefixes)).of(s)
	}
	unordered(s, "by id", names([]string{thing("Neo4j").ID(), "unknown"}, nil, nil), called("neo4j", "Neo4j"))
	unordered(s, "exactly", names(nil, []string{"neo", "neo4j", "100%", "neolith", "ne"}, nil), called("neo", "Neo4j"), called("neo4j", "Neo4j"), called("100%", "100%"))
	unordered(s, "by prefix", names(nil, nil, []string{"neo", "neon", "图"}),
		called("neo", "Neo4j"), called("neo4j", "Neo4j"), called("neon𠮷", "Neon𠮷"), called("图库", "Neo4j"))
	unordered(s, "by wildcards", names(nil, nil, []string{"%", "_", "*", "."}))
	unordered(s, "in every way at once", names([]string{thing("Nep").ID()}, []string{"nep"}, []string{"nep"}), called("nep", "Nep"))
}

func listingEntities(s space) {
	s.assert(asserted(1, "Mongo uses Go"), asserted(2, "Rust", alsoCalled("cargo", "ergo")))
	s.assert(asserted(3, "Golang", ofType("技术"), alsoCalled("ＧＯ", "gopher")), asserted(4, "Gorm", ofType("technology")), asserted(5, "100%"))
	all := must(s.Entities(s.ctx, graphrepo.EntityFilter{Limit: 9})).of(s)
	if len(all) != 6 {
		s.t.Fatalf("got the entities %v, want 6", all)
	}
	equal(s, "an entity", all[3].Entity, knowledge.Entity{Type: "技术", Name: "Golang"})
	for _, c := range []struct {
		filter graphrepo.EntityFilter
		want   []string
	}{
		{graphrepo.EntityFilter{}, []string{"Mongo", "Go", "Rust", "Golang", "Gorm", "100%"}},
		{graphrepo.EntityFilter{After: all[0].Serial, Limit: 2}, []string{"Go", "Rust"}},
		{graphrepo.EntityFilter{Kind: "technology"}, []string{"Golang", "Gorm"}},
		{graphrepo.EntityFilter{Folded: "go", Exact: true}, []string{"Go", "Golang"}},
		{graphrepo.EntityFilter{Folded: "go", Exact: true, Limit: 1}, []string{"Go"}},
		{graphrepo.EntityFilter{Folded: "go", Exact: true, After: all[1].Serial}, []string{"Golang"}},
		{graphrepo.EntityFilter{Folded: "go", Exact: true, Kind: "technology"}, []string{"Golang"}},
		{graphrepo.EntityFilter{Folded: "go"}, []string{"Mongo", "Rust", "Gorm"}},
		{graphrepo.EntityFilter{Folded: "go", After: all[0].Serial, Limit: 1}, []string{"Rust"}},
		{graphrepo.EntityFilter{Folded: "go", Kind: "technology"}, []string{"Gorm"}},
		{graphrepo.EntityFilter{Folded: "%"}, []string{"100%"}},
	} {
		ordered(s, fmt.Sprintf("%+v", c.filter), s.entities(c.filter), c.want...)
	}
}

func spellings(s space) {
	s.save(stated(1, "a"))
	first, second := asserted(1, "x 使用 y", ofType("项目"), withMeta), asserted(2, "x uses y", ofType("project"), byMemory(1))
	s.assert(first)
	s.assert(second, asserted(3, "x uses y", ofType("project"), byMemory(1), dormant), asserted(4, "z uses y", ofType("project")))

	for what, found := range map[string][]graphrepo.Attested{
		"by id":   must(s.Relations(s.ctx, []string{first.Subject.ID()}, nil)).of(s),
		"by key":  must(s.Relations(s.ctx, nil, []string{second.Key(), "unknown"})).of(s),
		"by both": must(s.Relations(s.ctx, []string{first.Subject.ID()}, []string{first.Key()})).of(s),
	} {
		if len(found) != 1 {
			s.t.Fatalf("%s: got the relations %v, want one", what, found)
		}
		equal(s, "the edge "+what, found[0].Edge, knowledge.Edge{Relation: first.Subject, Serial: 1})
		unordered(s, "its testimonies "+what, found[0].Testimonies, first.Testimony, second.Testimony)
	}
	types, rels, err := s.Census(s.ctx)
	s.ok(err)
	equal(s, "the types", types, map[string]int{"项目": 1, "project": 1, "concept": 1})
	equal(s, "the relation names", rels, map[string]int{"使用": 1, "uses": 1})
}

// testifying compares what testimonies add up to, since a store may join equal ones.
func testifying(s space) {
	s.save(stated(1, "a"), stated(2, "a"))
	own := asserted(1, "x", bySource("b"), alsoCalled("ex"))
	own.Meta = `{"own":true}`
	s.assert(own, asserted(2, "x uses y", byMemory(1), withMeta), asserted(3, "z uses x", byMemory(1)), asserted(4, "x", alsoCalled("cross")),
		asserted(5, "x", byMemory(2), dormant, withMeta, alsoCalled("old")), asserted(6, "y", bySource("c")))
	found := must(s.Testimonies(s.ctx, keysOf("x", "y", "unknown"))).of(s)
	for name, want := range map[string]knowledge.Evidence{
		"x":       {Sources: []string{"a", "b"}, Memories: []string{"m1"}, Meta: own.Meta, Aliases: []string{"ex", "cross"}, UpdatedAt: instant(4)},
		"y":       {Sources: []string{"a", "c"}, Memories: []string{"m1"}, UpdatedAt: instant(6)},
		"unknown": {},
	} {
		equal(s, "the evidence of "+name, knowledge.Merge(found[thing(name).Key()]), want)
	}
}

func surrounding(s space) {
	s.save(stated(1, "a"), stated(2, "a"), stated(3, "a"))
	all := []knowledge.Assertion{
		asserted(1, "x uses y", byMemory(1)), asserted(2, "z uses x"), asserted(3, "x uses x", byMemory(2)), asserted(4, "x uses y", byMemory(3), dormant),
		asserted(5, "x", byMemory(1)), asserted(6, "x", byMemory(2)), asserted(7, "x", byMemory(3), dormant), asserted(8, "x"),
	}
	s.assert(all...)
	edge := func(i int, memories ...int64) graphrepo.Neighbour {
		return graphrepo.Neighbour{Edge: knowledge.Edge{Relation: all[i].Subject, Serial: all[i].Seq}, Memories: memories}
	}
	for limit, want := range map[int]graphrepo.Surroundings{
		3: {Edges: []graphrepo.Neighbour{edge(0, 1), edge(1), edge(2, 2)}, Mentions: []int64{1, 2}},
		2: {Mentions: []int64{1, 2}},
		1: {},
	} {
		found := must(s.Surroundings(s.ctx, keysOf("x", "y", "unknown"), limit)).of(s)
		what := fmt.Sprint(" with the limit ", limit)
		unordered(s, "the edges"+what, found[thing("x").Key()].Edges, want.Edges...)
		unordered(s, "the mentions"+what, found[thing("x").Key()].Mentions, want.Mentions...)
		equal(s, "a neighbour"+what, found[thing("y").Key()], graphrepo.Surroundings{Edges: []graphrepo.Neighbour{edge(0, 1)}})
		equal(s, "an unknown entity"+what, found[thing("unknown").Key()], graphrepo.Surroundings{})
	}
}
