package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"sync"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

func TestNothingOutrunsARevocation(t *testing.T) {
	t.Run("two processes", func(t *testing.T) {
		stores := apitest.Servers(t)
		first := apitest.Spawn(t, stores.Env()...)
		first.AwaitReady()
		second := apitest.Spawn(t, stores.Env()...)
		second.AwaitReady()
		raceRevocations(t, first.Client, second.Client)
	})
	t.Run("embedded", func(t *testing.T) {
		s := apitest.Start(t, apitest.Embedded(t))
		raceRevocations(t, s.Client, s.Client)
	})
}

func raceRevocations(t *testing.T, revoker, writer apitest.Client) {
	for round := range 8 {
		namespace := name("round", round)
		raceRevocation(t, revoker.In(namespace), writer.In(namespace), round%2 == 1)
	}
}

// racer repeats one kind of write until the revocation makes the service refuse it.
type racer struct {
	// write sends the i-th, and returns the id of the memory that it was for.
	write   func(i int) (id string, reply apitest.Reply, err error)
	refusal int

	accepted []string
	failure  error
}

// run calls underWay after the first write, and stops early only after limit of them.
func (r *racer) run(limit int, underWay func()) {
	for i := range limit {
		id, reply, err := r.write(i)
		if i == 0 {
			underWay()
		}
		if err != nil || reply.Status >= 300 {
			if err != nil || reply.Status != r.refusal {
				r.failure = fmt.Errorf("writing %s: %v, %d %s", id, err, reply.Status, reply.Body)
			}
			return
		}
		r.accepted = append(r.accepted, id)
	}
}

// raceRevocation revokes "bad" while others write. A write that was accepted
// came before the revocation, so the answers alone say what must be left.
func raceRevocation(t *testing.T, revoker, writer apitest.Client, keepCorroborated bool) {
	const size = 30
	own := ids(revoker.Remember(many(size, func(i int) api.Statement { return says("bad", name("own", i), "hearsay") })...))
	others := ids(revoker.Remember(many(size, func(i int) api.Statement { return says("good", name("other", i), "a fact") })...))
	revoker.Remember(says("bad", "root", "a rumour"), says("agent", "derived0", "a conclusion", "root"))

	corroborating := func(targets []string, source string) func(int) (string, apitest.Reply, error) {
		return func(i int) (string, apitest.Reply, error) {
			reply, err := writer.Try("POST", "memories/"+targets[i]+"/corroborate", api.Origin{SourceID: &source})
			return targets[i], reply, err
		}
	}
	deriving := &racer{refusal: http.StatusUnprocessableEntity, write: func(i int) (string, apitest.Reply, error) {
		reply, err := writer.Try("POST", "memories", says("agent", name("derived", i+1), "a conclusion", name("derived", i)))
		return name("derived", i+1), reply, err
	}}
	tainting := &racer{refusal: http.StatusConflict, write: corroborating(others, "bad")}
	confirming := &racer{refusal: http.StatusNotFound, write: corroborating(own, "witness")}

	var underWay, ended sync.WaitGroup
	racers := []*racer{deriving, tainting, confirming}
	for _, r := range racers {
		underWay.Add(1)
		ended.Go(func() { r.run(size, underWay.Done) })
	}
	underWay.Wait()
	receipt := apitest.Call[api.Forgotten](revoker, "POST", "sources/bad/revoke", api.Revocation{KeepCorroborated: keepCorroborated})
	ended.Wait()

	var weakened []string
	gone := slices.Concat([]string{"root", "derived0"}, deriving.accepted, own, tainting.accepted)
	if keepCorroborated {
		weakened = slices.Concat(tainting.accepted, confirming.accepted)
		gone = without(gone, weakened)
	}
	survivors := apitest.All[api.Memory](writer, "memories")
	equal(t, "the survivors", set(ids(survivors)), set(without(slices.Concat(own, others), gone)))
	for _, m := range survivors {
		if slices.Contains(m.Provenance.Sources, "bad") {
			t.Fatalf("%s still has a statement from the revoked source", m.ID)
		}
	}
	equal(t, "deleted", set(receipt.Deleted), set(gone))
	equal(t, "weakened", set(receipt.Weakened), set(weakened))
	for _, r := range racers {
		if r.failure != nil {
			t.Fatal(r.failure)
		}
	}
}

func without(all, these []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(id string) bool { return slices.Contains(these, id) })
}
