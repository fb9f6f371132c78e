package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/rig"
)

// Every shape holds these, so that every probe runs on it. A shape makes one of them large.
const (
	focus    = "focus"
	child    = "child"
	origin   = "origin"
	claimKey = "seat"
	hub      = "Hub#topic"
	other    = "Other#topic"
	rel      = "uses"

	focusText = "The lighthouse keeper prefers a window seat"
)

type shape struct {
	name, summary string
	// grow returns the statements that make the shape, after those of base.
	grow func(n int) []api.Statement
}

var shapes = []shape{
	{"hub", "an entity that N memories mention, with N relations", func(n int) []api.Statement {
		return times(n, func(i int) api.Statement {
			s := note(numbered("mention", i), origin)
			s.Entities = []api.EntityFact{hubEntity}
			s.Relations = []api.RelationFact{{Source: hub, Rel: rel, Target: numbered("Spoke", i) + "#topic"}}
			return s
		})
	}},
	{"evidence", "a relation that N memories of N sources assert", func(n int) []api.Statement {
		return times(n, func(i int) api.Statement {
			s := note(numbered("witness", i), numbered("source", i))
			s.Relations = []api.RelationFact{hubRelation}
			return s
		})
	}},
	{"edited", "a memory of 1 KB that was edited N times", func(n int) []api.Statement {
		return times(n, func(i int) api.Statement {
			return says(focus, origin, numbered(focusText, i)+strings.Repeat(" and tea", 120))
		})
	}},
	{"corroborated", "a memory that N sources state", func(n int) []api.Statement {
		return times(n, func(i int) api.Statement { return says(focus, numbered("source", i), focusText) })
	}},
	{"lineage", "a memory with N parents and N children", wideLineage},
	{"claims", "a claim key to which N memories give N values", func(n int) []api.Statement {
		return times(n, func(i int) api.Statement {
			s := note(numbered("rival", i), origin)
			s.Claim = &api.Claim{Key: claimKey, Value: numbered("row", i)}
			return s
		})
	}},
}

var (
	hubEntity   = api.EntityFact{Name: "Hub", Type: "topic"}
	hubRelation = api.RelationFact{Source: hub, Rel: rel, Target: other}
)

// base fills a page of memories at any size, with the focus on it.
func base() []api.Statement {
	first := says(focus, origin, focusText)
	first.Claim = &api.Claim{Key: claimKey, Value: "window"}
	first.Tags = []string{"travel"}
	second := note(child, origin)
	second.DerivedFrom = []string{focus}
	second.Relations = []api.RelationFact{hubRelation}
	third := note("rival", origin)
	third.Claim = &api.Claim{Key: claimKey, Value: "aisle"}
	return append([]api.Statement{first, second, third}, times(pageSize, func(i int) api.Statement {
		return note(numbered("filler", i), "bystander")
	})...)
}

func wideLineage(n int) []api.Statement {
	parents := times(n, func(i int) string { return numbered("parent", i) })
	all := times(n, func(i int) api.Statement { return note(parents[i], origin) })
	// One statement names only so many parents, so several sources share them.
	for some := range slices.Chunk(parents, rig.BatchSize) {
		s := says(focus, "reader of "+some[0], focusText)
		s.DerivedFrom = some
		all = append(all, s)
	}
	return append(all, times(n, func(i int) api.Statement {
		s := note(numbered(child, i), origin)
		s.DerivedFrom = []string{focus}
		return s
	})...)
}

func says(id, source, text string) api.Statement {
	return api.Statement{ID: &id, Text: text, Origin: api.Origin{SourceID: &source}}
}

func note(id, source string) api.Statement { return says(id, source, "A note called "+id) }

func numbered(prefix string, i int) string { return fmt.Sprintf("%s-%06d", prefix, i) }

func times[T any](n int, item func(i int) T) []T {
	items := make([]T, n)
	for i := range items {
		items[i] = item(i)
	}
	return items
}

func shapeNames() []string {
	return times(len(shapes), func(i int) string { return shapes[i].name })
}

func chooseShapes(names string) (chosen []shape, err error) {
	if names == "" {
		return shapes, nil
	}
	for name := range strings.SplitSeq(names, ",") {
		i := slices.Index(shapeNames(), name)
		if i < 0 {
			return nil, fmt.Errorf("-shapes: there is no %q; use some of %s", name, strings.Join(shapeNames(), ","))
		}
		chosen = append(chosen, shapes[i])
	}
	return chosen, nil
}
