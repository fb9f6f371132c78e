package e2e

import (
	"slices"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/lists"
)

func TestAMemoryWithMoreSourcesThanItLists(t *testing.T) {
	const sources = 1100
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores, keywordsOnly)
		s.Remember(says("other", "lone", "the ferry is late"))
		s.Remember(many(150, func(i int) api.Statement { return says(name("few", i), "busy", "the ferry is full") })...)
		replies := s.Remember(many(sources, func(i int) api.Statement { return says(name("s", i), "m", "the ferry leaves at nine") })...)
		last := replies[len(replies)-1].Provenance
		equal(t, "a reply whose budget is spent", []any{len(last.Sources), last.SourceCount, last.SourcesTruncated}, []any{10, sources, true})

		// An unlisted source that speaks again is not counted again.
		s.Remember(says("s1050", "m", "the ferry leaves at ten"), says("s1060", "m", "the ferry leaves at nine"))
		p := apitest.Call[api.Memory](s.Client, "POST", "memories/m/corroborate", api.Origin{SourceID: new("late")}).Provenance
		equal(t, "the memory", []any{len(p.Sources), p.SourceCount, p.SourcesTruncated, p.CorroborationCount}, []any{1000, sources + 1, true, sources})
		all := lists.Map(apitest.All[api.MemorySource](s.Client, "memories/m/sources"), func(s api.MemorySource) string { return s.ID })
		equal(t, "the pages of its sources", []any{len(lists.Distinct(all)), slices.IsSorted(all)}, []any{sources + 1, true})
		equal(t, "a source of two texts", apitest.Call[api.Source](s.Client, "GET", "sources/s1050", nil).Memories, 1)

		for source, want := range map[string][]string{"s3": {"m"}, "s1099": {"m"}, "late": {"m"}, "few149": {"busy"}, "other": {"lone"}, "nobody": {}} {
			equal(t, "a search of "+source, s.Find(api.Search{Query: "ferry", SourceIDs: []string{source}}), want)
			equal(t, "the list of "+source, ids(apitest.All[api.Memory](s.Client, "memories?source_id="+source)), want)
		}

		apitest.Call[api.Forgotten](s.Client, "POST", "sources/s1099/revoke", api.Revocation{KeepCorroborated: true})
		equal(t, "a search of a revoked source", s.Find(api.Search{Query: "ferry", SourceIDs: []string{"s1099"}}), []string{})
		equal(t, "the sources that are left", apitest.Call[api.Memory](s.Client, "GET", "memories/m", nil).Provenance.SourceCount, sources)
	})
}

func TestAMemoryWithMoreParentsThanItLists(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores, keywordsOnly)
		parents := ids(s.Remember(many(1001, func(i int) api.Statement { return says("chat", name("p", i), "a turn") })...))
		m := s.Remember(says("agent", "summary", "so far", parents[:1000]...))[0]
		equal(t, "at the cap", m.DerivedFromTruncated, false)
		s.Remember(says("agent", "summary", "and then", parents[1000]))
		m = apitest.Call[api.Memory](s.Client, "GET", "memories/summary", nil)
		equal(t, "past the cap", []any{m.DerivedFrom, m.DerivedFromTruncated}, []any{parents[:1000], true})
		equal(t, "a cascade from the unlisted parent", apitest.Call[api.Forgotten](s.Client, "DELETE", "memories/p1000?cascade=true", nil).Counts.Deleted, 2)
	})
}

func TestAHistoryPagesBothWays(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores, keywordsOnly)
		var want []string
		for i := range 4 {
			text := name("text ", i%3)
			s.Remember(says("chat", "m", text))
			apitest.Call[api.Memory](s.Client, "PATCH", "memories/m", api.Patch{Tags: []string{name("t", i)}})
			want = append(want, "chat: "+text, ": "+text)
		}
		read := func(query string) (entries []string) {
			for cursor := ""; ; {
				page := apitest.Call[api.Page[api.Event]](s.Client, "GET", "memories/m/history?limit=3&cursor="+cursor+query, nil)
				for _, e := range page.Items {
					entries = append(entries, e.SourceID+": "+e.Text)
				}
				if cursor = page.NextCursor; cursor == "" {
					return entries
				}
			}
		}
		equal(t, "oldest first", read(""), want)
		slices.Reverse(want)
		equal(t, "newest first", read("&newest_first=true"), want)

		cursor := apitest.Call[api.Page[api.Event]](s.Client, "GET", "memories/m/history?limit=1", nil).NextCursor
		equal(t, "a cursor of the other order", s.Do("GET", "memories/m/history?newest_first=true&cursor="+cursor, nil).Status, 422)
	})
}
