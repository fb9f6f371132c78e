package e2e

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/service"
	"github.com/stemma-memory/stemma/vectorrepo"
)

var errInjected = errors.New("the test made this call fail")

// flakyIndex is a real index that a test can take down, or whose writes it can intercept.
type flakyIndex struct {
	vectorrepo.Index
	down atomic.Bool
	// screen sees each Upsert first, and refuses it with an error.
	screen atomic.Pointer[func([]vectorrepo.Point) error]
}

func (x *flakyIndex) wrap(c *service.Config) { x.Index, c.Index = c.Index, x }

func (x *flakyIndex) intercept(screen func([]vectorrepo.Point) error) { x.screen.Store(&screen) }

func (x *flakyIndex) heal() {
	x.down.Store(false)
	x.screen.Store(nil)
}

func (x *flakyIndex) Upsert(ctx context.Context, points []vectorrepo.Point) error {
	if x.down.Load() {
		return errInjected
	}
	if screen := x.screen.Load(); screen != nil {
		if err := (*screen)(points); err != nil {
			return err
		}
	}
	return x.Index.Upsert(ctx, points)
}

func (x *flakyIndex) Bury(ctx context.Context, namespace string, serials []int64, at time.Time) error {
	if x.down.Load() {
		return errInjected
	}
	return x.Index.Bury(ctx, namespace, serials, at)
}

func (x *flakyIndex) Spec(ctx context.Context) (*vectorrepo.Spec, error) {
	if x.down.Load() {
		return nil, errInjected
	}
	return x.Index.Spec(ctx)
}

func (x *flakyIndex) Get(ctx context.Context, namespace string, serials []int64) ([]vectorrepo.Point, error) {
	if x.down.Load() {
		return nil, errInjected
	}
	return x.Index.Get(ctx, namespace, serials)
}

func (x *flakyIndex) Search(ctx context.Context, query vectorrepo.Query) (vectorrepo.Results, error) {
	if x.down.Load() {
		return vectorrepo.Results{}, errInjected
	}
	return x.Index.Search(ctx, query)
}

// transaction is the body of a graphrepo.Store's Write.
type transaction = func(graphrepo.Tx, graphrepo.Turn) error

// hookedGraph is a real store whose transactions pass through around.
type hookedGraph struct {
	graphrepo.Store
	around func(write func(transaction) error, do transaction) error
}

func (g hookedGraph) Write(ctx context.Context, namespace string, lease graphrepo.Lease, do transaction) error {
	return g.around(func(do transaction) error { return g.Store.Write(ctx, namespace, lease, do) }, do)
}

func aroundWrites(around func(write func(transaction) error, do transaction) error) apitest.Option {
	return func(c *service.Config) { c.Graph = hookedGraph{c.Graph, around} }
}

func verifyIndex(c apitest.Client, repair bool) api.Drift {
	c.T.Helper()
	return apitest.Call[api.Drift](c, "POST", "/v1/admin/verify", api.Verification{Repair: repair})
}

// awaitHealed waits until no index work is left, and then wants no drift.
func awaitHealed(c apitest.Client) {
	c.T.Helper()
	c.AwaitIndexed()
	equal(c.T, "drift", verifyIndex(c, false), api.Drift{})
}

func isIndexed(c apitest.Client, id string) bool {
	c.T.Helper()
	return apitest.Call[api.Memory](c, "GET", "memories/"+id, nil).Indexed
}

func serialOf(t *testing.T, s *apitest.Server, id string) int64 {
	t.Helper()
	found, err := s.Config.Graph.Read(s.Namespace).Named(t.Context(), []string{id}, nil)
	if err != nil || len(found) != 1 {
		t.Fatalf("looking up %s: %d found, error %v", id, len(found), err)
	}
	return found[0].Serial
}

// pointsAt returns what the index holds for some serials.
func pointsAt(t *testing.T, s *apitest.Server, serials ...int64) []vectorrepo.Point {
	t.Helper()
	points, err := s.Config.Index.Get(t.Context(), s.Namespace, serials)
	if err != nil {
		t.Fatal(err)
	}
	return points
}

func bestHit(c apitest.Client, query string) []string {
	c.T.Helper()
	return c.Find(api.Search{Query: query, Limit: new(1)})
}
