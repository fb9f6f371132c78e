package service

import (
	"context"
	"sync"
	"time"

	"github.com/stemma-memory/stemma/internal/problem"
)

const (
	// turnWait bounds a request's wait for its turn.
	turnWait = 30 * time.Second
	// briefTurnWait bounds that of background work, which has other namespaces to see to.
	briefTurnWait = time.Second
)

// turns queues each namespace's writers in the process. Waiting on the store's
// lock instead would hold a connection, and a hot namespace could take them all.
type turns struct {
	mu     sync.Mutex
	queues map[string]*queue
}

type queue struct {
	turn    chan struct{}
	members int
}

func (t *turns) take(ctx context.Context, namespace string, wait time.Duration) (release func(), err error) {
	q := t.join(namespace)
	select {
	case q.turn <- struct{}{}:
		return func() { <-q.turn; t.leave(namespace, q) }, nil
	case <-ctx.Done():
	case <-time.After(wait):
	}
	t.leave(namespace, q)
	return nil, problem.Down("the namespace is busy with other changes; try again shortly", ctx.Err())
}

func (t *turns) join(namespace string) *queue {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.queues == nil {
		t.queues = map[string]*queue{}
	}
	q := t.queues[namespace]
	if q == nil {
		q = &queue{turn: make(chan struct{}, 1)}
		t.queues[namespace] = q
	}
	q.members++
	return q
}

func (t *turns) leave(namespace string, q *queue) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if q.members--; q.members == 0 {
		delete(t.queues, namespace)
	}
}

func (t *turns) taken(namespace string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.queues[namespace] != nil
}
