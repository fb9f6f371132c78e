package browse

import (
	"context"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/panics"
)

const (
	// A kept count is made again when it is asked for and older than recountAfter,
	// and than restPerCount times what it took. After countLife it is dropped.
	recountAfter = 10 * time.Second
	restPerCount = 10
	countLife    = time.Hour
	countTimeout = 30 * time.Minute
)

// countKey changes with every forgetting, on whichever replica, since that writes a receipt.
type countKey struct {
	record, namespace string
	lastReceipt       int64
}

type keptCount struct {
	key       countKey
	stats     api.Stats
	recountAt time.Time
}

// keptCounts caches the stats of large namespaces.
type keptCounts struct {
	// from is the number of memories that makes a namespace large.
	from int
	// byNamespace holds a *keptCount.
	byNamespace sync.Map
	counting    singleflight.Group
}

func (k *keptCounts) load(key countKey) *keptCount {
	if kept, ok := k.byNamespace.Load(key.namespace); ok && kept.(*keptCount).key == key {
		return kept.(*keptCount)
	}
	return nil
}

func (k *keptCounts) has(key countKey) bool { return k.load(key) != nil }

// get waits for a count only if none is kept. The count goes on if the caller hangs up, so that a retry finds it.
func (k *keptCounts) get(ctx context.Context, key countKey, now time.Time, count func(context.Context) (api.Stats, error)) (api.Stats, error) {
	kept := k.load(key)
	if kept != nil && now.Before(kept.recountAt) {
		return kept.stats, nil
	}
	counted := k.counting.DoChan(fmt.Sprint(key), func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), countTimeout)
		defer cancel()
		began, made := time.Now(), &keptCount{key: key}
		err := panics.Catch(func() (err error) {
			made.stats, err = count(ctx)
			return err
		})
		if err == nil {
			made.stats.CountedAt, made.recountAt = new(now.UTC()), now.Add(max(recountAfter, restPerCount*time.Since(began)))
			k.byNamespace.Store(key.namespace, made)
			time.AfterFunc(countLife, func() { k.byNamespace.CompareAndDelete(key.namespace, made) })
		}
		return made.stats, err
	})
	if kept != nil {
		return kept.stats, nil
	}
	select {
	case result := <-counted:
		return result.Val.(api.Stats), result.Err
	case <-ctx.Done():
		return api.Stats{}, ctx.Err()
	}
}
