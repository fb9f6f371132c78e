// Package browse answers the reads that name what they want: memories with their
// history and lineage, sources, conflicts, receipts and the entity graph. It only
// reads the record, and nothing here counts as an access.
package browse

import (
	"cmp"
	"context"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// Memories reads memories, sources and receipts.
type Memories struct {
	store  *record.Store
	policy memory.Policy
}

// NewMemories returns a reader that computes confidence by a policy.
func NewMemories(store *record.Store, policy memory.Policy) *Memories {
	return &Memories{store: store, policy: policy}
}

// Memory reads one memory.
func (b *Memories) Memory(ctx context.Context, namespace, id string) (api.Memory, error) {
	r, err := b.store.Read(ctx, namespace)
	if err != nil {
		return api.Memory{}, err
	}
	m, err := record.FindMemory(ctx, r, id)
	if err != nil {
		return api.Memory{}, err
	}
	return view.Memory(&view.Budget{}, b.policy, m, b.store.Now()), nil
}

// Memories lists memories, oldest first.
func (b *Memories) Memories(ctx context.Context, namespace string, f api.MemoryFilter, paging api.Paging) (page api.Page[api.Memory], err error) {
	p, after, err := view.NewNumberPager("memories", paging)
	if err != nil {
		return page, err
	}
	if err := cmp.Or(text.CheckUnlessEmpty("source_id", f.SourceID, text.CheckID), text.CheckUnlessEmpty("tag", f.Tag, text.CheckName)); err != nil {
		return page, err
	}
	r, err := b.store.Read(ctx, namespace)
	if err != nil {
		return page, err
	}

	// The store filters on what it holds. Source type and tier are computed, so they are filtered here.
	filter := graphrepo.ListFilter{Source: f.SourceID, TagKey: text.Canonical(f.Tag), Status: memory.Status(f.Status), After: after, Limit: p.Fetch()}
	var found []memory.Memory
	now := b.store.Now()
	for len(found) < p.Fetch() {
		batch, err := r.List(ctx, filter)
		if err != nil {
			return page, err
		}
		if len(batch) == 0 {
			break
		}
		filter.After, filter.Limit = batch[len(batch)-1].Serial, text.MaxItems
		found = append(found, slices.DeleteFunc(batch, func(m memory.Memory) bool {
			a := b.policy.Assess(m.Belief, now)
			return f.SourceType != "" && f.SourceType != string(a.Leading.SourceType) || f.Tier != "" && f.Tier != string(memory.TierOf(a.Confidence))
		})...)
	}
	var budget view.Budget
	return view.PageOf(p, found, func(m memory.Memory) string { return view.NumberKey(m.Serial) },
		func(m memory.Memory) api.Memory { return view.Memory(&budget, b.policy, &m, now) }), nil
}
