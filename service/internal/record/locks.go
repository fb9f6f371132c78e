package record

import (
	"context"
	"sync"
	"time"

	"github.com/stemma-memory/stemma/internal/problem"
)

const (
	// LockWait bounds a request's wait for a namespace's lock.
	LockWait = 30 * time.Second
	// BriefLockWait bounds that of background work, which has other namespaces to see to.
	BriefLockWait = time.Second
)

// namespaceLocks queues each namespace's writers in the process. Waiting on the store's
// lock instead would hold a connection, and a hot namespace could take them all.
type namespaceLocks struct {
	mu     sync.Mutex
	queues map[string]*queue
}

type queue struct {
	turn    chan struct{}
	members int
}

func (l *namespaceLocks) lock(ctx context.Context, namespace string, wait time.Duration) (unlock func(), err error) {
	q := l.join(namespace)
	select {
	case q.turn <- struct{}{}:
		return func() { <-q.turn; l.leave(namespace, q) }, nil
	case <-ctx.Done():
	case <-time.After(wait):
	}
	l.leave(namespace, q)
	return nil, problem.Down("the namespace is busy with other changes; try again shortly", ctx.Err())
}

func (l *namespaceLocks) join(namespace string) *queue {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.queues == nil {
		l.queues = map[string]*queue{}
	}
	q := l.queues[namespace]
	if q == nil {
		q = &queue{turn: make(chan struct{}, 1)}
		l.queues[namespace] = q
	}
	q.members++
	return q
}

func (l *namespaceLocks) leave(namespace string, q *queue) {
	l.mu.Lock()
	defer l.mu.Unlock()
	q.members--
	if q.members == 0 {
		delete(l.queues, namespace)
	}
}

func (l *namespaceLocks) held(namespace string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.queues[namespace] != nil
}
