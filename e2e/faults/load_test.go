package faults

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

const (
	workers = 4
	// searchesPerWorker bounds the last searches. Verify has compared every point.
	searchesPerWorker = 15
)

// marker matches the word that makes each text unique.
var marker = regexp.MustCompile(`zq\d+x\d+z`)

// load is a few workers, two to a namespace, and what they were told is forgotten.
type load struct {
	t       *testing.T
	client  func(replica int) apitest.Client
	workers []*worker
	// stopping lets each worker end its operation. The test's end cuts it short.
	stopping atomic.Bool
	running  sync.WaitGroup

	// forgotten maps a marker to the number of the forgetting that took it.
	forgotten   sync.Map
	forgettings atomic.Int64

	writes, reads, failures, memoriesGone, memoriesLeft, facts atomic.Int64
}

func startLoad(t *testing.T, client func(replica int) apitest.Client, seed uint64) *load {
	l := &load{t: t, client: client}
	for i := range workers {
		w := &worker{load: l, number: i, namespace: fmt.Sprint("tenant", i/2), random: rand.New(rand.NewPCG(seed, uint64(i+1)))}
		l.workers = append(l.workers, w)
		l.running.Go(func() {
			for !l.stopping.Load() && pause(t.Context(), 20*time.Millisecond) {
				if err := w.step(); err != nil {
					if t.Context().Err() == nil {
						t.Error(err)
					}
					return
				}
			}
		})
	}
	t.Cleanup(l.running.Wait)
	return l
}

func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}

func (l *load) String() string {
	return fmt.Sprintf("acknowledged: %d writes, and %d forgettings of %d memories; %d memories and %d extracted facts left; %d reads checked; %d requests refused or cut off",
		l.writes.Load(), l.forgettings.Load(), l.memoriesGone.Load(), l.memoriesLeft.Load(), l.facts.Load(), l.reads.Load(), l.failures.Load())
}

// awaitProgress waits until more writes have been acknowledged than can have been under way.
func (l *load) awaitProgress() { l.await("writes are acknowledged again", &l.writes, 2*workers) }

func (l *load) awaitForgetting() { l.await("something is forgotten", &l.forgettings, 2) }

func (l *load) await(what string, counter *atomic.Int64, more int64) {
	goal := counter.Load() + more
	apitest.Await(l.t, what, func() bool { return l.t.Failed() || counter.Load() >= goal })
	if l.t.Failed() {
		l.t.FailNow()
	}
}

func (l *load) finish() {
	l.stopping.Store(true)
	l.running.Wait()
}

// send makes one attempt at any replica, which may go unanswered. An answer must show nothing that was forgotten before it began.
func (l *load) send(namespace, method, path string, body any) (reply apitest.Reply, answered bool, err error) {
	before := l.forgettings.Load()
	reply, err = l.client(rand.IntN(replicas)).In(namespace).Try(method, path, body)
	if err != nil || reply.Status == http.StatusServiceUnavailable && reply.Header.Get("Retry-After") != "" {
		l.failures.Add(1)
		return reply, false, nil
	}
	for _, word := range marker.FindAllString(string(reply.Body), -1) {
		if by, gone := l.forgotten.Load(word); gone && by.(int64) <= before {
			return reply, true, fmt.Errorf("%s %s shows %s, which was forgotten", method, path, word)
		}
	}
	return reply, true, nil
}

// audit holds the healed service against what each worker expects.
func (l *load) audit() {
	t := l.t
	stored := map[string]api.Memory{}
	for _, w := range l.workers {
		for _, m := range apitest.All[api.Memory](l.client(0).In(w.namespace), "memories") {
			stored[m.ID] = m
		}
	}
	for _, w := range l.workers {
		for _, id := range w.auditChats() {
			delete(stored, id)
		}
		for i, e := range w.expected.living() {
			l.memoriesLeft.Add(1)
			if err := e.compare(stored[e.id]); err != nil {
				t.Error(err)
			}
			delete(stored, e.id)
			if i >= searchesPerWorker {
				continue
			}
			if found := l.client(i % replicas).In(w.namespace).Find(api.Search{Query: marker.FindString(e.text())}); len(found) == 0 || found[0] != e.id {
				t.Errorf("a search for %s found %v", e.id, found)
			}
		}
	}
	for id := range stored {
		t.Errorf("%s is stored, and should be gone", id)
	}
	if l.memoriesLeft.Load() == 0 || l.facts.Load() == 0 || l.memoriesGone.Load() == 0 || l.reads.Load() == 0 || l.failures.Load() == 0 {
		t.Errorf("the run proved too little: %s", l)
	}
}

// receipts returns their ids. Each must have been purged from the index.
func (l *load) receipts() (ids []string) {
	for _, w := range l.workers {
		for _, receipt := range apitest.All[api.Receipt](l.client(0).In(w.namespace), "receipts") {
			if ids = append(ids, receipt.ID); !receipt.VectorsPurged {
				l.t.Errorf("the vectors of receipt %s were never purged", receipt.ID)
			}
		}
	}
	return ids
}
