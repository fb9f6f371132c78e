package browse

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// Namespaces lists those that hold anything and that the caller may see.
func (b *Memories) Namespaces(ctx context.Context, visible func(namespace string) bool, paging api.Paging) (page api.Page[api.Namespace], err error) {
	p, err := view.NewPager("namespaces", paging)
	if err = cmp.Or(err, b.store.Admit(ctx)); err != nil {
		return page, err
	}
	var names []string
	for after, limit := p.After, p.Fetch(); len(names) < p.Fetch(); limit = text.MaxItems {
		batch, err := b.store.Namespaces(ctx, after, limit)
		if err != nil {
			return page, err
		}
		if len(batch) == 0 {
			break
		}
		after = batch[len(batch)-1]
		names = append(names, slices.DeleteFunc(batch, func(name string) bool { return !visible(name) })...)
	}
	return view.PageOf(p, names, lists.Itself, func(name string) api.Namespace { return api.Namespace{ID: name} }), err
}

// Stats describes a namespace.
func (b *Memories) Stats(ctx context.Context, namespace string) (stats api.Stats, err error) {
	r, err := b.store.Read(ctx, namespace)
	if err != nil {
		return stats, err
	}
	all, err := r.Beliefs(ctx, time.Time{})
	if err != nil {
		return stats, err
	}
	derived, err := r.Derived(ctx)
	if err != nil {
		return stats, err
	}
	byType, byRel, err := r.Census(ctx)
	if err != nil {
		return stats, err
	}
	stats.Graph = view.Census(byType, byRel)
	stats.Memories = b.countMemories(all, derived)
	stats.PendingIndex, err = r.PendingCount(ctx)
	return stats, err
}

func (b *Memories) countMemories(all []graphrepo.Believed, derived []memory.Node) api.MemoryStats {
	stats := api.MemoryStats{Total: len(all), BySourceType: map[string]int{}, ByTier: map[string]int{}}
	family := memory.NewFamily(lists.Map(all, func(m graphrepo.Believed) memory.Node { return memory.Node{Ref: m.Ref} }), derived)
	now := b.store.Now()
	for _, m := range all {
		a := b.policy.Assess(m.Belief, now)
		stats.BySourceType[string(a.Leading.SourceType)]++
		stats.ByTier[string(memory.TierOf(a.Confidence))]++
		depth := family.Depth(m.Serial)
		stats.MaxDepth = max(stats.MaxDepth, depth)
		if depth == 0 {
			stats.Roots++
		}
	}
	stats.Derived = stats.Total - stats.Roots
	return stats
}
