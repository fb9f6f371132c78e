package e2e

import (
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
	"github.com/stemma-memory/stemma/vectorrepo"
)

func numbered(i int) api.Statement { return says("s", name("m", i), name("topic", i)) }

func TestTheIndexRejectsOneWriteOfThree(t *testing.T) {
	testenv.SkipIfShort(t)
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		index := &flakyIndex{}
		s := apitest.Start(t, stores, index.wrap)
		// Every third memory that the index meets is refused until it heals.
		var mu sync.Mutex
		refused := map[int64]bool{}
		index.intercept(func(points []vectorrepo.Point) (err error) {
			mu.Lock()
			defer mu.Unlock()
			for _, p := range points {
				if _, met := refused[p.Serial]; !met {
					refused[p.Serial] = len(refused)%3 == 2
				}
				if refused[p.Serial] {
					err = errInjected
				}
			}
			return err
		})

		const n = 9
		for i := range n {
			equal(t, "indexed, in the answer", apitest.Call[api.Memory](s.Client, "POST", "memories", numbered(i)).Indexed, i%3 != 2)
		}
		for i := range n {
			equal(t, "indexed, when read", isIndexed(s.Client, name("m", i)), i%3 != 2)
			equal(t, "found", slices.Contains(bestHit(s.Client, name("topic", i)), name("m", i)), i%3 != 2)
		}
		equal(t, "pending", s.Stats().PendingIndex, n/3)

		index.heal()
		awaitHealed(s.Client)
		for i := range n {
			equal(t, "indexed after recovery", isIndexed(s.Client, name("m", i)), true)
			equal(t, "the best hit", bestHit(s.Client, name("topic", i)), []string{name("m", i)})
		}
	})
}

func TestOneBadMemoryNeverBlocksTheRest(t *testing.T) {
	testenv.SkipIfShort(t)
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		index := &flakyIndex{}
		s := apitest.Start(t, stores, index.wrap)
		// With the index down, the bad ones reach the reconciler in one batch with the rest.
		index.down.Store(true)
		statements := many(40, numbered)
		statements[17].Text = "an " + apitest.Rejected + " remark"
		s.Remember(statements...)
		bad := serialOf(t, s, "m0")
		index.intercept(func(points []vectorrepo.Point) error {
			if slices.ContainsFunc(points, func(p vectorrepo.Point) bool { return p.Serial == bad }) {
				return errInjected
			}
			return nil
		})
		index.down.Store(false)

		onlyTheBadOnesWait := func() {
			t.Helper()
			apitest.Await(t, "the rest are indexed", func() bool { return s.Stats().PendingIndex <= 2 })
			waiting := slices.DeleteFunc(apitest.All[api.Memory](s.Client, "memories"), func(m api.Memory) bool { return m.Indexed })
			equal(t, "not indexed", ids(waiting), []string{"m0", "m17"})
			equal(t, "a good one", bestHit(s.Client, "topic39"), []string{"m39"})
			equal(t, "the one without a vector, by keyword", bestHit(s.Client, apitest.Rejected), []string{"m17"})
		}
		onlyTheBadOnesWait()
		equal(t, "a later write is indexed", s.Remember(numbered(40))[0].Indexed, true)

		// Nor do they hold up the rebuilding that another model asks for.
		s.Restart(index.wrap, withEmbedder(&apitest.Words{Seed: 1}))
		onlyTheBadOnesWait()

		apitest.Call[api.Forgotten](s.Client, "DELETE", "memories/m0", nil)
		s.Remember(numbered(17))
		awaitHealed(s.Client)
	})
}

func TestALateIndexWriteChangesNothing(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		index := &flakyIndex{}
		s := apitest.Start(t, stores, index.wrap)
		var held atomic.Pointer[[]vectorrepo.Point]
		index.intercept(func(points []vectorrepo.Point) error {
			held.CompareAndSwap(nil, &points)
			return errInjected
		})
		s.Remember(says("s", "deleted", "apples"), says("s", "edited", "pears"), says("s", "reused", "plums"))
		index.heal()
		gone, edited := []int64{serialOf(t, s, "deleted"), serialOf(t, s, "reused")}, serialOf(t, s, "edited")

		apitest.Call[api.Forgotten](s.Client, "DELETE", "memories/deleted", nil)
		apitest.Call[api.Forgotten](s.Client, "DELETE", "memories/reused", nil)
		s.Remember(says("s", "edited", "trains"), says("s", "reused", "boats"))
		s.AwaitIndexed()
		before := pointsAt(t, s, edited)

		equal(t, "the points held back", len(*held.Load()), 3)
		if err := index.Index.Upsert(t.Context(), *held.Load()); err != nil {
			t.Fatal(err)
		}
		equal(t, "the points of the deleted", pointsAt(t, s, gone...), nil)
		equal(t, "the point of the edited", pointsAt(t, s, edited), before)
		equal(t, "the edited", bestHit(s.Client, "trains"), []string{"edited"})
		equal(t, "the reused id", bestHit(s.Client, "boats"), []string{"reused"})
		equal(t, "drift", verifyIndex(s.Client, false), api.Drift{})
	})
}

func TestWritingAndForgettingGoOnWithoutTheIndex(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		index := &flakyIndex{}
		s := apitest.Start(t, stores, index.wrap)
		s.Remember(says("bad", "rumour", "apples"), says("bad", "shared", "pears"), says("good", "shared", "pears"), says("good", "old", "plums"))
		gone := []int64{serialOf(t, s, "rumour"), serialOf(t, s, "old")}

		index.down.Store(true)
		equal(t, "indexed", s.Remember(says("good", "new", "trains"))[0].Indexed, false)
		receipts := []api.Forgotten{
			apitest.Call[api.Forgotten](s.Client, "DELETE", "memories/old", nil),
			apitest.Call[api.Forgotten](s.Client, "POST", "sources/bad/revoke", api.Revocation{KeepCorroborated: true}),
		}
		purged := func(r api.Forgotten) bool {
			return apitest.Call[api.Receipt](s.Client, "GET", "receipts/"+r.ID, nil).VectorsPurged
		}
		for _, r := range receipts {
			equal(t, "purged, in the answer and when read", []bool{r.VectorsPurged, purged(r)}, []bool{false, false})
		}
		equal(t, "the memories", ids(apitest.All[api.Memory](s.Client, "memories")), []string{"shared", "new"})
		refused := s.Do("POST", "search", api.Search{Query: "apples"})
		equal(t, "a search", refused.Status, http.StatusServiceUnavailable)
		equal(t, "Retry-After", refused.Header.Get("Retry-After"), "1")
		equal(t, "readiness", apitest.Call[api.Readiness](s.Client, "GET", "/readyz", nil).Status, "degraded")

		index.heal()
		awaitHealed(s.Client)
		for _, r := range receipts {
			apitest.Await(t, "the receipt says that the vectors are purged", func() bool { return purged(r) })
		}
		equal(t, "the points of the forgotten", pointsAt(t, s, gone...), nil)
		equal(t, "the new one", bestHit(s.Client, "trains"), []string{"new"})
		equal(t, "the weakened one", bestHit(s.Client, "pears"), []string{"shared"})
	})
}
