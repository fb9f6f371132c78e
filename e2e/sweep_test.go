package e2e

import (
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/service"
)

// failingAfterSteps lets a sweep take so many steps, and rolls back all later ones.
func failingAfterSteps(steps int64) apitest.Option {
	var taken atomic.Int64
	return aroundWrites(func(write func(transaction) error, do transaction) error {
		return write(func(tx graphrepo.Tx, turn graphrepo.Turn) error {
			if turn.Sweeping && taken.Add(1) > steps {
				return problem.Down("the store has failed", errInjected)
			}
			return do(tx, turn)
		})
	})
}

func TestACascadeCutShortIsHiddenAndThenFinished(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		// One step removes 1,000.
		const n, left = 1010, 10
		s := apitest.Start(t, stores, keywordsOnly, failingAfterSteps(1))
		s.Remember(says("good", "kept", "a fact"), says("bad", "m0", "a rumour"))
		s.Remember(many(n-1, func(i int) api.Statement { return says("agent", name("m", i+1), "a rumour", name("m", i/10)) })...)
		last := name("m", n-1)
		lastSerial := serialOf(t, s, last)

		inTheStore := func() int {
			all, err := s.Config.Graph.Read(s.Namespace).Beliefs(t.Context(), time.Time{})
			if err != nil {
				t.Fatal(err)
			}
			return len(all)
		}
		hidden := func() {
			t.Helper()
			equal(t, "the memories in the store", inTheStore(), 1+left)
			for _, path := range []string{"memories", "memories/" + last, "memories/" + last + "/history", "memories/" + last + "/lineage", "sources", "stats"} {
				equal(t, path, s.Do("GET", path, nil).Status, http.StatusServiceUnavailable)
			}
			equal(t, "a search", s.Do("POST", "search", api.Search{Query: "rumour"}).Status, http.StatusServiceUnavailable)
			equal(t, "deriving", s.Do("POST", "memories", says("agent", "late", "a rumour", last)).Status, http.StatusServiceUnavailable)
			equal(t, "a write to another namespace", s.In("other").Remember(says("bad", "m", "a fact"))[0].Indexed, true)
		}
		equal(t, "the revocation", s.Do("POST", "sources/bad/revoke", api.Revocation{}).Status, http.StatusServiceUnavailable)
		hidden()
		s.Restart(keywordsOnly, failingAfterSteps(0))
		hidden()

		s.Restart(keywordsOnly)
		apitest.Await(t, "the sweep ends without a request", func() bool { return inTheStore() == 1 })
		awaitHealed(s.Client)
		equal(t, "the memories", ids(apitest.All[api.Memory](s.Client, "memories")), []string{"kept"})
		equal(t, "the last one's point", pointsAt(t, s, lastSerial), nil)
		equal(t, "a write from the source", s.Do("POST", "memories", says("bad", "m0", "a rumour")).Status, http.StatusConflict)
		receipts := apitest.All[api.Receipt](s.Client, "receipts")
		if len(receipts) != 1 || receipts[0].Counts.Deleted != n || !receipts[0].VectorsPurged {
			t.Errorf("got the receipts %+v, want one for %d memories, purged", receipts, n)
		}
	})
}

func TestTwoReplicasPruneOnce(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		lasting := says("s", "lasting", "a rule")
		lasting.SourceType = new("bootstrapped")
		s.Remember(append(many(3, numbered), lasting)...)

		// Each replica has seen the faded memories before either gets the lock.
		var arrived, finished atomic.Int64
		both := make(chan struct{})
		meet := aroundWrites(func(write func(transaction) error, do transaction) error {
			if arrived.Add(1) == 2 {
				close(both)
			}
			select {
			case <-both:
			case <-t.Context().Done():
			}
			defer finished.Add(1)
			return write(do)
		})
		for range 2 {
			// Embedded stores open only once, so the replicas borrow the open ones.
			apitest.Start(t, apitest.Embedded(t), func(c *service.Config) {
				c.Graph, c.Index, c.Now, c.PruneInterval = s.Config.Graph, s.Config.Index, s.Clock.Now, 20*time.Millisecond
			}, meet)
		}
		equal(t, "the transactions while nothing has faded", arrived.Load(), 0)

		s.Clock.Advance(365 * 24 * time.Hour)
		apitest.Await(t, "both replicas have tried to prune", func() bool { return finished.Load() >= 2 })
		awaitHealed(s.Client)
		equal(t, "the memories", ids(apitest.All[api.Memory](s.Client, "memories")), []string{"lasting"})
		if receipts := apitest.All[api.Receipt](s.Client, "receipts"); len(receipts) != 1 || receipts[0].Counts.Deleted != 3 {
			t.Errorf("got the receipts %+v, want one for 3 memories", receipts)
		}
	})
}
