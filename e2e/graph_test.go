package e2e

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
	"github.com/stemma-memory/stemma/internal/lists"
)

func relates(s api.Statement, source, rel, target string) api.Statement {
	s.Relations = append(s.Relations, api.RelationFact{Source: source, Rel: rel, Target: target})
	return s
}

func TestGraphNamesAreOnlyNames(t *testing.T) {
	names := []string{"co-owns", "属于…类", "C++/CLI", `D:\notes\`, `O'Neil "Jr"`, "AND", "*", "%", "_", "`", `\u0060`, "a\x00b", "😀"}
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		for _, name := range names {
			s.Remember(relates(says("s", "m"+url.QueryEscape(name), name), name, name, "hub#project"))
		}
		for _, name := range names {
			q := url.QueryEscape(name)
			found := apitest.All[api.Entity](s.Client, "entities?type=concept&q="+q)
			if len(found) != 1 || found[0].Name != name {
				t.Errorf("looking up %q: got %+v", name, found)
			}
			edges := apitest.All[api.Edge](s.Client, "traverse?start=hub&direction=in&rel="+q)
			if len(edges) != 1 || edges[0].Rel != name || edges[0].SourceName != name {
				t.Errorf("following %q: got %+v", name, edges)
			}
			equal(t, "a path", apitest.Call[api.Path](s.Client, "GET", "path?to=hub&from="+q+"&rel="+q, nil).Edges, edges)
			equal(t, "the best hit", s.Find(api.Search{Query: name, Limit: new(1), Expand: true}), []string{"m" + q})
		}
	})
}

func TestExpand(t *testing.T) {
	const question = "Which database does the project that 小林 works on use?"
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		for mode, options := range map[string][]apitest.Option{"meaning": nil, "keywords": {keywordsOnly}} {
			s := apitest.Start(t, stores, options...)
			c := s.In(mode)
			answer := relates(says("wiki", "answer", "Harbour stores everything in Postgres"), "Harbour", "uses", "Postgres#technology")
			answer.Tags = []string{"public"}
			c.Remember(
				relates(relates(says("chat", "job", "小林 joined Harbour at Acme"), "小林#person", "works_on", "Harbour#project"), "小林", "works_at", "Acme#company"),
				answer,
				relates(says("manual", "far", "Postgres needs vacuuming"), "Postgres", "needs", "vacuum"))
			c.Remember(many(150, func(i int) api.Statement {
				return relates(says("hr", name("staff", i), name("badge number ", i)), name("employee ", i), "works_at", "Acme")
			})...)
			c.Remember(many(20, func(i int) api.Statement { return says("chat", name("noise", i), name("a database remark ", i)) })...)

			if slices.Contains(c.Find(api.Search{Query: question}), "answer") {
				t.Fatalf("%s: the answer is found without the graph, so this shows nothing", mode)
			}
			hits := apitest.Call[api.SearchResult](c, "POST", "search", api.Search{Query: question, Expand: true}).Hits
			i := slices.IndexFunc(hits, func(h api.Hit) bool { return h.Memory.ID == "answer" })
			if i < 0 || len(hits[i].Via) != 2 || hits[i].Via[0].Rel != "works_on" || hits[i].Via[1].TargetName != "Postgres" {
				t.Fatalf("%s: got %+v, want the answer with both edges", mode, hits)
			}
			if slices.ContainsFunc(hits, func(h api.Hit) bool { return strings.HasPrefix(h.Memory.ID, "staff") || h.Memory.ID == "far" }) {
				t.Errorf("%s: got a hit through the hub or over three hops: %+v", mode, hits)
			}
			equal(t, "under a tag", c.Find(api.Search{Query: question, Expand: true, Tags: []string{"public"}}), []string{"answer"})
			equal(t, "over a floor", c.Find(api.Search{Query: question, Expand: true, MinConfidence: new(0.8)}), nil)
			if slices.Contains(c.Find(api.Search{Query: question, Expand: true, SourceIDs: []string{"chat"}}), "answer") {
				t.Errorf("%s: the graph got round a source filter", mode)
			}
			s.Stop()
		}
	})
}

// The hub has more assertions than one transaction removes.
func TestAHubPagesAndGoes(t *testing.T) {
	const spokes = 2500
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores, keywordsOnly)
		var relations []api.RelationAssertion
		for i := range spokes {
			relations = append(relations, api.RelationAssertion{RelationFact: api.RelationFact{Source: "hub", Rel: "has", Target: name("spoke ", i)}})
		}
		for batch := range slices.Chunk(relations, 1000) {
			apitest.Call[api.Page[api.Edge]](s.Client, "POST", "relations/batch", api.RelationBatch{Relations: batch})
		}
		edges := apitest.All[api.Edge](s.Client, "traverse?start=spoke+7&direction=both&depth=3")
		equal(t, "edges", len(edges), spokes)
		for i, e := range edges {
			equal(t, "an edge's target", e.TargetName, name("spoke ", i))
		}
		receipt := apitest.Call[api.Forgotten](s.Client, "DELETE", "entities/"+edges[0].Source, nil)
		equal(t, "the receipt", receipt.Counts, api.Counts{Entities: spokes + 1, Relations: spokes})
		equal(t, "what is left", s.Stats().Graph, api.GraphStats{})
	})
}

// The hub has more assertions than one transaction moves.
func TestAHubIsMergedAndUnmerged(t *testing.T) {
	testenv.SkipIfShort(t)
	const spokes = 1100
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores, keywordsOnly)
		s.Remember(many(spokes, func(i int) api.Statement {
			return relates(says("notes", name("m", i), name("note ", i)), "hub", "has", name("spoke ", i))
		})...)
		s.Remember(relates(says("leak", "other", "another name"), marker, "has", "spoke 0"))
		hub := apitest.All[api.Entity](s.Client, "entities?q=hub")[0]
		holdsAll := func(what, entity string) {
			t.Helper()
			edges := apitest.All[api.Edge](s.Client, "traverse?start="+entity)
			equal(t, what+": edges", len(edges), spokes)
			equal(t, what+": their source", set(lists.Map(edges, func(e api.Edge) string { return e.SourceName })), []string{entity})
			equal(t, what+": relations", len(apitest.All[api.Edge](s.Client, "traverse?direction=in&start=spoke+"+name("", spokes-1))), 1)
		}
		merge := func() api.Entity {
			return apitest.Call[api.Entity](s.Client, "POST", "entities/"+hub.ID+"/merge", api.Merge{Into: marker, Speaker: api.Speaker{SourceID: new("leak")}})
		}

		merged := merge()
		equal(t, "the reply to the merge", merged, apitest.Call[api.Entity](s.Client, "GET", "entities/"+hub.ID, nil))
		holdsAll("merged", marker)
		equal(t, "the reply to the unmerge", apitest.Call[api.Entity](s.Client, "POST", "entities/"+hub.ID+"/unmerge", nil), hub)
		holdsAll("unmerged", "hub")

		merge()
		equal(t, "revoked", forgets(s.Client, "POST", "sources/leak/revoke", nil), []string{"other"})
		holdsAll("after the revocation", "hub")
		equal(t, "the other name", apitest.All[api.Entity](s.Client, "entities?q="+marker), nil)
	})
}
