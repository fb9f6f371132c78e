package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/embedder/openai"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/fixture"
	"github.com/stemma-memory/stemma/internal/dev/snapshot"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/service"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// released is a pair of stores as the first release left them.
type released struct {
	fixture.Fixture
	stores apitest.Stores
	words  *apitest.Words
	// embedder holds the settings for the endpoint that serves words.
	embedder []string
}

func readReleased(t *testing.T, stores apitest.Stores) released {
	t.Helper()
	file := "embedded.gob.gz"
	if stores.Neo4j.URI != "" {
		file = "servers.gob.gz"
	}
	f, err := fixture.Read(filepath.Join("testdata", "format1", file))
	if err != nil {
		t.Fatal(err)
	}
	words := &apitest.Words{}
	return released{f, stores, words, apitest.Endpoint(t, words)}
}

func loadReleased(t *testing.T, stores apitest.Stores) released {
	t.Helper()
	r := readReleased(t, stores)
	snapshot.RestoreRecord(t, stores, r.Record)
	snapshot.RestoreIndex(t, stores, r.Index)
	return r
}

func (r released) env() []string { return slices.Concat(r.stores.Env(), r.embedder) }

// settings gives a service the release's embedder, and the time of its answers.
func (r released) settings(c *service.Config) {
	_, url, _ := strings.Cut(r.embedder[1], "=")
	c.Embedder = openai.New(openai.Options{URL: url, Model: r.words.Name()})
	c.Now = func() time.Time { return r.At }
}

func (r released) answersAsBefore(t *testing.T, s *apitest.Server) {
	t.Helper()
	s.In(fixture.Late).AwaitIndexed()
	awaitHealed(s.In(fixture.Rich))
	for _, a := range r.Answers {
		reply := s.In(fixture.Rich).Do(a.Method, a.Path, a.Body)
		var got, want any
		if json.Unmarshal(a.Reply, &want) != nil || json.Unmarshal(reply.Body, &got) != nil {
			got, want = string(reply.Body), string(a.Reply)
		}
		if lost := r.lostFrom(want, got, "reply"); reply.Status != a.Status || lost != "" {
			t.Errorf("%s %s %s: %d, once %d; %s", a.Method, a.Path, a.Body, reply.Status, a.Status, lost)
		}
	}
	for _, source := range []string{"s0", name("s", fixture.WideSources-1)} {
		equal(t, "the hits of "+source, s.In(fixture.Wide).Find(api.Search{Query: "say", SourceIDs: []string{source}}), []string{"wide"})
	}
	equal(t, "the hits of another source", s.In(fixture.Wide).Find(api.Search{Query: "say", SourceIDs: []string{"other"}}), []string{"narrow"})
	equal(t, "the memory that was pending", bestHit(s.In(fixture.Late), "dog"), []string{"late"})
}

// lostFrom describes the first thing in the JSON value want that got lacks. got may have more fields.
func (r released) lostFrom(want, got any, path string) string {
	same := false
	switch want := want.(type) {
	case map[string]any:
		fields, ok := got.(map[string]any)
		for key, value := range want {
			if key == "relevance" || key == "score" {
				continue // They are not stored, and their scale is that of today's ranking.
			}
			if lost := r.lostFrom(value, fields[key], path+"."+key); lost != "" {
				return lost
			}
		}
		same = ok
	case []any:
		items, ok := got.([]any)
		same = ok && len(items) == len(want)
		for i := 0; same && i < len(want); i++ {
			if lost := r.lostFrom(want[i], items[i], fmt.Sprintf("%s[%d]", path, i)); lost != "" {
				return lost
			}
		}
	case float64:
		// Confidences decayed while the release was asked.
		number, ok := got.(float64)
		same = ok && math.Abs(number-want) < 1e-4
	case string:
		// A later time than the fixture's was that of the request, as in a dry run.
		if at, err := time.Parse(time.RFC3339Nano, want); err == nil && at.After(r.At) && at.Before(r.At.Add(time.Minute)) {
			want = r.At.UTC().Format(time.RFC3339Nano)
		}
		same = got == want
	default:
		same = got == want
	}
	if same {
		return ""
	}
	return fmt.Sprintf("%s is %v, and was %v", path, got, want)
}

