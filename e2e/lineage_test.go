package e2e

import (
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

// There are 2^40 paths through the diamonds, so whatever walks paths never ends.
func TestStackedDiamonds(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		statements := []api.Statement{says("root", "top0", "top")}
		for i := range 40 {
			statements = append(statements,
				says("agent", name("left", i), "left", name("top", i)), says("agent", name("right", i), "right", name("top", i)),
				says("agent", name("top", i+1), "top", name("left", i), name("right", i)))
		}
		s.Remember(statements...)

		lineage := apitest.Call[api.Lineage](s.Client, "GET", "memories/top20/lineage", nil)
		equal(t, "ancestors, descendants, edges and depth",
			[]int{len(lineage.Ancestors), len(lineage.Descendants), len(lineage.Edges), lineage.Depth}, []int{60, 60, 160, 40})
		equal(t, "max_depth", s.Stats().Memories.MaxDepth, 80)
		equal(t, "a cycle", s.Do("POST", "memories", says("root", "top0", "top", "top40")).Status, 422)
		s.Remember(says("root", "top0", "edited"))
		equal(t, "stale", apitest.Call[api.Memory](s.Client, "GET", "memories/top40", nil).Stale, true)
		revoked := apitest.Call[api.Forgotten](s.Client, "POST", "sources/root/revoke", api.Revocation{DryRun: true, KeepCorroborated: true})
		equal(t, "a revocation", revoked.Counts.Deleted, 121)
		equal(t, "a cascade", apitest.Call[api.Forgotten](s.Client, "DELETE", "memories/top0?cascade=true", nil).Counts.Deleted, 121)
	})
}

func TestALongChain(t *testing.T) {
	testenv.SkipIfShort(t)
	const length = 10_000
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores, keywordsOnly)
		s.Remember(many(length, func(i int) api.Statement {
			if i == 0 {
				return says("agent", "m0", "the first link")
			}
			return says("agent", name("m", i), "a link", name("m", i-1))
		})...)

		lineage := apitest.Call[api.Lineage](s.Client, "GET", "memories/"+name("m", length-1)+"/lineage", nil)
		equal(t, "ancestors and depth", []int{len(lineage.Ancestors), lineage.Depth}, []int{length - 1, length - 1})
		equal(t, "max_depth", s.Stats().Memories.MaxDepth, length-1)
		revoked := apitest.Call[api.Forgotten](s.Client, "POST", "sources/agent/revoke", api.Revocation{DryRun: true})
		equal(t, "a revocation", revoked.Counts.Deleted, length)

		deleted := apitest.Call[api.Forgotten](s.Client, "DELETE", "memories/m1?cascade=true", nil)
		equal(t, "deleted", len(deleted.Deleted), length-1)
		equal(t, "what a search finds at once", s.Find(api.Search{Query: "link"}), []string{"m0"})
		equal(t, "what is left", ids(apitest.All[api.Memory](s.Client, "memories")), []string{"m0"})
		s.AwaitIndexed()
	})
}
