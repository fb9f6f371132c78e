// Package browse answers the reads that name what they want: memories with their
// history and lineage, sources, conflicts, receipts and the entity graph. It only
// reads the record, and nothing here counts as an access.
package browse

import (
	"cmp"
	"context"
	"slices"
	"time"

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
	zone   *time.Location
}

// NewMemories returns a reader that computes confidence by a policy, and reads bare dates in a zone.
func NewMemories(store *record.Store, policy memory.Policy, zone *time.Location) *Memories {
	return &Memories{store: store, policy: policy, zone: zone}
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
	viewpoint, err := view.ParseViewpoint(f.Viewpoint, b.store.Now(), b.zone)
	err = cmp.Or(err, text.CheckUnlessEmpty("source_id", f.SourceID, text.CheckID),
		text.CheckUnlessEmpty("tag", f.Tag, text.CheckName), text.CheckUnlessEmpty("claim_key", f.ClaimKey, text.CheckName))
	if err != nil {
		return page, err
	}
	r, err := b.store.Read(ctx, namespace)
	if err != nil {
		return page, err
	}

	// Without as_of the list has every status. With it, naming a status asks for more than what was valid.
	viewpoint.Outdated = viewpoint.Outdated || viewpoint.AsOf == nil || f.Status != "" && f.Status != string(memory.Current)

	// The store filters on what it holds, and the rest is filtered here.
	filter := graphrepo.ListFilter{Source: f.SourceID, TagKey: text.Canonical(f.Tag), After: after, Limit: p.Fetch()}
	if viewpoint.AsOf == nil {
		filter.Status = memory.Status(f.Status)
	}
	if f.SourceID == "" {
		filter.Topic = text.Canonical(f.ClaimKey)
	}
	var found []memory.Memory
	for len(found) < p.Fetch() {
		batch, err := r.List(ctx, filter)
		if err != nil {
			return page, err
		}
		if len(batch) == 0 {
			break
		}
		filter.After, filter.Limit = batch[len(batch)-1].Serial, text.MaxItems
		found = append(found, slices.DeleteFunc(batch, func(m memory.Memory) bool { return !b.passes(&m, f, viewpoint) })...)
	}
	var budget view.Budget
	return view.PageOf(p, found, func(m memory.Memory) string { return view.NumberKey(m.Serial) },
		func(m memory.Memory) api.Memory { return view.MemoryFrom(&budget, b.policy, &m, viewpoint) }), nil
}

func (b *Memories) passes(m *memory.Memory, f api.MemoryFilter, viewpoint memory.Viewpoint) bool {
	a := b.policy.Assess(m.Belief, viewpoint.Now)
	wants := func(wanted, value string) bool { return wanted == "" || wanted == value }
	return wants(f.SourceType, string(a.Leading.SourceType)) && wants(f.Tier, string(memory.TierOf(a.Confidence))) &&
		wants(text.Canonical(f.ClaimKey), m.Claim.Topic()) && wants(f.Status, string(m.StatusFrom(viewpoint))) && viewpoint.Shows(m.Validity())
}
