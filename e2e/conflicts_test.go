package e2e

import (
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

func claims(id, key, value string) api.Statement {
	s := says("chat", id, key+" is "+value)
	s.Claim = &api.Claim{Key: key, Value: value}
	return s
}

func TestACrowdedClaimKey(t *testing.T) {
	const crowd = 1010
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores, keywordsOnly)
		s.Remember(many(crowd, func(i int) api.Statement { return claims(name("m", i), "mood", name("value", i%500)) })...)
		s.Remember(claims("aisle", "seat", "aisle"), claims("window", "seat", "window"), says("chat", "plain", "No claim"))

		conflicts := apitest.All[api.Conflict](s.Client, "conflicts")
		equal(t, "the quiet key", conflicts[1], api.Conflict{Key: "seat", Winner: "window", Memories: []string{"window", "aisle"}, Values: []string{"window", "aisle"}})
		mood := conflicts[0]
		equal(t, "the strongest", mood.Memories[:2], []string{"m1009", "m1008"})
		equal(t, "how many are shown", len(mood.Memories), 1000)
		equal(t, "truncated", mood.Truncated, true)

		rivals := ids(apitest.All[api.Memory](s.Client, "memories/m1009/rivals"))
		equal(t, "those with another value", len(rivals), crowd-3)
		equal(t, "the strongest and the weakest", []string{rivals[0], rivals[len(rivals)-1]}, []string{"m1008", "m0"})
		equal(t, "without a claim", len(apitest.All[api.Memory](s.Client, "memories/plain/rivals")), 0)

		current := func() []string {
			return ids(apitest.Call[api.Page[api.Memory]](s.Client, "GET", "memories?status=current", nil).Items)
		}
		equal(t, "current", current(), []string{"m9", "m509", "m1009", "window", "plain"})
		apitest.Call[api.Forgotten](s.Client, "DELETE", "memories/m1009", nil)
		equal(t, "current without the winner", current(), []string{"m8", "m508", "m1008", "window", "plain"})
	})
}
