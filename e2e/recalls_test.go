package e2e

import (
	"testing"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/lists"
)

func TestARecallSaysWhatWasReturned(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		recalls := func(query string) []string {
			return lists.Map(apitest.All[api.Recall](s.Client, "recalls?"+query), func(r api.Recall) string { return r.ID })
		}
		record := func(route, query, reference string) string {
			return apitest.Call[api.SearchResult](s.Client, "POST", route, map[string]any{"query": query, "record": true, "reference": reference, "limit": 1}).RecallID
		}
		s.Remember(says("s", "tea", "green tea"), says("s", "bike", "red bike"))
		s.Find(api.Search{Query: "tea"})
		first, second := record("search", "green tea", "tuesday"), record("search", "red bike", "friday")
		third := contextOf(s.Client, api.ContextQuery{Query: "green tea", Search: api.Search{Record: true}}).RecallID
		s.Remember(says("s", "tea", "black tea"))
		s.Restart()

		hit := apitest.Call[api.Recall](s.Client, "GET", "recalls/"+first, nil).Hits[0]
		equal(t, "the hit as it was", []any{hit.MemoryID, hit.Version, *hit.Score > 0}, []any{"tea", 1, true})
		equal(t, "all", recalls(""), []string{third, second, first})
		equal(t, "by reference", recalls("reference=friday"), []string{second})
		equal(t, "by memory", recalls("memory_id=tea"), []string{third, first})
		equal(t, "in another namespace", refusalOf(s.In("other"), "GET", "recalls/"+first, nil).Code, "not_found")

		apitest.Call[api.Forgotten](s.Client, "DELETE", "memories/tea", nil)
		s.Remember(says("s", "tea", "another memory under that id"))
		equal(t, "a forgotten hit", apitest.Call[api.Recall](s.Client, "GET", "recalls/"+first, nil).Hits, []api.RecallHit{{Forgotten: true}})
		equal(t, "by the reused id", len(recalls("memory_id=tea")), 0)

		s.Clock.Advance(31 * 24 * time.Hour)
		late := record("search", "red bike", "later")
		equal(t, "past the retention", recalls(""), []string{late})
		equal(t, "an expired one", refusalOf(s.Client, "GET", "recalls/"+first, nil).Code, "not_found")

		record("search", "red bike", "not stored yet")
		apitest.Call[api.Forgotten](s.Client, "DELETE", "", nil)
		equal(t, "after an erasure", len(recalls("")), 0)
	})
}
