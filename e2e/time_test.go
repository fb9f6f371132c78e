package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

func statusesOf(c apitest.Client, query string) map[string]string {
	statuses := map[string]string{}
	for _, m := range apitest.All[api.Memory](c, "memories?"+query) {
		statuses[m.ID] = m.Status
	}
	return statuses
}

// answersAsOf returns what the routes say of a time.
func answersAsOf(c apitest.Client, at time.Time) []any {
	date := at.Format(time.DateOnly)
	return []any{
		statusesOf(c, "include_outdated=true&as_of="+date), apitest.All[api.Conflict](c, "conflicts?as_of="+date), edgesOf(c, "as_of="+date),
		set(c.Find(api.Search{Query: "anything", AsOf: &date, Limit: new(10), Touch: new(false)})),
	}
}

func TestAsOfIsAStoreThatHeardNoMore(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s, runs, differed := apitest.Start(t, stores, keywordsOnly), 0, 0
		check(t, 15, func(t *rapid.T) {
			all, early := fresh(t, s, &runs), fresh(t, s, &runs)
			until := apitest.Epoch.AddDate(0, 0, -pick(t, "until", 7, 40))
			var known, knownEarly []string
			for range rapid.IntRange(10, 25).Draw(t, "writes") {
				// Edits reach all times, so a memory keeps its text, claim and expiry, and a source its type.
				n, source := rapid.IntRange(0, 7).Draw(t, "memory"), rapid.IntRange(0, 3).Draw(t, "source")
				observed := apitest.Epoch.AddDate(0, 0, -pick(t, "age", 0, 3, 7, 20, 40, 90, 200))
				w := observedAt(observed.Format(time.DateOnly), says(sourcePool[source], name("m", n), name("text ", n)))
				w.SourceType, w.Relations = &typePool[source], []api.RelationFact{{Source: "a", Rel: "likes", Target: name("b", n%3)}}
				if n > 0 {
					w.Claim = &api.Claim{Key: "home", Value: name("city", n%3)}
				}
				if n == 5 {
					w.ExpiresAt = new("2030-01-01")
				}
				isEarly := !observed.After(until)
				older := slices.DeleteFunc(slices.Clone(map[bool][]string{true: knownEarly, false: known}[isEarly]), func(id string) bool { return id == *w.ID })
				if len(older) > 0 && oneIn(t, "supersedes", 5) {
					w.Supersedes = []string{pick(t, "superseded", older...)}
				}
				if all.Do("POST", "memories", w).Status >= 300 {
					continue // It would close a circle.
				}
				if known = append(known, *w.ID); isEarly {
					early.Remember(w)
					knownEarly = append(knownEarly, *w.ID)
				}
			}
			asOf := "as_of=" + until.Format(time.DateOnly)
			equal(t, "the statuses", statusesOf(all, "include_outdated=true&"+asOf), statusesOf(early, ""))
			equal(t, "the conflicts", apitest.All[api.Conflict](all, "conflicts?"+asOf), apitest.All[api.Conflict](early, "conflicts"))
			equal(t, "the edges", edgesOf(all, asOf), edgesOf(early, ""))
			if !maps.Equal(statusesOf(all, ""), statusesOf(early, "")) {
				differed++
			}
		})
		if differed == 0 {
			t.Error("the past never differed from the present")
		}
	})
}

// hasEntity reports whether a claim of a current text, or one outside any memory, names an entity.
func (m *model) hasEntity(name string) bool {
	claims := slices.Clone(m.claims)
	for _, it := range m.live() {
		for _, e := range it.current() {
			claims = append(claims, e.claims...)
		}
	}
	return slices.ContainsFunc(claims, func(c *claimed) bool { return slices.Contains(strings.Fields(c.subject), name) })
}

func TestMergesAgreeWithTheModel(t *testing.T) {
	testenv.SkipIfShort(t) // Rapid would make too few runs for one to merge.
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s, runs, merges := apitest.Start(t, stores, keywordsOnly), 0, 0
		check(t, 10, func(t *rapid.T) {
			c, m := fresh(t, s, &runs), &model{revoked: map[string]bool{}, now: s.Clock.Now()}
			for range rapid.IntRange(20, 40).Draw(t, "operations") {
				switch g := (merged{pick(t, "from", entityPool...), pick(t, "into", entityPool...), pick(t, "by", sourcePool...)}); pick(t, "kind", "other", "merge", "other", "other", "unmerge") {
				case "merge":
					possible := m.hasEntity(g.from) && m.hasEntity(g.into) && g.from != g.into && m.shown(g.into) != g.from && !m.revoked[g.source]
					reply := c.Do("POST", thingPath(g.from)+"/merge", api.Merge{Into: g.into + "#thing", Speaker: api.Speaker{SourceID: &g.source}})
					if equal(t, fmt.Sprint("merging ", g), reply.Status == 200, possible); possible && !slices.Contains(m.merges, g) {
						m.merges, merges = append(m.merges, g), merges+1
					}
				case "unmerge":
					// Where one merge stands alone, the contract says what undoing it does.
					if len(m.merges) == 1 && m.shown(m.merges[0].from) != m.merges[0].from {
						equal(t, "what unmerging returns", apitest.Call[api.Entity](c, "POST", thingPath(m.merges[0].from)+"/unmerge", nil).Name, m.merges[0].from)
						m.merges = nil
					}
				default:
					op := drawOperation(t, idsOf(m.all))
					reply := op.send(c, &s.Clock)
					m.now = s.Clock.Now()
					equal(t, "whether it is refused", reply.Status >= 300, m.follow(t, op, reply) != "")
					m.dropMootMerges()
				}
				if oneIn(t, "look", 3) {
					equal(t, "the graph", graphOf(c), m.graph())
				}
			}
			equal(t, "the graph", graphOf(c), m.graph())
			equal(t, "the current edges", edgesOf(c, ""), m.edgesAt(nil))

			restored := fresh(t, s, &runs)
			apitest.Call[api.ImportReport](restored, "POST", "import", string(c.Do("GET", "export", nil).Body))
			equal(t, "the graph after an export and an import", graphOf(restored), m.graph())
			equal(t, "the memories after them", views(restored), views(c))
		})
		if merges == 0 {
			t.Error("no run merged anything")
		}
	})
}
