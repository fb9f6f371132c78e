// Package locks has a lock for each name, which takes memory only while it is held or awaited.
package locks

import (
	"context"
	"sync"
)

// ByName serves each name's callers in order. The zero value is ready for use.
type ByName struct {
	mu     sync.Mutex
	queues map[string]*queue
}

type queue struct {
	turn    chan struct{}
	members int
}

// Lock waits for a name's lock until ctx ends.
func (l *ByName) Lock(ctx context.Context, name string) (unlock func(), err error) {
	q := l.join(name)
	select {
	case q.turn <- struct{}{}:
		return func() { <-q.turn; l.leave(name, q) }, nil
	case <-ctx.Done():
		l.leave(name, q)
		return nil, ctx.Err()
	}
}

// Held reports whether anyone holds or awaits a name's lock.
func (l *ByName) Held(name string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.queues[name] != nil
}

func (l *ByName) join(name string) *queue {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.queues == nil {
		l.queues = map[string]*queue{}
	}
	q := l.queues[name]
	if q == nil {
		q = &queue{turn: make(chan struct{}, 1)}
		l.queues[name] = q
	}
	q.members++
	return q
}

func (l *ByName) leave(name string, q *queue) {
	l.mu.Lock()
	defer l.mu.Unlock()
	q.members--
	if q.members == 0 {
		delete(l.queues, name)
	}
}
