package e2e

import (
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/vectorrepo"
)

func TestVerifyFindsAndRepairsDrift(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		s.Remember(many(6, numbered)...)
		point := func(id string) vectorrepo.Point { return pointsAt(t, s, serialOf(t, s, id))[0] }
		missing, older, deleted, ahead, foreign := point("m0"), point("m1"), point("m2"), point("m3"), point("m4")
		s.Remember(says("s", "m1", "trains"))
		apitest.Call[api.Forgotten](s.Client, "DELETE", "memories/m2", nil)
		awaitHealed(s.Client)

		// No ordinary write could replace a point whose revision is ahead of the record's.
		ahead.Revision += 1e12
		foreign.Namespace = "unknown"
		index := s.Config.Index
		place := func(p vectorrepo.Point) vectorrepo.Place { return index.Place(p.Namespace, p.Serial) }
		if err := errors.Join(
			index.Drop(t.Context(), []vectorrepo.Place{place(missing), place(older), place(deleted)}),
			index.Upsert(t.Context(), []vectorrepo.Point{older, deleted, ahead}),
			index.Upsert(t.Context(), []vectorrepo.Point{foreign}),
		); err != nil {
			t.Fatal(err)
		}
		equal(t, "the hits meanwhile", set(s.Find(api.Search{Query: "topic1 topic2"})), []string{"m3", "m4", "m5"})

		want := api.Drift{Missing: 1, Orphaned: 2, Outdated: 2}
		equal(t, "the drift", verifyIndex(s.Client, false), want)
		want.Repaired = true
		equal(t, "the drift that is repaired", verifyIndex(s.Client, true), want)
		awaitHealed(s.Client)
		equal(t, "the missing one", bestHit(s.Client, "topic0"), []string{"m0"})
		equal(t, "the outdated one", bestHit(s.Client, "trains"), []string{"m1"})
		equal(t, "the orphan", pointsAt(t, s, deleted.Serial), nil)
	})
}

func TestSearchGoesOnDuringAReindex(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		index, words := &flakyIndex{}, &apitest.Words{}
		s := apitest.Start(t, stores, index.wrap, withEmbedder(words))
		const n = 20
		s.Remember(many(n, numbered)...)
		embedded := words.Embedded.Load()

		var holding atomic.Bool
		gate := make(chan struct{})
		release := sync.OnceFunc(func() { close(gate) })
		defer release()
		index.intercept(func([]vectorrepo.Point) error {
			if holding.CompareAndSwap(false, true) {
				<-gate
			}
			return nil
		})
		answer := make(chan apitest.Reply, 1)
		go func() {
			reply, _ := s.Try("POST", "/v1/admin/reindex", nil) // A failure shows as the status 0.
			answer <- reply
		}()
		apitest.Await(t, "the reindex writes", holding.Load)

		equal(t, "the hits meanwhile", len(s.Find(api.Search{Query: "topic3", Limit: new(n)})), n)
		// The write that is held has read these two already.
		apitest.Call[api.Forgotten](s.Client, "DELETE", "memories/m0", nil)
		s.Remember(says("s", "m1", "trains"))
		release()
		for len(answer) == 0 {
			equal(t, "the best hit meanwhile", bestHit(s.Client, "topic3"), []string{"m3"})
		}

		reply := <-answer
		equal(t, "the status", reply.Status, http.StatusOK)
		equal(t, "the memories", apitest.Decode[api.Reindexing](t, reply).Memories, n)
		awaitHealed(s.Client)
		equal(t, "the edited one", bestHit(s.Client, "trains"), []string{"m1"})
		if again := words.Embedded.Load() - embedded; again < n {
			t.Errorf("%d texts were embedded anew, want at least %d", again, n)
		}
	})
}

func TestAWipeDuringARebuildStartsItAgain(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		var holdNext atomic.Bool
		marked, gate := make(chan struct{}), make(chan struct{})
		release := sync.OnceFunc(func() { close(gate) })
		defer release()
		s := apitest.Start(t, stores, aroundWrites(func(write func(transaction) error, do transaction) error {
			err := write(do)
			if holdNext.CompareAndSwap(true, false) {
				close(marked)
				<-gate
			}
			return err
		}))
		s.In("first").Remember(numbered(0))

		// This is how an index looks whose rebuild was cut short.
		index := s.Config.Index
		spec, err := index.Spec(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		spec.Stage = vectorrepo.Marking
		holdNext.Store(true)
		if err := index.SetSpec(t.Context(), *spec); err != nil {
			t.Fatal(err)
		}
		<-marked
		// The rebuild has listed the namespaces, so it won't come to this one.
		early := s.In("a")
		equal(t, "indexed", early.Remember(numbered(1))[0].Indexed, true)
		if err := index.Reset(t.Context(), spec.Dimensions); err != nil {
			t.Fatal(err)
		}
		release()

		awaitHealed(s.In("first"))
		equal(t, "the best hit", bestHit(early, "topic1"), []string{"m1"})
	})
}
