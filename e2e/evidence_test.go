package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

// jsonList returns an object whose one field lists n items.
func jsonList(field string, n int, item func(int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return fmt.Sprintf(`{%q: [%s]}`, field, strings.Join(items, ","))
}

func TestEvidenceIsCappedCountedAndPaged(t *testing.T) {
	const sources = 1010
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		c := apitest.Start(t, stores).In("hub")
		apitest.Call[api.Entity](c, "POST", "entities", `{"type": "project", "name": "Kiln", "aliases": ["furnace"], "meta": {"old": true}}`)
		c.Remember(relates(says("s0000", "m", "It holds a tray"), "Kiln", "contains", "Oven"), relates(says("s0000", "n", "So does that"), "Oven", "contains", "Tray"))
		for half := range 2 {
			reply := c.Do("POST", "relations/batch", jsonList("relations", sources/2, func(i int) string {
				return fmt.Sprintf(`{"source": "Kiln", "rel": "contains", "target": "Oven", "source_id": "s%04d"}`, half*sources/2+i)
			}))
			equal(t, "a batch's reply is under 1 MB", len(reply.Body) < 1<<20, true)
		}

		kiln := apitest.All[api.Entity](c, "entities?q=Kiln")[0]
		equal(t, "an old alias", kiln.Aliases, []string{"furnace"})
		equal(t, "old meta", string(kiln.Meta), `{"old":true}`)
		edges := apitest.All[api.Edge](c, "traverse?start=Kiln&infer=true")
		hits := apitest.Call[api.SearchResult](c, "POST", "search", `{"query": "Kiln", "expand": true}`).Hits
		expanded := hits[slices.IndexFunc(hits, func(h api.Hit) bool { return len(h.Via) > 0 })]
		for what, e := range map[string]api.Evidence{
			"listed":    kiln.Evidence,
			"entity":    apitest.Call[api.Entity](c, "GET", "entities/"+kiln.ID, nil).Evidence,
			"relation":  apitest.Call[api.Edge](c, "GET", "relations/"+edges[0].ID, nil).Evidence,
			"traversed": apitest.All[api.Edge](c, "traverse?start=Kiln")[0].Evidence,
			"path":      apitest.Call[api.Path](c, "GET", "path?from=Kiln&to=Oven", nil).Edges[0].Evidence,
			"expanded":  expanded.Via[0].Evidence,
			"inferred":  edges[1].Evidence,
		} {
			equal(t, what+": the sources", []any{len(e.Sources), e.SourceCount, e.Truncated}, []any{1000, sources, true})
			equal(t, what+": the first and the last", []string{e.Sources[0], e.Sources[999]}, []string{"s0010", "s1009"})
			equal(t, what+": the memories", []any{e.Memories[0], e.MemoryCount}, []any{"m", len(e.Memories)})
		}

		paged := apitest.All[api.Assertion](c, "relations/"+edges[0].ID+"/evidence")
		equal(t, "the relation's assertions", len(paged), sources+1)
		equal(t, "the newest and the oldest", []string{paged[0].SourceID, paged[0].RelationID, paged[sources].MemoryID}, []string{"s1009", edges[0].ID, "m"})
		paged = apitest.All[api.Assertion](c, "entities/"+kiln.ID+"/evidence")
		equal(t, "the entity's oldest assertion", paged[sources+1].Aliases, []string{"furnace"})

		for i := range 10 {
			apitest.Call[api.Forgotten](c, "POST", fmt.Sprintf("sources/s%04d/revoke", 500+i), nil)
		}
		e := apitest.Call[api.Edge](c, "GET", "relations/"+edges[0].ID, nil)
		equal(t, "at the cap", []any{len(e.Sources), e.SourceCount, e.Truncated}, []any{1000, 1000, false})
	})
}

