package record

import (
	"context"
	"time"

	"github.com/stemma-memory/stemma/internal/locks"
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
type namespaceLocks struct{ locks.ByName }

func (l *namespaceLocks) lock(ctx context.Context, namespace string, wait time.Duration) (unlock func(), err error) {
	bounded, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	unlock, err = l.Lock(bounded, namespace)
	if err != nil {
		return nil, problem.Down("the namespace is busy with other changes; try again shortly", ctx.Err())
	}
	return unlock, nil
}
