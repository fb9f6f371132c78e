package index

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/vectorrepo"
)

const (
	raritySample = 4096
	// rarityLife bounds how long other replicas' writes go unnoticed.
	rarityLife = time.Minute
	// maxRarityTerms bounds the cache at some 20 MB.
	maxRarityTerms = 1 << 20
	// entryTerms is an entry's own weight, counted in terms.
	entryTerms = 32
)

// rarityCache knows how rare each word is within a namespace. Counting over the
// whole index would let one tenant's memories change another's scores.
type rarityCache struct {
	vectors vectorrepo.Index
	flights singleflight.Group

	mu      sync.Mutex
	entries map[string]*rarityEntry
	terms   int
}

type rarityEntry struct {
	rarity  *keywords.Rarity
	at      time.Time
	changes int
}

func newRarityCache(vectors vectorrepo.Index) *rarityCache {
	return &rarityCache{vectors: vectors, entries: map[string]*rarityEntry{}}
}

func (r *rarityCache) changed(namespace string, n int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if e := r.entries[namespace]; e != nil {
		e.changes += n
	}
}

// of waits for a count only if there is none, or if the namespace is small
// enough to be counted whole and a tenth of it has changed. That costs each
// write a constant. A count that is merely old is renewed behind the search.
func (r *rarityCache) of(ctx context.Context, namespace string) (*keywords.Rarity, error) {
	var e rarityEntry
	r.mu.Lock()
	if cached := r.entries[namespace]; cached != nil {
		e = *cached
	}
	r.mu.Unlock()

	usable := e.rarity != nil && (e.rarity.Memories() == raritySample || e.changes*10 <= e.rarity.Memories())
	if usable && time.Since(e.at) < rarityLife {
		return e.rarity, nil
	}
	flight := r.flights.DoChan(namespace, func() (any, error) { return r.count(context.WithoutCancel(ctx), namespace) })
	if usable {
		return e.rarity, nil
	}
	select {
	case result := <-flight:
		return result.Val.(*keywords.Rarity), result.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (r *rarityCache) count(ctx context.Context, namespace string) (*keywords.Rarity, error) {
	var rarity *keywords.Rarity
	err := call(ctx, func(ctx context.Context) error {
		sample, err := r.vectors.SampleTerms(ctx, namespace, raritySample)
		rarity = keywords.NewRarity(sample)
		return err
	})
	if err != nil {
		return nil, err
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	r.evict(namespace)
	for other := range r.entries {
		if r.terms <= maxRarityTerms {
			break
		}
		r.evict(other)
	}
	r.entries[namespace] = &rarityEntry{rarity: rarity, at: time.Now()}
	r.terms += rarity.Terms() + entryTerms
	return rarity, nil
}

func (r *rarityCache) evict(namespace string) {
	if e := r.entries[namespace]; e != nil {
		r.terms -= e.rarity.Terms() + entryTerms
		delete(r.entries, namespace)
	}
}
