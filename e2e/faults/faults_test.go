// Package faults runs the service under load on a Neo4j and a Qdrant of its
// own, and breaks each of the three, and the connections between them.
package faults

import (
	"flag"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

var (
	count = flag.Int("faults", 0, "how many faults to cause; by default, one of each kind")
	seed  = flag.Uint64("faults.seed", 1, "seeds the order of the faults, and the load")
)

func TestMain(m *testing.M) { apitest.Main(m) }

// A fault breaks something, and mends it before it returns.
type fault struct {
	name string
	// weight is its share of the faults that follow the first of each kind.
	weight int
	cause  func(*run)
}

// neo4jKill is dealt apart from the others, because a restart takes long.
var neo4jKill = fault{"kill -9 of Neo4j", 0, (*run).killNeo4j}

const faultsPerNeo4jKill = 70

var kinds = []fault{
	{"Neo4j connections cut", 4, func(r *run) { r.toNeo4j.cut(r.spell()) }},
	{"Neo4j connections cut in mid-reply", 4, func(r *run) { r.toNeo4j.truncate(200+r.random.IntN(4000), r.spell()) }},
	{"Neo4j connections delayed", 3, func(r *run) { r.toNeo4j.delay(r.direction(), r.spell()) }},
	{"Neo4j connections stalled", 3, func(r *run) { r.toNeo4j.stall(r.direction(), r.spell()) }},
	{"Neo4j silent until it counts as down", 0, (*run).silenceNeo4j},
	{"Qdrant connections cut", 4, func(r *run) { r.toQdrant.cut(r.spell()) }},
	{"Qdrant connections cut in mid-reply", 4, func(r *run) { r.toQdrant.truncate(100+r.random.IntN(1000), r.spell()) }},
	{"Qdrant connections delayed", 3, func(r *run) { r.toQdrant.delay(r.direction(), r.spell()) }},
	{"Qdrant connections stalled", 3, func(r *run) { r.toQdrant.stall(r.direction(), r.spell()) }},
	{"kill -9 of the service", 4, func(r *run) { r.service.Load().Kill(); r.spawn() }},
	{"kill -9 of Qdrant", 2, (*run).killQdrant},
	{"collection dropped", 1, func(r *run) { r.wipe(dropCollection) }},
	{"all points deleted", 1, func(r *run) { r.wipe(deletePoints) }},
}

// deal returns at least n faults, with one of each kind among them.
func deal(random *rand.Rand, n int) []fault {
	faults := append([]fault{neo4jKill}, kinds...)
	for range n / faultsPerNeo4jKill {
		faults = append(faults, neo4jKill)
	}
	var weighted []fault
	for _, f := range kinds {
		for range f.weight {
			weighted = append(weighted, f)
		}
	}
	for len(faults) < n {
		faults = append(faults, weighted[random.IntN(len(weighted))])
	}
	random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
	return faults
}

type run struct {
	*stack
	load   *load
	random *rand.Rand
}

func TestFaultsLoseNothingAndBringNothingBack(t *testing.T) {
	if *count == 0 {
		testenv.Need(t, testenv.EnvNeo4jURI) // Where test servers are provided, more can be started.
	}
	r := &run{stack: startStack(t), random: rand.New(rand.NewPCG(*seed, 0))}
	r.load = startLoad(t, r.client, *seed)

	faults, caused := deal(r.random, *count), map[string]int{}
	for i, f := range faults {
		t.Logf("fault %d: %s", i+1, f.name)
		// Writes work before each fault. The index may still be healing from the last ones.
		r.load.awaitProgress()
		f.cause(r)
		caused[f.name]++
	}
	r.load.awaitProgress()
	r.load.finish()

	for _, w := range r.load.workers {
		r.client().In(w.namespace).AwaitIndexed()
	}
	if drift := apitest.Call[api.Drift](r.client(), "POST", "/v1/admin/verify", api.Verification{}); drift != (api.Drift{}) {
		t.Errorf("verify found %+v", drift)
	}
	r.load.audit()

	t.Logf("%d faults, on %s and %s", len(faults), r.neo4j.Description, r.qdrant.Description)
	for _, f := range append(kinds, neo4jKill) {
		t.Logf("%5d %s", caused[f.name], f.name)
	}
	t.Log(r.load)
}

// spell is how long a connection stays broken.
func (r *run) spell() time.Duration {
	return time.Duration(100+r.random.IntN(400)) * time.Millisecond
}

func (r *run) direction() string { return []string{"upstream", "downstream"}[r.random.IntN(2)] }

// killNeo4j leaves the service running, so the load that follows shows that it recovers by itself.
func (r *run) killNeo4j() {
	r.must(r.neo4j.Kill())
	r.allRefused()
	r.must(r.neo4j.Start(r.t.Context()))
}

// silenceNeo4j is an outage in which no connection fails. A request that waited for an answer would hang the test.
func (r *run) silenceNeo4j() {
	r.client().AwaitReady()
	r.toNeo4j.poison("timeout", "downstream", `{"timeout": 0}`, func() {
		apitest.Await(r.t, "the service is down", func() bool { return r.client().Do("GET", "/readyz", nil).Status == http.StatusServiceUnavailable })
		r.allRefused()
	})
}

func (r *run) allRefused() {
	c := r.client().In("outage")
	r.refused(c, "POST", "memories", api.Statement{Text: "never stored"})
	r.refused(c, "GET", "memories", nil)
	r.refused(c, "POST", "search", api.Search{Query: "anything"})
	r.refused(c, "POST", "sources/s/revoke", api.Revocation{})
	if ready := c.Do("GET", "/readyz", nil); ready.Status != http.StatusServiceUnavailable {
		r.t.Errorf("/readyz without Neo4j: %d %s", ready.Status, ready.Body)
	}
}

func (r *run) killQdrant() {
	r.must(r.qdrant.Kill())
	r.refused(r.client(), "POST", "search", api.Search{Query: "anything"})
	r.load.awaitProgress()
	r.must(r.qdrant.Start(r.t.Context()))
}

func (r *run) refused(c apitest.Client, method, path string, body any) {
	reply := c.Do(method, path, body)
	if reply.Status != http.StatusServiceUnavailable || reply.Header.Get("Retry-After") == "" || !strings.Contains(string(reply.Body), `"unavailable"`) {
		r.t.Errorf("%s %s during an outage: got %d, Retry-After %q and %s", method, path, reply.Status, reply.Header.Get("Retry-After"), reply.Body)
	}
}
