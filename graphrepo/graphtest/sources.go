package graphtest

import (
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

var sourceCases = []testCase{
	{"sources", sources},
	{"dependents", dependents},
}

func sources(s space) {
	s.save(stated(1, "b"), restated(restated(stated(2, "b"), "b", 3), "a", 3), stated(4, "B"), stated(5, "用户"))
	for _, id := range []string{"a", "a", "ab"} {
		s.setRevoked(id, true)
	}
	all := []graphrepo.Source{{ID: "B", Memories: 1}, {ID: "a", Memories: 1, Revoked: true}, {ID: "ab", Revoked: true}, {ID: "b", Memories: 2}, {ID: "用户", Memories: 1}}
	equal(s, "all", must(s.Sources(s.ctx, "", 9)).of(s), all)
	equal(s, "a page", must(s.Sources(s.ctx, "a", 2)).of(s), all[2:4])
	for _, want := range all {
		equal(s, want.ID, must(s.Source(s.ctx, want.ID)).of(s), &want)
	}
	equal(s, "an unknown one", must(s.Source(s.ctx, "aa")).of(s), nil)
	unordered(s, "revoked", must(s.Revoked(s.ctx, []string{"a", "ab", "b", "unknown"})).of(s), "a", "ab")

	for _, id := range []string{"a", "ab", "unknown"} {
		s.setRevoked(id, false)
	}
	ordered(s, "after lifting the blocks", must(s.Sources(s.ctx, "", 9)).of(s), all[0], graphrepo.Source{ID: "a", Memories: 1}, all[3], all[4])
	unordered(s, "revoked then", must(s.Revoked(s.ctx, []string{"a", "ab"})).of(s))
}

func dependents(s space) {
	s.save(
		stated(1, "tool"),
		stated(2, "user", 1),
		restated(stated(3, "tool"), "user", 3), // Corroborated.
		stated(4, "user", 3),
		restated(stated(5, "user"), "tool", 5, 1),    // Only the tool names the parent.
		restated(stated(6, "user", 1), "tool", 6, 1), // Both do.
		restated(stated(7, "tool"), "user", 70),      // The tool's text has been replaced.
		trail(restated(stated(8, "tool"), "user", 8)),
		superseding(stated(9, "user"), 1),
		restated(stated(10, "tool"), "tool", 11),
	)
	unordered(s, "shared", must(s.Shared(s.ctx, "tool")).of(s), 3, 5, 6, 7, 8)
	unordered(s, "all", must(s.Dependents(s.ctx, "tool", false)).of(s),
		ref(1), ref(2), ref(3), ref(4), ref(5), ref(6), ref(7), memory.Ref{Serial: 8}, ref(10))
	unordered(s, "alone", must(s.Dependents(s.ctx, "tool", true)).of(s), ref(1), ref(2), ref(6), ref(7), ref(10))
	unordered(s, "of an unknown source", must(s.Dependents(s.ctx, "unknown", false)).of(s))

	s.save(restated(s.record(1), "user", 1))
	unordered(s, "alone, after a corroboration", must(s.Dependents(s.ctx, "tool", true)).of(s), ref(7), ref(10))
}
