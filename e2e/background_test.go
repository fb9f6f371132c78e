package e2e

import (
	"context"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
	"github.com/stemma-memory/stemma/service"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// bug makes one method of a store panic, with a value that must stay out of the log.
type bug struct {
	method atomic.Value
}

func (b *bug) trip(method string) {
	if b.method.Load() == method {
		panic(marker)
	}
}

func (b *bug) wrap(c *service.Config) {
	c.Graph, c.Index = buggyGraph{c.Graph, b}, buggyIndex{c.Index, b}
}

type buggyGraph struct {
	graphrepo.Store
	*bug
}

func (g buggyGraph) Touch(ctx context.Context, namespace string, times map[int64]time.Time) error {
	g.trip("Touch")
	return g.Store.Touch(ctx, namespace, times)
}

func (g buggyGraph) Sweeping(ctx context.Context) ([]string, error) {
	g.trip("Sweeping")
	return g.Store.Sweeping(ctx)
}

func (g buggyGraph) Purges(ctx context.Context, by time.Time, limit int) ([]graphrepo.Purge, error) {
	g.trip("Purges")
	return g.Store.Purges(ctx, by, limit)
}

type buggyIndex struct {
	vectorrepo.Index
	*bug
}

func (x buggyIndex) Upsert(ctx context.Context, points []vectorrepo.Point) error {
	x.trip("Upsert")
	return x.Index.Upsert(ctx, points)
}

func (x buggyIndex) Search(ctx context.Context, query vectorrepo.Query) (vectorrepo.Results, error) {
	x.trip("Search")
	return x.Index.Search(ctx, query)
}

func (x buggyIndex) SampleTerms(ctx context.Context, namespace string, limit int) ([][]uint32, error) {
	x.trip("SampleTerms")
	return x.Index.SampleTerms(ctx, namespace, limit)
}

func TestAPanicBesideARequestIsLoggedAndOutlived(t *testing.T) {
	for _, method := range []string{"Upsert", "Search", "SampleTerms", "Touch", "Sweeping", "Purges"} {
		t.Run(method, func(t *testing.T) {
			t.Parallel()
			b := &bug{}
			s := apitest.Start(t, apitest.Embedded(t), b.wrap)
			b.method.Store(method)
			s.Remember(says("s", "m", "a fact"))
			s.Do("POST", "search", api.Search{Query: "fact"})
			apitest.Await(t, "the log has the stack", func() bool { return strings.Contains(s.Log.String(), "(*bug).trip") })
			b.method.Store("")

			awaitHealed(s.Client)
			equal(t, "the hits afterwards", s.Find(api.Search{Query: "fact"}), []string{"m"})
			equal(t, "the panic's value is in the log", strings.Contains(s.Log.String(), marker), false)
		})
	}
}

// slowSweeps holds each step of a sweep until its context ends, or for a minute.
type slowSweeps struct {
	graphrepo.Store
	entered, outlasted *atomic.Bool
}

func (g slowSweeps) Write(ctx context.Context, namespace string, lease graphrepo.Lease, do transaction) error {
	return g.Store.Write(ctx, namespace, lease, func(tx graphrepo.Tx, turn graphrepo.Turn) error {
		if turn.Sweeping && !g.outlasted.Load() {
			g.entered.Store(true)
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-time.After(time.Minute):
				g.outlasted.Store(true)
			}
		}
		return do(tx, turn)
	})
}

func TestAShutdownInterruptsAScheduledPrune(t *testing.T) {
	testenv.SkipIfShort(t)
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		const faded = 501 // One more than a single transaction prunes.
		var entered, outlasted atomic.Bool
		s := apitest.Start(t, stores, keywordsOnly, func(c *service.Config) {
			c.Graph, c.PruneInterval = slowSweeps{c.Graph, &entered, &outlasted}, 50*time.Millisecond
		})
		s.Remember(many(faded, numbered)...)
		s.Clock.Advance(365 * 24 * time.Hour)
		apitest.Await(t, "the prune is under way", entered.Load)
		s.Stop()
		equal(t, "the shutdown waited for the prune", outlasted.Load(), false)

		s.Restart(keywordsOnly)
		equal(t, "the memories", s.Stats().Memories.Total, 0)
		awaitHealed(s.Client)
		if receipts := apitest.All[api.Receipt](s.Client, "receipts"); len(receipts) != 1 || receipts[0].Counts.Deleted != faded {
			t.Errorf("got the receipts %+v, want one for %d memories", receipts, faded)
		}
	})
}

func TestARestoredSourceLeavesNoTrace(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		s.Remember(says("keeper", "kept", "stays"), says(marker, "m", "goes"))
		apitest.Call[api.Forgotten](s.Client, "POST", "sources/"+marker+"/revoke", nil)
		holders := func() (places []string) {
			for place, content := range storedBytes(t, stores) {
				if strings.Contains(string(content), marker) {
					places = append(places, place)
				}
			}
			return places
		}
		if len(holders()) == 0 {
			t.Fatal("the revocation shows nowhere, so the search for it is blind")
		}
		equal(t, "the status", s.Do("POST", "sources/"+marker+"/restore", nil).Status, http.StatusOK)
		equal(t, "the places that hold its id", holders(), nil)
	})
}
