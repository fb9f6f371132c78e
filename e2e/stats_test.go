package e2e

import (
	"testing"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/service"
)

func TestKeptStatsAreNeverFromBeforeAForgetting(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores, func(c *service.Config) { c.KeepCountsFrom = 3 })
		other := s.Client
		if stores.DataDir == "" {
			other = apitest.Start(t, stores).Client
		}
		s.Remember(apitest.Says("a", "1", "one"), apitest.Says("a", "2", "two", "1"))
		equal(t, "a small namespace is counted each time", s.Stats().CountedAt == nil, true)

		s.Remember(apitest.Says("b", "3", "three", "2"), apitest.Says("c", "4", "four"), apitest.Says("c", "5", "five"))
		first := s.Stats()
		equal(t, "the total, roots and depth", []int{first.Memories.Total, first.Memories.Roots, first.Memories.MaxDepth}, []int{5, 3, 2})
		equal(t, "when it was counted", first.CountedAt.Equal(s.Clock.Now()), true)
		s.Remember(apitest.Says("c", "6", "six"))
		equal(t, "the kept total", s.Stats().Memories.Total, 5)
		fresh := apitest.Call[api.Stats](s.Client, "GET", "stats?fresh=true", nil)
		equal(t, "a fresh count", fresh.Memories.Total == 6 && fresh.CountedAt == nil, true)

		s.Clock.Advance(30 * time.Minute)
		apitest.Await(t, "the count is made again", func() bool { return s.Stats().Memories.Total == 6 })

		apitest.Call[api.Forgotten](other, "DELETE", "memories/6", nil)
		equal(t, "after a deletion", s.Stats().Memories.Total, 5)
		apitest.Call[api.Forgotten](other, "POST", "sources/b/revoke", nil)
		equal(t, "after a revocation", s.Stats().Memories.Total, 4)
		apitest.Call[api.Forgotten](other, "DELETE", "", nil)
		equal(t, "after an erasure", s.Stats().Memories.Total, 0)
	})
}
