package e2e

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

func quoted(n int) string { return `"` + strings.Repeat("a", n) + `"` }

func list(n int, item string) string { return "[" + strings.Repeat(item+",", n-1) + item + "]" }

func nested(levels int) string {
	return strings.Repeat(`{"a":`, levels) + "1" + strings.Repeat("}", levels)
}

func TestLimits(t *testing.T) {
	memory := func(field, value string) string { return fmt.Sprintf(`{"text": "t", %q: %s}`, field, value) }
	search := func(field, value string) string { return fmt.Sprintf(`{"query": "q", %q: %s}`, field, value) }
	padded := func(size int) string { return `{"text": "t"}` + strings.Repeat(" ", size-13) }
	// Each limit has a request that is at it, and one that is just over.
	limits := []struct{ path, field, at, over string }{
		{"memories", "text", `{"text": ` + quoted(64<<10) + `}`, `{"text": ` + quoted(64<<10+1) + `}`},
		{"memories", "id", memory("id", quoted(512)), memory("id", quoted(513))},
		{"memories", "id", memory("id", `"`+strings.Repeat("窗", 170)+`"`), memory("id", `"`+strings.Repeat("窗", 171)+`"`)},
		{"memories", "source_id", memory("source_id", quoted(512)), memory("source_id", quoted(513))},
		{"memories", "tags[0]", memory("tags", list(1, quoted(512))), memory("tags", list(1, quoted(513)))},
		{"memories", "tags", memory("tags", list(1000, `"t"`)), memory("tags", list(1001, `"t"`))},
		{"memories", "derived_from", memory("derived_from", list(1000, quoted(512))), memory("derived_from", list(1001, `"p"`))},
		{"memories", "supersedes", memory("supersedes", list(1000, quoted(512))), memory("supersedes", list(1001, `"p"`))},
		{"memories", "claim.key", memory("claim", `{"value": "v", "key": `+quoted(512)+`}`), memory("claim", `{"value": "v", "key": `+quoted(513)+`}`)},
		{"memories", "metadata", memory("metadata", `{"a":`+quoted(16<<10-8)+`}`), memory("metadata", `{"a":`+quoted(16<<10-7)+`}`)},
		{"memories", "metadata", memory("metadata", nested(8)), memory("metadata", nested(9))},
		{"memories", "confidence", memory("confidence", "1"), memory("confidence", "1.01")},
		{"memories", "observed_at", memory("observed_at", `"2026-08-01T00:05:00Z"`), memory("observed_at", `"2026-08-01T00:05:01Z"`)},
		{"memories", "body", padded(16 << 20), padded(16<<20 + 1)},
		{"memories/batch", "memories", `{"memories": ` + list(1000, `{"text": "t"}`) + `}`, `{"memories": ` + list(1001, `{"text": "t"}`) + `}`},
		{"search", "query", `{"query": ` + quoted(64<<10) + `}`, `{"query": ` + quoted(64<<10+1) + `}`},
		{"search", "limit", search("limit", "200"), search("limit", "201")},
		{"search", "limit", search("limit", "1"), search("limit", "0")},
		{"search", "min_confidence", search("min_confidence", "0"), search("min_confidence", "-0.1")},
		{"search", "confidence_weight", search("confidence_weight", "1"), search("confidence_weight", "2")},
		{"search", "source_ids", search("source_ids", list(1000, `"s"`)), search("source_ids", list(1001, `"s"`))},
	}
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		for _, limit := range limits {
			code := "invalid"
			if limit.field == "body" {
				code = "too_large"
			}
			if p := apitest.Decode[api.Problem](t, s.Do("POST", limit.path, limit.over)); p.Code != code || !strings.HasPrefix(p.Detail, limit.field+": ") {
				t.Errorf("over the limit of %s: got %+v, want %s naming it", limit.field, p, code)
			}
		}
		equal(t, "a long namespace", s.In(strings.Repeat("n", 513)).Do("POST", "memories", `{"text": "t"}`).Status, 422)
		equal(t, "a long page", s.Do("GET", "memories?limit=1001", nil).Status, 422)
		equal(t, "namespaces after the refusals", apitest.All[api.Namespace](s.Client, "/v1/namespaces"), nil)

		for _, limit := range limits {
			if reply := s.In(strings.Repeat("n", 512)).Do("POST", limit.path, limit.at); reply.Status >= 300 {
				t.Errorf("at the limit of %s: got %d %.200s", limit.field, reply.Status, reply.Body)
			}
		}
	})
}

func TestNamesAreOnlyNames(t *testing.T) {
	names := []string{"a/b", "a%2Fb", "a+b c", "窗口/座位", "?x=1#y", "batch", "...", "' OR 1=1 --", "`}) DETACH DELETE n //", `\u0060`, "$ns", "A", "a", "é", "e\u0301"}
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		for _, name := range names {
			c, escaped := s.In(name), url.PathEscape(name)
			text := " \t" + name + "\x00\r\n<b>&😀 "
			c.Remember(says(name, name, text))
			got := apitest.Call[api.Memory](c, "POST", "memories/"+escaped+"/corroborate", `{"source_id": "other"}`)
			equal(t, "id, text and sources", append([]string{got.ID, got.Text}, got.Provenance.Sources...), []string{name, text, name, "other"})
			equal(t, "hits", c.Find(api.Search{Query: name, SourceIDs: []string{name}}), []string{name})
			equal(t, "the source", apitest.Call[api.Source](c, "GET", "sources/"+escaped, nil), api.Source{ID: name, Memories: 1})
		}
		equal(t, "namespaces", len(apitest.All[api.Namespace](s.Client, "/v1/namespaces")), len(names))
		if strings.Contains(s.Log.String(), "座位") {
			t.Error("the log holds a user's text")
		}
	})
}

func TestPagesSurviveWrites(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		want := ids(s.Remember(many(25, func(i int) api.Statement { return says("s", name("m", 99-i), name("text ", i)) })...))
		var got []string
		for cursor := ""; len(got) < len(want); {
			page := apitest.Call[api.Page[api.Memory]](s.Client, "GET", "memories?limit=5&cursor="+cursor, nil)
			got, cursor = append(got, ids(page.Items)...), page.NextCursor
			s.Remember(says("s", name("a", len(got)), "new"), says("s", want[0], name("edit ", len(got))), says("s", want[24], name("edit ", len(got))))
			apitest.Call[api.Forgotten](s.Client, "DELETE", "memories/"+got[len(got)-1], nil)
		}
		equal(t, "the pages", got, want)
	})
}
