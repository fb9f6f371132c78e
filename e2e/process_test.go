package e2e

import (
	"context"
	"net"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/service"
	"github.com/stemma-memory/stemma/vectorrepo"
)

func TestStartAndShutdown(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		p := apitest.Spawn(t, append(stores.Env(), "STEMMA_NEO4J_URL=misspelt")...)
		p.AwaitReady()
		ready := apitest.Call[api.Readiness](p.Client, "GET", "/readyz", nil)
		first, rest, _ := strings.Cut(p.Log.String(), "\n")
		if !strings.Contains(first, "graph="+ready.Graph) || !strings.Contains(first, "vectors="+ready.Vectors) || !strings.Contains(rest, "STEMMA_NEO4J_URL") {
			t.Errorf("the log must name the stores first, and then the unknown setting:\n%s", p.Log.String())
		}
		if output, err := apitest.Command(t, "api", []string{"STEMMA_ADDR=" + strings.TrimPrefix(p.URL, "http://")}, "-healthcheck").CombinedOutput(); err != nil {
			t.Errorf("-healthcheck: %v: %s", err, output)
		}

		// An access is recorded behind the answer, so only an orderly shutdown keeps this one.
		p.Remember(says("s", "m", "window seat"))
		p.Find(api.Search{Query: "seat"})
		p.Signal(syscall.SIGTERM)
		equal(t, "the exit code", p.ExitCode(), 0)
		p = apitest.Spawn(t, stores.Env()...)
		if apitest.Call[api.Memory](p.Client, "GET", "memories/m", nil).Provenance.LastAccessedAt == nil {
			t.Error("the last access was lost")
		}
	})
}

// freeAddr returns a loopback address where nothing listens.
func freeAddr(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

func TestAnUnreachableStoreIsWaitedFor(t *testing.T) {
	p := apitest.Spawn(t, "STEMMA_NEO4J_URI=bolt://"+freeAddr(t), "STEMMA_QDRANT_ADDR="+freeAddr(t))
	refused := p.Do("POST", "memories", `{"text": "t"}`)
	equal(t, "a write", []any{refused.Status, refused.Header.Get("Retry-After")}, []any{503, "1"})
	equal(t, "/healthz", p.Do("GET", "/healthz", nil).Status, 200)
	ready := p.Do("GET", "/readyz", nil)
	equal(t, "/readyz", []any{ready.Status, apitest.Decode[api.Readiness](t, ready).Status}, []any{503, "down"})
	equal(t, "exited", p.Exited(), false)
}

func refusesToStart(t *testing.T, want string, env ...string) {
	t.Helper()
	p := apitest.Spawn(t, env...)
	if code := p.ExitCode(); code != 1 || !strings.Contains(p.Log.String(), want) {
		t.Errorf("got the exit code %d and this log, want 1 and %q:\n%s", code, want, p.Log.String())
	}
}

func cypher(t *testing.T, stores apitest.Stores, statement string) []*neo4j.Record {
	t.Helper()
	driver, err := stores.Neo4j.Driver()
	if err != nil {
		t.Fatal(err)
	}
	defer driver.Close(t.Context())
	result, err := neo4j.ExecuteQuery(t.Context(), driver, statement, nil, neo4j.EagerResultTransformer)
	if err != nil {
		t.Fatal(err)
	}
	return result.Records
}

func TestServersThatCannotBeUsedStopTheStart(t *testing.T) {
	stores := apitest.Servers(t)
	s := apitest.Start(t, stores)
	s.Stop()
	refusesToStart(t, "STEMMA_NEO4J_PASSWORD", append(stores.Env(), "STEMMA_NEO4J_PASSWORD=not-the-password")...)

	graph, index := stores.Open(t)
	defer graph.Close()
	defer index.Close()
	if err := index.SetSpec(t.Context(), vectorrepo.Spec{Format: vectorrepo.Format + 1}); err != nil {
		t.Fatal(err)
	}
	refusesToStart(t, "the index has format 3", stores.Env()...)
	cypher(t, stores, "MATCH (s:Store) SET s.format = s.format + 1")
	refusesToStart(t, "Neo4j holds format 3", stores.Env()...)
}

// hanging is a store that has stopped answering, without refusing.
type hanging struct {
	graphrepo.Store
	hung *atomic.Bool
}

func (h hanging) Ping(ctx context.Context) error {
	if h.hung.Load() {
		return problem.Down("the store does not answer", nil)
	}
	return h.Store.Ping(ctx)
}

func (h hanging) Namespaces(ctx context.Context, after string, limit int) ([]string, error) {
	if after != "" || limit != 2 {
		return h.Store.Namespaces(ctx, after, limit)
	}
	h.hung.Store(true)
	<-ctx.Done()
	return nil, problem.Down(ctx.Err().Error(), nil)
}

func TestARequestDoesNotOutwaitAHungStore(t *testing.T) {
	s := apitest.Start(t, apitest.Embedded(t), func(c *service.Config) { c.Graph = hanging{c.Graph, new(atomic.Bool)} })
	refusal := apitest.Decode[api.Problem](t, s.Do("GET", "/v1/namespaces?limit=1", nil))
	equal(t, "what ended the request", refusal.Detail, context.Canceled.Error())
}
