package faults

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/Shopify/toxiproxy/v2"
	"github.com/qdrant/go-client/qdrant"
	"github.com/rs/zerolog"

	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/devstack"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

const collection = "faults"

// stack is the service as a process, which reaches each store through a proxy.
type stack struct {
	t                 *testing.T
	neo4j             *devstack.Neo4j
	qdrant            *devstack.Qdrant
	toNeo4j, toQdrant link
	env               []string
	service           atomic.Pointer[apitest.Process]
}

func startStack(t *testing.T) *stack {
	s := &stack{t: t}
	var err error
	s.neo4j, err = devstack.StartNeo4j(t.Context(), devstack.Neo4jOptions{HeapMiB: 512, PageCacheMiB: 128, ForTests: true})
	s.must(err)
	t.Cleanup(func() { s.must(s.neo4j.Close()) })
	s.qdrant, err = devstack.StartQdrant(t.Context(), devstack.QdrantOptions{})
	s.must(err)
	t.Cleanup(func() { s.must(s.qdrant.Close()) })

	s.toNeo4j, s.toQdrant = s.proxy(strings.TrimPrefix(s.neo4j.URI, "bolt://")), s.proxy(s.qdrant.Addr)
	s.env = apitest.Stores{
		Neo4j:  testenv.Neo4jServer{URI: "bolt://" + s.toNeo4j.Listen, User: s.neo4j.User, Password: s.neo4j.Password},
		Qdrant: testenv.QdrantServer{Addr: s.toQdrant.Listen, Collection: collection},
	}.Env()
	s.spawn()
	s.client().AwaitReady()
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the end of the service's log:\n%s", s.service.Load().Log.Tail())
		}
	})
	return s
}

func (s *stack) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *stack) spawn() { s.service.Store(apitest.Spawn(s.t, s.env...)) }

// client calls the service that runs now.
func (s *stack) client() apitest.Client { return s.service.Load().Client }

// wipe empties the index behind the service's back. After another wipe, it waits until there is a collection again.
func (s *stack) wipe(how func(context.Context, *qdrant.Client) error) {
	client, err := testenv.QdrantServer{Addr: s.qdrant.Addr}.Client()
	s.must(err)
	defer client.Close()
	apitest.Await(s.t, "the collection is wiped", func() bool { return how(s.t.Context(), client) == nil })
}

func dropCollection(ctx context.Context, client *qdrant.Client) error {
	return client.DeleteCollection(ctx, collection)
}

func deletePoints(ctx context.Context, client *qdrant.Client) error {
	_, err := client.Delete(ctx, &qdrant.DeletePoints{CollectionName: collection, Wait: new(true), Points: qdrant.NewPointsSelectorFilter(&qdrant.Filter{})})
	return err
}

// link is the way to a store. Its methods break it for a while.
type link struct {
	*toxiproxy.Proxy
	stack *stack
}

func (s *stack) proxy(upstream string) link {
	proxy := toxiproxy.NewProxy(toxiproxy.NewServer(toxiproxy.NewMetricsContainer(nil), zerolog.Nop()), upstream, "127.0.0.1:0", upstream)
	s.must(proxy.Start())
	s.t.Cleanup(proxy.Stop)
	return link{proxy, s}
}

// cut closes all connections and refuses new ones.
func (l link) cut(spell time.Duration) {
	l.Stop()
	time.Sleep(spell)
	apitest.Await(l.stack.t, "the proxy has its port back", func() bool { return l.Start() == nil })
}

// truncate closes each connection once the store has sent so many bytes.
func (l link) truncate(bytes int, spell time.Duration) {
	l.poison("limit_data", "downstream", fmt.Sprintf(`{"bytes": %d}`, bytes), lasting(spell))
}

func (l link) delay(direction string, spell time.Duration) {
	l.poison("latency", direction, fmt.Sprintf(`{"latency": %d}`, spell.Milliseconds()/2), lasting(spell))
}

// stall swallows what is sent, and closes the connections at the end. Downstream,
// the store does what it was asked and the service never hears of it.
func (l link) stall(direction string, spell time.Duration) {
	l.poison("timeout", direction, `{"timeout": 0}`, lasting(spell))
}

func lasting(spell time.Duration) func() { return func() { time.Sleep(spell) } }

func (l link) poison(toxic, direction, attributes string, meanwhile func()) {
	_, err := l.Toxics.AddToxicJson(strings.NewReader(fmt.Sprintf(`{"type": %q, "stream": %q, "attributes": %s}`, toxic, direction, attributes)))
	l.stack.must(err)
	meanwhile()
	l.Toxics.ResetToxics(l.stack.t.Context())
}
