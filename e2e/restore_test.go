package e2e

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/snapshot"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

// olderStore is one of the two stores that an operator may put back alone.
type olderStore struct {
	name    string
	copy    func(testing.TB, apitest.Stores) snapshot.Copy
	restore func(testing.TB, apitest.Stores, snapshot.Copy)
	// kept and lost say what the record then has of the memories "before" and "after".
	kept, lost string
}

var olderStores = []olderStore{
	{"record", snapshot.Record, snapshot.RestoreRecord, "before", "after"},
	{"index", snapshot.Index, snapshot.RestoreIndex, "after", "before"},
}

func writeTagged(c apitest.Client, id string) {
	statement := says("s", id, "the word is "+id)
	statement.Tags = []string{"tagged-" + id}
	c.Remember(statement)
}

// moveOn makes the few changes that a copy lacks.
func moveOn(c apitest.Client) {
	apitest.Call[api.Forgotten](c, "DELETE", "memories/before", nil)
	writeTagged(c, "after")
}

func rebuilds(log *apitest.Log) int { return strings.Count(log.String(), "building the index") }

func (o olderStore) isMended(t *testing.T, s *apitest.Server) {
	t.Helper()
	awaitHealed(s.Client)
	equal(t, "the hits", s.Find(api.Search{Query: "word"}), []string{o.kept})
	entries, _, err := s.Config.Index.Scan(t.Context(), "", 10)
	if err != nil || len(entries) != 1 || strings.Contains(strings.Join(entries[0].Labels, " "), o.lost) {
		t.Errorf("the index holds %+v (%v), want the one memory of the record", entries, err)
	}
}

func TestAnOlderStoreIsNoticedAtTheStart(t *testing.T) {
	for _, older := range olderStores {
		for _, taken := range []string{"between runs", "while running"} {
			t.Run(older.name+"/"+taken, func(t *testing.T) {
				apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
					s := apitest.Start(t, stores)
					writeTagged(s.Client, "before")
					if taken == "between runs" {
						s.Stop()
					}
					backup := older.copy(t, stores)
					if taken == "between runs" {
						s.Restart()
					}
					moveOn(s.Client)
					s.Stop()
					equal(t, "the builds so far", rebuilds(&s.Log), 1)

					older.restore(t, stores, backup)
					s.Restart()
					equal(t, "the hits once ready", s.Find(api.Search{Query: "word"}), []string{older.kept})
					older.isMended(t, s)
					s.Restart()
					equal(t, "the builds", rebuilds(&s.Log), 2)
				})
			})
		}
	}
}

func TestAnOlderStoreIsNoticedByRunningReplicas(t *testing.T) {
	for _, older := range olderStores {
		t.Run(older.name, func(t *testing.T) {
			stores := apitest.Servers(t)
			a, b := apitest.Start(t, stores), apitest.Start(t, stores)
			writeTagged(a.Client, "before")
			backup := older.copy(t, stores)
			moveOn(b.Client)
			b.Restart() // It has then taken its checkpoint, however busy the machine is.

			older.restore(t, stores, backup)
			// A write must not cover the gap.
			_, _ = a.In("other").Try("POST", "memories", says("s", "m", "meanwhile"))
			_, _ = a.In("other").Try("DELETE", "memories/m", nil)
			apitest.Await(t, "a replica rebuilds", func() bool { return rebuilds(&a.Log)+rebuilds(&b.Log) > 1 })
			a.AwaitIndexed()
			a.In("other").AwaitIndexed() // Its purge may have been left to the reconciler.
			older.isMended(t, b)
		})
	}
}

func TestBusyReplicasAndKillsCauseNoRebuild(t *testing.T) {
	testenv.SkipIfShort(t)
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		var replicas []*apitest.Process
		spawn := func() *apitest.Process {
			p := apitest.Spawn(t, stores.Env()...)
			p.AwaitReady()
			replicas = append(replicas, p)
			return p
		}
		var writers sync.WaitGroup
		write := func(p *apitest.Process) {
			writers.Go(func() {
				for i := 0; !p.Exited(); i++ {
					_, _ = p.In(name("ns", p.PID())).Try("POST", "memories", numbered(i)) // The kill fails one.
				}
			})
		}
		if stores.Neo4j.URI != "" {
			write(spawn())
		}
		for round := range 3 {
			p := spawn()
			write(p)
			time.Sleep(time.Duration(300+170*round) * time.Millisecond)
			p.Kill()
		}
		last := spawn()
		replicas[0].Kill()
		writers.Wait()
		apitest.Await(t, "the backlog is empty", func() bool { return verifyIndex(last.Client, false).Pending == 0 })
		equal(t, "the drift", verifyIndex(last.Client, false), api.Drift{})

		builds := 0
		for _, p := range replicas {
			builds += rebuilds(&p.Log)
		}
		equal(t, "the builds", builds, 1)
	})
}
