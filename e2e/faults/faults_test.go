// Package faults runs three replicas of the service under load, on a Neo4j, a Qdrant and
// models of their own, and breaks each of those, and the connections between them.
package faults

import (
	"flag"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/chatmock"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

var (
	count = flag.Int("faults", 0, "how many faults to cause; by default, one of each kind")
	seed  = flag.Uint64("faults.seed", 1, "seeds the schedule of the faults, and the load")
)

func TestMain(m *testing.M) { apitest.Main(m) }

type run struct {
	*stack
	load *load
}

func TestFaultsLoseNothingAndBringNothingBack(t *testing.T) {
	if *count == 0 {
		testenv.Need(t, testenv.EnvNeo4jURI) // Where test servers are provided, more can be started.
	}
	r := &run{stack: startStack(t)}
	r.load = startLoad(t, r.client, *seed)

	schedule, caused := deal(*seed, *count), map[string]int{}
	for i, f := range schedule {
		t.Logf("fault %d: %s", i+1, f)
		// Writes work before each fault. The index may still be healing from the last ones.
		r.load.awaitProgress()
		f.cause(r, f.draw)
		caused[f.name]++
	}
	r.load.awaitProgress()
	r.load.finish()

	for _, w := range r.load.workers {
		w.awaitFacts()
	}
	for replica := range replicas {
		for _, w := range r.load.workers {
			r.client(replica).In(w.namespace).AwaitIndexed()
		}
	}
	if drift := apitest.Call[api.Drift](r.client(0), "POST", "/v1/admin/verify", api.Verification{}); drift != (api.Drift{}) {
		t.Errorf("verify found %+v", drift)
	}
	r.load.audit()
	r.auditJournals(r.load.receipts())

	t.Logf("%d faults of the schedule %s, on %s and %s", len(schedule), digest(schedule), r.neo4j.Description, r.qdrant.Description)
	for _, f := range append(kinds, neo4jKill) {
		t.Logf("%5d %s", caused[f.name], f.name)
	}
	t.Log(r.load)
}

// onLinks makes a fault of one replica's connections to a store, or of every replica's.
func onLinks(to func(*replica) link, spoil func(link, draw)) func(*run, draw) {
	return func(r *run, d draw) {
		var spoiling sync.WaitGroup
		for i, replica := range r.replicas {
			if d.everyReplica || i == d.replica {
				spoiling.Go(func() { spoil(to(replica), d) })
			}
		}
		spoiling.Wait()
	}
}

// partition lasts until something has been forgotten, so the replica comes back behind the others.
func partition(from func(*replica) link) func(*run, draw) {
	return func(r *run, d draw) { from(r.replicas[d.replica]).cutWhile(r.load.awaitForgetting) }
}

// killNeo4j leaves the replicas running, so the load that follows shows that they recover by themselves.
func (r *run) killNeo4j(draw) {
	r.must(r.neo4j.Kill())
	for replica := range replicas {
		r.allRefused(r.client(replica))
	}
	r.must(r.neo4j.Start(r.t.Context()))
}

// silenceNeo4j is an outage in which no connection fails. A request that waited for an answer would hang the test.
func (r *run) silenceNeo4j(d draw) {
	c := r.client(d.replica)
	c.AwaitReady()
	r.replicas[d.replica].neo4j.poison("timeout", "downstream", `{"timeout": 0}`, func() {
		apitest.Await(r.t, "the service is down", func() bool { return c.Do("GET", "/readyz", nil).Status == http.StatusServiceUnavailable })
		r.allRefused(c)
	})
}

func (r *run) allRefused(c apitest.Client) {
	c = c.In("outage")
	r.refused(c, "POST", "memories", api.Statement{Text: "never stored"})
	r.refused(c, "GET", "memories", nil)
	r.refused(c, "POST", "search", api.Search{Query: "anything"})
	r.refused(c, "POST", "sources/s/revoke", api.Revocation{})
	if ready := c.Do("GET", "/readyz", nil); ready.Status != http.StatusServiceUnavailable {
		r.t.Errorf("/readyz without Neo4j: %d %s", ready.Status, ready.Body)
	}
}

func (r *run) killQdrant(d draw) {
	r.must(r.qdrant.Kill())
	r.refused(r.client(d.replica), "POST", "search", api.Search{Query: "anything"})
	r.load.awaitProgress()
	r.must(r.qdrant.Start(r.t.Context()))
}

func (r *run) stopEmbedder(d draw) {
	r.embedder.Down.Store(true)
	time.Sleep(d.spell)
	r.embedder.Down.Store(false)
}

func (r *run) stopModel(d draw) {
	r.model.SetMode(chatmock.Down)
	time.Sleep(d.spell)
	r.model.SetMode(chatmock.Working)
}

func (r *run) refused(c apitest.Client, method, path string, body any) {
	reply := c.Do(method, path, body)
	if reply.Status != http.StatusServiceUnavailable || reply.Header.Get("Retry-After") == "" || !strings.Contains(string(reply.Body), `"unavailable"`) {
		r.t.Errorf("%s %s during an outage: got %d, Retry-After %q and %s", method, path, reply.Status, reply.Header.Get("Retry-After"), reply.Body)
	}
}
