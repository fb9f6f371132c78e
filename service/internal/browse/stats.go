package browse

import (
	"context"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// Stats describes a namespace. The counts of a large one may be kept ones, but none from before a forgetting.
func (b *Memories) Stats(ctx context.Context, namespace string) (api.Stats, error) {
	return b.stats(ctx, namespace, false)
}

// FreshStats counts anew, whatever the size.
func (b *Memories) FreshStats(ctx context.Context, namespace string) (api.Stats, error) {
	return b.stats(ctx, namespace, true)
}

func (b *Memories) stats(ctx context.Context, namespace string, fresh bool) (stats api.Stats, err error) {
	r, receipt, err := b.store.ReadAfterForgetting(ctx, namespace)
	if err != nil {
		return stats, err
	}
	key, now := countKey{b.store.ID(), namespace, receipt}, b.store.Now()
	count := func(ctx context.Context) (api.Stats, error) { return b.count(ctx, r, now) }

	large := !fresh && b.counts.has(key)
	if !fresh && !large {
		serials, err := r.Serials(ctx, 0, b.counts.from)
		if err != nil {
			return stats, err
		}
		large = len(serials) == b.counts.from
	}
	if large {
		stats, err = b.counts.get(ctx, key, now, count)
	} else {
		stats, err = count(ctx)
	}
	if err != nil {
		return stats, err
	}
	stats.PendingIndex, err = r.PendingCount(ctx)
	return stats, err
}

func (b *Memories) count(ctx context.Context, r graphrepo.Reader, now time.Time) (stats api.Stats, err error) {
	byType, byRel, err := r.Census(ctx)
	if err != nil {
		return stats, err
	}
	stats.Graph = view.Census(byType, byRel)
	stats.Memories, err = b.countMemories(ctx, r, now)
	return stats, err
}

// countMemories holds only the memories that have a parent or a child.
func (b *Memories) countMemories(ctx context.Context, r graphrepo.Reader, now time.Time) (api.MemoryStats, error) {
	stats := api.MemoryStats{BySourceType: map[string]int{}, ByTier: map[string]int{}}
	derived, err := r.Derived(ctx)
	if err != nil {
		return stats, err
	}
	isRelated := map[int64]bool{}
	for _, n := range derived {
		isRelated[n.Serial] = true
		for _, parent := range n.Parents {
			isRelated[parent] = true
		}
	}
	var related []memory.Node
	err = r.EachBelief(ctx, func(m graphrepo.Believed) {
		a := b.policy.Assess(m.Belief, now)
		stats.Total++
		stats.BySourceType[string(a.Leading.SourceType)]++
		stats.ByTier[string(memory.TierOf(a.Confidence))]++
		if isRelated[m.Serial] {
			related = append(related, memory.Node{Ref: m.Ref})
		}
	})
	family := memory.NewFamily(related, derived)
	for _, m := range related {
		if depth := family.Depth(m.Serial); depth > 0 {
			stats.Derived++
			stats.MaxDepth = max(stats.MaxDepth, depth)
		}
	}
	stats.Roots = stats.Total - stats.Derived
	return stats, err
}