func TestOneEntityAssertedThroughoutABatch(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		c := apitest.Start(t, stores).In("repeats")
		reply := c.Do("POST", "entities/batch", jsonList("entities", 1000, func(i int) string {
			return fmt.Sprintf(`{"type": "person", "name": "Ada", "aliases": ["a%d"], "meta": {"k%d": %d}}`, i, i, i)
		}))
		equal(t, "the reply is under 1 MB", len(reply.Body) < 1<<20, true)
		items := apitest.Decode[api.Items[api.Entity]](t, reply).Items
		equal(t, "the first item", []any{len(items[0].Aliases), items[0].Truncated}, []any{1000, false})
		equal(t, "the last item", []any{items[999].Aliases[9], items[999].Truncated}, []any{"a999", true})

		ada := apitest.Call[api.Entity](c, "POST", "entities", `{"type": "person", "name": "Ada", "aliases": ["newest"]}`)
		equal(t, "one over the cap", []any{ada.Aliases[0], ada.Aliases[999], ada.Truncated}, []any{"a1", "newest", true})
		equal(t, "those found by an alias that is not shown", len(apitest.All[api.Entity](c, "entities?q=a0")), 1)
	})
}

func TestInferenceAlongALongChain(t *testing.T) {
	const length = 700
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		c := apitest.Start(t, stores).In("chain")
		apitest.Call[api.Object](c, "POST", "relations/batch", jsonList("relations", length, func(i int) string {
			return fmt.Sprintf(`{"source": "n%d", "rel": "contains", "target": "n%d"}`, i, i+1)
		}))
		page := apitest.Call[api.Page[api.Edge]](c, "GET", "traverse?start=n0&infer=true&limit=1000", nil)
		equal(t, "the page", []any{len(page.Items), page.NextCursor}, []any{length, ""})
		far := page.Items[slices.IndexFunc(page.Items, func(e api.Edge) bool { return e.TargetName == "n700" })]
		equal(t, "the longest proof", len(far.Via), length)
	})
}

// A small page skips most of the last hop, which one that holds everything can't.
func TestSmallPagesOfAnInferringWalkAddUpToTheWhole(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		c := apitest.Start(t, stores).In("paged")
		random := rand.New(rand.NewPCG(1, 2))
		apitest.Call[api.Object](c, "POST", "relations/batch", jsonList("relations", 24, func(i int) string {
			return fmt.Sprintf(`{"source": "n%d", "rel": %q, "target": "n%d"}`, i%12, []string{"contains", "likes"}[random.IntN(2)], random.IntN(12))
		}))
		for _, way := range []string{"depth=2&direction=out", "depth=2&direction=both", "depth=3&direction=in"} {
			path := "traverse?start=n0&infer=true&" + way
			whole := apitest.All[api.Edge](c, path)
			equal(t, way+": pages of stored edges, and then inferred ones", []bool{whole[6].Inferred, whole[len(whole)-1].Inferred}, []bool{false, true})
			var paged []api.Edge
			for cursor := ""; paged == nil || cursor != ""; {
				page := apitest.Call[api.Page[api.Edge]](c, "GET", path+"&limit=3&cursor="+cursor, nil)
				paged, cursor = append(paged, page.Items...), page.NextCursor
			}
			equal(t, way, paged, whole)
		}
	})
}

// checkEvidenceCounts compares the counts of every entity and relation with its assertions.
func checkEvidenceCounts(t *testing.T, c apitest.Client) {
	t.Helper()
	counted := 0
	check := func(path string, e api.Evidence) {
		var sources, memories []string
		for _, a := range apitest.All[api.Assertion](c, path+"/evidence") {
			sources, memories = add(sources, a.SourceID), add(memories, a.MemoryID)
		}
		equal(t, "the counts of "+path, []int{e.SourceCount, e.MemoryCount}, []int{len(sources), len(memories)})
		counted += e.SourceCount
	}
	for _, entity := range apitest.All[api.Entity](c, "entities") {
		check("entities/"+entity.ID, entity.Evidence)
		for _, edge := range apitest.All[api.Edge](c, "traverse?start="+entity.ID) {
			check("relations/"+edge.ID, edge.Evidence)
		}
	}
	equal(t, "some evidence was counted", counted > 0, true)
}