func TestTheFirstReleasesDataOpens(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		r := loadReleased(t, stores)
		s := apitest.Start(t, stores, r.settings)
		r.answersAsBefore(t, s)
		equal(t, "the rebuilds", rebuilds(&s.Log), 0)
		spec, err := s.Config.Index.Spec(t.Context())
		if err != nil || spec.Format != vectorrepo.Format || spec.Migration != (vectorrepo.Migration{}) {
			t.Errorf("the index's spec is %+v (%v), want the newest format", spec, err)
		}

		c := s.In(fixture.Rich)
		checkEvidenceCounts(t, c)
		checkPeriods(t, s.In(fixture.Timed))
		for _, filter := range []string{`{"room": 5}`, `{"room": {"gt": 4}}`, `{"kind": {"ne": "note"}}`} {
			equal(t, "the hits of "+filter, c.Find(api.Search{Query: "car", Filter: api.Object(filter), Touch: new(false)}), []string{"car"})
		}
		restored := s.In("restored")
		apitest.Call[json.RawMessage](restored, "POST", "import", string(c.Do("GET", "export", nil).Body))
		restored.AwaitIndexed()
		equal(t, "the stats of its export", restored.Stats(), c.Stats())

		equal(t, "the id of a repeated text", c.Remember(api.Statement{Text: "Drinks coffee now"})[0].ID, "coffee")
		equal(t, "the version of an edit", c.Remember(says("chat", "kiln", "Bob sails"))[0].Provenance.Version, 3)
		equal(t, "a revoked source's write", c.Do("POST", "memories", says("spam", "x", "again")).Status, http.StatusConflict)
		apitest.Call[api.Forgotten](c, "POST", "sources/editor/revoke", api.Revocation{KeepCorroborated: true})
		equal(t, "the edges of a text that returns", len(apitest.All[api.Edge](c, "traverse?start=Birds")), 1)
		equal(t, "a cascade across a trail", set(apitest.Call[api.Forgotten](c, "DELETE", "memories/root?cascade=true", nil).Deleted), []string{"leaf", "note", "root"})
		apitest.Call[api.Forgotten](s.In(fixture.Wide), "POST", "sources/s7/revoke", api.Revocation{KeepCorroborated: true})
		equal(t, "the hits of a revoked source", s.In(fixture.Wide).Find(api.Search{Query: "say", SourceIDs: []string{"s7"}}), nil)
		apitest.Call[api.Forgotten](c, "DELETE", "", nil)
		equal(t, "the entities of an erased namespace", c.Stats().Graph.Nodes, 0)
		awaitHealed(c)
	})
}

// checkPeriods looks at what the migration has computed from old statements.
func checkPeriods(t *testing.T, c apitest.Client) {
	c.AwaitIndexed()
	equal(t, "the statuses", statusesOf(c, ""), map[string]string{
		"berlin": "outranked", "tips": "current", "lisbon": "superseded", "porto": "current", "lower": "current", "upper": "current",
	})
	for date, id := range map[string]string{"2026-01-15": "berlin", "2026-04-01": "lisbon", "2026-06-15": "porto"} {
		equal(t, "the hits as of "+date, c.Find(api.Search{Query: "lives", AsOf: &date, Touch: new(false)}), []string{id})
	}
	equal(t, "what was derived from an outranked memory is stale", apitest.Call[api.Memory](c, "GET", "memories/tips", nil).Stale, true)
	equal(t, "the edges of the past", edgesOf(c, "as_of=2026-01-15"), []string{"Ada lives in Berlin"})
	equal(t, "today's edges from there", len(apitest.All[api.Edge](c, "traverse?start=Ada")), 0)

	edges := apitest.All[api.Edge](c, "traverse?start=Kiln&infer=true")
	equal(t, "one stored edge for three spellings, and an inferred one", len(edges), 2)
	for _, rel := range []string{"depends on", "Depends-On", "depends_on"} {
		id := knowledge.Relation{Source: knowledge.Entity{Type: "concept", Name: "Kiln"}, Rel: rel, Target: knowledge.Entity{Type: "concept", Name: "Oven"}}.ID()
		equal(t, "the sources under the id of "+rel, apitest.Call[api.Edge](c, "GET", "relations/"+id, nil).Sources, []string{"mail", "notes", "wiki"})
	}
	apitest.Call[api.Forgotten](c, "POST", "sources/wiki/revoke", nil)
	equal(t, "the relations after a revocation", c.Stats().Graph.Edges, 2)
}

