package e2e

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

// edgesIn returns every stored relation as "name#type rel name#type", sorted.
func edgesIn(c apitest.Client) (edges []string) {
	for _, entity := range apitest.All[api.Entity](c, "entities") {
		for _, e := range apitest.All[api.Edge](c, "traverse?start="+entity.ID) {
			edges = append(edges, fmt.Sprintf("%s#%s %s %s#%s", e.SourceName, e.SourceType, e.Rel, e.TargetName, e.TargetType))
		}
	}
	slices.Sort(edges)
	return edges
}

func TestAnEntityTakesTheNameThatItsRemainingSpeakersUsed(t *testing.T) {
	const secretEntity = `{"type": "` + marker + `", "name": "Robert ` + marker + `", "aliases": ["Bob", "` + marker + ` jr"]`
	const revoke = "sources/a/revoke"
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		post := func(c apitest.Client, path, body string) { apitest.Call[api.Object](c, "POST", path, body) }
		bySource := func(c apitest.Client) { post(c, "entities", secretEntity+`, "source_id": "a"}`) }
		knows := relates(says("b", "m", "Bob knows Cy"), "Bob", "knows", "Cy#person")
		check := func(c apitest.Client, want ...string) {
			t.Helper()
			equal(t, "the relations", edgesIn(c), want)
			equal(t, "traces", traces(t, s, c), nil) // This writes, so it comes last.
		}

		c := s.In("old-text")
		bySource(c)
		c.Remember(knows, says("b", "m", "edited"))
		post(c, revoke, "{}")
		equal(t, "the secret in the export", bytes.Contains(c.Do("GET", "export", nil).Body, []byte(marker)), false)
		c.Remember(says("b", "m", "Bob knows Cy"))
		check(c, "Bob#concept knows Cy#person")

		c = s.In("deleted-memory")
		post(c, "memories", `{"id": "first", "text": "one", "entities": [`+secretEntity+`}]}`)
		id := apitest.All[api.Entity](c, "entities")[0].ID
		post(c, "relations", `{"source": "`+id+`", "rel": "owns", "target": "boat", "source_id": "c"}`)
		c.Remember(knows)
		preview := apitest.Call[api.Forgotten](c, "DELETE", "memories/first?dry_run=true", nil)
		equal(t, "the preview", preview.Counts, apitest.Call[api.Forgotten](c, "DELETE", "memories/first", nil).Counts)
		bob := apitest.All[api.Entity](c, "entities?q=Bob")[0]
		equal(t, "its sources", bob.Sources, []string{"b", "c"})
		equal(t, "their count", bob.SourceCount, 2)
		check(c, "Bob#concept knows Cy#person", "Bob#concept owns boat#concept")

		c = s.In("extracted")
		bySource(c)
		post(c, "memories", `{"text": "Bob uses Redis.", "source_id": "b", "extract": true}`)
		equal(t, "the extracted relation has the secret", bytes.Contains([]byte(edgesIn(c)[0]), []byte(marker)), true)
		post(c, revoke, "{}")
		equal(t, "traces after extraction", traces(t, s, c), nil)
		equal(t, "its subject", apitest.All[api.Edge](c, "traverse?start=Bob")[0].TargetName, "Redis")

		c = s.In("type-only")
		post(c, "entities", `{"type": "`+marker+`", "name": "Bob", "source_id": "a"}`)
		c.Remember(knows)
		export := c.Do("GET", "export", nil).Body
		moved := s.In("moved")
		post(moved, "import", string(export))
		post(c, revoke, "{}")
		post(moved, revoke, "{}")
		post(c, "import", string(export))
		barred := s.In("barred")
		post(barred, revoke, "{}")
		post(barred, "import", string(export))
		equal(t, "after an import into the same namespace", edgesIn(c), []string{"Bob#concept knows Cy#person"})
		equal(t, "after revoking it elsewhere", edgesIn(moved), []string{"Bob#concept knows Cy#person"})
		check(barred, "Bob#concept knows Cy#person")

		c = s.In("many")
		bySource(c)
		for batch := range 2 {
			post(c, "relations/batch", jsonList("relations", 520, func(i int) string {
				return fmt.Sprintf(`{"source": "Bob", "rel": "knows", "target": "n%d-%d", "source_id": "b"}`, batch, i)
			}))
		}
		post(c, revoke, "{}")
		equal(t, "the relations that moved in several steps", len(apitest.All[api.Edge](c, "traverse?start=Bob%23concept")), 1040)
		equal(t, "the secret in their export", bytes.Contains(c.Do("GET", "export", nil).Body, []byte(marker)), false)
	})
}

func TestANameStaysWhileAnybodyWhoStatedItDoes(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		c := apitest.Start(t, stores).In("names")
		post := func(path, body string) api.Edge { return apitest.Call[api.Edge](c, "POST", path, body) }
		post("entities", `{"type": "person", "name": "Robert", "aliases": ["Bob"], "source_id": "a"}`)
		c.Remember(relates(says("c", "m", "one"), "Robert#person", "likes", "tea"), says("c", "m", "two"))
		post("relations", `{"source": "Bob", "rel": "knows", "target": "Cy#person", "source_id": "b"}`)
		post("sources/a/revoke", "{}")
		equal(t, "while an old text states it", edgesIn(c), []string{"Robert#person knows Cy#person"})
		post("sources/c/revoke", "{}")
		equal(t, "after that too has gone", edgesIn(c), []string{"Bob#concept knows Cy#person"})

		first := post("relations", `{"source": "Di#person", "rel": "knows", "target": "Cy", "source_id": "d"}`)
		post("relations", `{"source": "Di", "rel": "likes", "target": "Cy", "source_id": "d"}`)
		apitest.Call[api.Forgotten](c, "DELETE", "relations/"+first.ID, nil)
		equal(t, "after the relation that gave its type", edgesIn(c), []string{"Bob#concept knows Cy#person", "Di#person likes Cy#person"})
	})
}
