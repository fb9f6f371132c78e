package e2e

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/service"
)

func withoutEmbedder(c *service.Config) { c.Embedder, c.EmbedderKind = nil, "none" }

// gauge returns a value of /metrics.
func gauge(c apitest.Client, name string) (value float64) {
	c.T.Helper()
	_, after, _ := strings.Cut(string(c.Do("GET", "/metrics", nil).Body), "\n"+name+" ")
	if _, err := fmt.Sscan(after, &value); err != nil {
		c.T.Fatalf("the metric %s: %v", name, err)
	}
	return value
}

// stuckWrites holds up the transactions of one namespace until it is opened.
type stuckWrites struct {
	graphrepo.Store
	namespace string
	opened    chan struct{}
}

func (s stuckWrites) Write(ctx context.Context, namespace string, lease graphrepo.Lease, do func(graphrepo.Tx, graphrepo.Turn) error) error {
	if namespace == s.namespace {
		<-s.opened
	}
	return s.Store.Write(ctx, namespace, lease, do)
}

// jam fills the write slots of the namespace "busy". open lets the writes go on, and waits for them.
func jam(t *testing.T, s *apitest.Server, writers int) (replies chan apitest.Reply, open func()) {
	opened := make(chan struct{})
	s.Restart(func(c *service.Config) { c.Graph = stuckWrites{c.Graph, "busy", opened} })
	replies = make(chan apitest.Reply, writers)
	var group sync.WaitGroup
	for i := range writers {
		group.Go(func() {
			reply, _ := s.In("busy").Try("POST", "memories", says("s", name("m", i), "text"))
			replies <- reply
		})
	}
	open = sync.OnceFunc(func() { close(opened); group.Wait(); close(replies) })
	t.Cleanup(open)
	return replies, open
}

func TestANamespacesQueueHoldsUpNobodyElse(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.NewServer(t, stores)
		replies, open := jam(t, s, 70)
		apitest.Await(t, "the excess has queued", func() bool { return gauge(s.Client, `stemma_work_queued{queue="write"}`) == 6 })
		equal(t, "writes in flight", gauge(s.Client, `stemma_work_in_flight{queue="write"}`), 64)

		s.Remember(says("s", "m", "another tenant"))
		equal(t, "another tenant's search", s.Find(api.Search{Query: "tenant"}), []string{"m"})
		equal(t, "readiness", s.Do("GET", "/readyz", nil).Status, 200)
		equal(t, "the namespace's own read", s.In("busy").Stats().Memories.Total, 0)

		open()
		for reply := range replies {
			equal(t, "a write that waited", reply.Status, 201)
		}
	})
}

func TestARequestThatWaitsTooLongIsToldToRetry(t *testing.T) {
	s := apitest.NewServer(t, apitest.Embedded(t))
	s.HTTP.QueueTimeout = 50 * time.Millisecond
	replies, open := jam(t, s, 65)
	refused := <-replies
	equal(t, "the refusal", []string{apitest.Decode[api.Problem](t, refused).Code, refused.Header.Get("Retry-After")}, []string{"unavailable", "1"})
	open()
	equal(t, "memories", s.In("busy").Stats().Memories.Total, 64)
}

func TestToolCallsDoNotWaitForThemselves(t *testing.T) {
	s := apitest.Start(t, apitest.Embedded(t), withoutEmbedder)
	var callers sync.WaitGroup
	for i := range 100 {
		padding := ""
		if i%8 == 0 { // The body is too large to pass uncounted, both at /mcp and at the route.
			padding = strings.Repeat(" ", 64<<10-4)
		}
		callers.Go(func() {
			if _, reply := postMCP(t, s.Client, "", "", rememberCall(fmt.Sprintf(`{"text":"t%d%s"}`, i, padding))); !strings.Contains(reply, `"version":1`) {
				t.Errorf("got %.300s", reply)
			}
		})
	}
	callers.Wait()
}