func TestMigratingTheIndexEmbedsNothing(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		r := loadReleased(t, stores)
		index := &flakyIndex{}
		rewriting, gate := make(chan string, 100), make(chan struct{})
		index.intercept(func(points []vectorrepo.Point) error {
			if points[0].Namespace == fixture.Rich {
				<-gate
			}
			for _, p := range points {
				rewriting <- p.Namespace
			}
			return nil
		})
		s := apitest.Start(t, stores, r.settings, index.wrap)
		func() {
			defer close(gate)
			equal(t, "the hit meanwhile", bestHit(s.In(fixture.Rich), "automobile"), []string{"car"})
			if ready := s.Do("GET", "/readyz", nil); !strings.Contains(string(ready.Body), "being migrated") {
				t.Errorf("/readyz says %s", ready.Body)
			}
		}()
		s.AwaitIndexed()
		rewritten := map[string]int{}
		for len(rewriting) > 0 {
			rewritten[<-rewriting]++
		}
		for _, namespace := range []string{fixture.Rich, fixture.Wide} {
			equal(t, "the points rewritten in "+namespace, rewritten[namespace], s.In(namespace).Stats().Memories.Total)
		}

		// The endpoint also counts queries and probes, so the same start and search show what those cost.
		migrating := r.words.Embedded.Swap(0)
		s.Restart(r.settings)
		bestHit(s.In(fixture.Rich), "automobile")
		equal(t, "the texts embedded beside the pending one", migrating-1, r.words.Embedded.Load())
	})
}

// killInSecondStep starts the service, and kills it when it logs a second
// migration step, or the index's. It reports whether that was the index's.
func killInSecondStep(t *testing.T, env []string) bool {
	t.Helper()
	cmd := apitest.Command(t, "api", append(env, "STEMMA_ADDR=127.0.0.1:0"))
	log, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	kill := func() { _ = cmd.Process.Kill() } // It may have ended already.
	defer func() { kill(); _ = cmd.Wait() }()
	defer time.AfterFunc(time.Minute, kill).Stop()
	steps := 0
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if strings.Contains(lines.Text(), "msg=migrating") {
			steps++
		}
		if ofIndex := strings.Contains(lines.Text(), `msg=migrating store="the index"`); ofIndex || steps == 2 {
			return ofIndex
		}
	}
	t.Fatal("the service did not come to migrate the index")
	return false
}

func TestAMigrationSurvivesKills(t *testing.T) {
	testenv.SkipIfShort(t)
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		r := loadReleased(t, stores)
		// Each start finishes one step and dies in the next, and the last dies in the index's.
		for !killInSecondStep(t, r.env()) {
		}
		s := apitest.Start(t, stores, r.settings)
		r.answersAsBefore(t, s)
		equal(t, "the rebuilds", rebuilds(&s.Log), 0)
	})
}

func TestTwoReplicasMigrateAtOnce(t *testing.T) {
	r := loadReleased(t, apitest.Servers(t))
	replicas := []*apitest.Process{apitest.Spawn(t, r.env()...), apitest.Spawn(t, r.env()...)}
	for _, p := range replicas {
		p.AwaitIndexed()
	}
	r.answersAsBefore(t, apitest.Start(t, r.stores, r.settings))
	equal(t, "the rebuilds", rebuilds(&replicas[0].Log)+rebuilds(&replicas[1].Log), 0)
}

func TestARunningReplicaMigratesARestoredDump(t *testing.T) {
	r := readReleased(t, apitest.Servers(t))
	s := apitest.Start(t, r.stores, r.settings)
	s.Remember(numbered(0))
	snapshot.RestoreRecord(t, r.stores, r.Record)
	apitest.Await(t, "it rebuilds", func() bool { return rebuilds(&s.Log) > 1 })
	r.answersAsBefore(t, s)
}

func TestAReplicaStopsWhenTheFormatMovesOn(t *testing.T) {
	stores := apitest.Servers(t)
	s := apitest.Start(t, stores)
	s.Remember(numbered(0))
	driver, err := stores.Neo4j.Driver()
	if err != nil {
		t.Fatal(err)
	}
	defer driver.Close(t.Context())
	if _, err := neo4j.ExecuteQuery(t.Context(), driver, `MATCH (s:Store) SET s.format = s.format + 1`, nil, neo4j.EagerResultTransformer); err != nil {
		t.Fatal(err)
	}
	for what, reply := range map[string]apitest.Reply{
		"a write":                    s.Do("POST", "memories", numbered(1)),
		"a write in a new namespace": s.In("new").Do("POST", "memories", numbered(1)),
		"/readyz":                    s.Do("GET", "/readyz", nil),
	} {
		if reply.Status != http.StatusServiceUnavailable || !strings.Contains(string(reply.Body), "upgrade Stemma") {
			t.Errorf("%s: got %d %s, want advice to upgrade", what, reply.Status, reply.Body)
		}
	}
}
