package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

// textsByID is what a namespace holds.
type textsByID map[string]string

func storedTexts(c apitest.Client) textsByID {
	c.T.Helper()
	texts := textsByID{}
	for _, m := range apitest.All[api.Memory](c, "memories") {
		texts[m.ID] = m.Text
	}
	return texts
}

func indexDrift(c apitest.Client) api.Drift {
	c.T.Helper()
	return apitest.Call[api.Drift](c, "POST", "/v1/admin/verify", api.Verification{})
}

// holdsExactly checks the record, and that the index matches it and finds each text.
func holdsExactly(c apitest.Client, want textsByID) {
	c.T.Helper()
	c.AwaitIndexed()
	equal(c.T, "the memories", storedTexts(c), want)
	equal(c.T, "the drift", indexDrift(c), api.Drift{})
	for id, text := range want {
		equal(c.T, "a search for "+id, c.Find(api.Search{Query: text, Limit: new(1), Touch: new(false)}), []string{id})
	}
}

// crashWriter changes the memories whose ids have its prefix, one request at a time.
type crashWriter struct {
	prefix string
	random *rand.Rand
	texts  int
	// acknowledged is what must be there, unless the unanswered request made it proposed.
	acknowledged, proposed textsByID
}

func (w *crashWriter) statement(id string) api.Statement {
	w.texts++
	w.proposed[id] = fmt.Sprintf("%sa%d %sb%[2]d", w.prefix, w.texts, w.prefix)
	return says("s", id, w.proposed[id])
}

func (w *crashWriter) request(c apitest.Client) (apitest.Reply, error) {
	w.proposed = maps.Clone(w.acknowledged)
	fresh := func() api.Statement { return w.statement(name(w.prefix, w.texts)) }
	held := slices.Sorted(maps.Keys(w.acknowledged))
	if len(held) == 0 {
		return c.Try("POST", "memories", fresh())
	}
	switch id, n := held[w.random.IntN(len(held))], w.random.IntN(10); {
	case n < 3:
		delete(w.proposed, id)
		return c.Try("DELETE", "memories/"+id, nil)
	case n < 6:
		return c.Try("POST", "memories", w.statement(id))
	case n < 8:
		return c.Try("POST", "memories/batch", api.Batch{Memories: []api.Statement{fresh(), w.statement(id), fresh()}})
	}
	return c.Try("POST", "memories", fresh())
}

// recover learns what became of the unanswered request, which is all or nothing.
func (w *crashWriter) recover(t *testing.T, round int, stored textsByID) {
	t.Helper()
	own := maps.Clone(stored)
	maps.DeleteFunc(own, func(id, _ string) bool { return !strings.HasPrefix(id, w.prefix) })
	if !maps.Equal(own, w.proposed) {
		equal(t, fmt.Sprintf("the memories after kill %d", round), own, w.acknowledged)
	}
	w.acknowledged = own
}

func TestKillsLoseNoAcknowledgedWrite(t *testing.T) {
	testenv.SkipIfShort(t)
	env := append(apitest.Embedded(t).Env(), apitest.Endpoint(t, &apitest.Words{})...)
	random := rand.New(rand.NewPCG(1, 0))
	var writers []*crashWriter
	for i, prefix := range []string{"x", "y", "z"} {
		writers = append(writers, &crashWriter{prefix: prefix, random: rand.New(rand.NewPCG(2, uint64(i))), acknowledged: textsByID{}})
	}

	p := apitest.Spawn(t, env...)
	p.AwaitIndexed()
	for round := 1; round <= 50; round++ {
		var left atomic.Int64
		left.Store(1 + random.Int64N(20))
		delay := time.Duration(random.Int64N(int64(3 * time.Millisecond)))
		var group sync.WaitGroup
		for _, w := range writers {
			group.Go(func() {
				for {
					reply, err := w.request(p.Client)
					if err != nil {
						return
					}
					if reply.Status >= 300 {
						t.Errorf("before kill %d: %d %s", round, reply.Status, reply.Body)
						return
					}
					w.acknowledged = w.proposed
					if left.Add(-1) == 0 {
						time.AfterFunc(delay, p.Kill)
					}
				}
			})
		}
		if group.Wait(); left.Load() > 0 || t.Failed() {
			t.Fatalf("the service failed before kill %d:\n%s", round, p.Log.Tail())
		}
		p.Kill()

		p = apitest.Spawn(t, env...)
		if p.Exited() {
			t.Fatalf("the service does not start after kill %d:\n%s", round, p.Log.Tail())
		}
		stored := storedTexts(p.Client)
		for _, w := range writers {
			w.recover(t, round, stored)
		}
		drift := indexDrift(p.Client)
		equal(t, fmt.Sprintf("the drift after kill %d", round), drift, api.Drift{Pending: drift.Pending})
		if strings.Contains(p.Log.String(), "building the index") {
			t.Fatalf("kill %d cost a rebuild:\n%s", round, p.Log.Tail())
		}
	}

	all := textsByID{}
	for _, w := range writers {
		maps.Copy(all, w.acknowledged)
	}
	holdsExactly(p.Client, all)
}
