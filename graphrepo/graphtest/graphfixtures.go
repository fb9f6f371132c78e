package graphtest

import (
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/knowledge"
)

var graphCases = slices.Concat(assertionCases, entityCases, evidenceCases, walkCases)

func thing(name string) knowledge.Entity { return knowledge.Entity{Type: "concept", Name: name} }

// keysOf takes names of things, and relations written as "a uses b".
func keysOf(subjects ...string) []string {
	keys := make([]string, len(subjects))
	for i, subject := range subjects {
		a := asserted(0, subject)
		keys[i] = a.Key()
	}
	return keys
}

// asserted returns a direct assertion of a thing, or of a relation written as "a uses b".
func asserted(seq int64, subject string, changes ...func(*knowledge.Assertion)) knowledge.Assertion {
	words := strings.Fields(subject)
	a := knowledge.Assertion{Testimony: knowledge.Testimony{Seq: seq, At: instant(int(seq))}, Subject: knowledge.Relation{Source: thing(words[0])}, Active: true}
	if len(words) == 3 {
		a.Subject.Rel, a.Subject.Target, a.Weight = words[1], thing(words[2]), 1
	}
	for _, change := range changes {
		change(&a)
	}
	return a
}

func bySource(source string) func(*knowledge.Assertion) {
	return func(a *knowledge.Assertion) { a.Source = source }
}

// byMemory makes it an assertion of what stated(serial, "a") returns.
func byMemory(serial int64) func(*knowledge.Assertion) {
	return func(a *knowledge.Assertion) {
		a.Memory, a.Statement, a.MemoryID, a.Source = serial, serial, ref(serial).ID, "a"
	}
}

func alsoCalled(aliases ...string) func(*knowledge.Assertion) {
	return func(a *knowledge.Assertion) { a.Aliases = aliases }
}

func ofType(entityType string) func(*knowledge.Assertion) {
	return func(a *knowledge.Assertion) { a.Subject.Source.Type = entityType }
}

func withMeta(a *knowledge.Assertion) { a.Meta = `{"n":12345678901234567890}` }

func dormant(a *knowledge.Assertion) { a.Active = false }

func (s space) assert(assertions ...knowledge.Assertion) {
	s.t.Helper()
	s.write(func(tx graphrepo.Tx) error { return tx.Assert(s.ctx, assertions) })
}

// relate asserts relations, whose serials count from 1.
func (s space) relate(relations ...string) {
	s.t.Helper()
	var assertions []knowledge.Assertion
	for i, relation := range relations {
		assertions = append(assertions, asserted(int64(i+1), relation))
	}
	s.assert(assertions...)
}

func (s space) unassert(seqs ...int64) {
	s.t.Helper()
	s.write(func(tx graphrepo.Tx) error { return tx.Unassert(s.ctx, seqs) })
}

func (s space) release(subjects ...string) {
	s.t.Helper()
	s.write(func(tx graphrepo.Tx) error { return tx.Release(s.ctx, keysOf(subjects...)) })
}

func (s space) entities(filter graphrepo.EntityFilter) (names []string) {
	s.t.Helper()
	if filter.Limit == 0 {
		filter.Limit = 1000
	}
	for _, e := range must(s.Entities(s.ctx, filter)).of(s) {
		names = append(names, e.Name)
	}
	return names
}

func edgeSerials(edges []graphrepo.Attested) (serials []int64) {
	for _, e := range edges {
		serials = append(serials, e.Serial)
	}
	return serials
}
