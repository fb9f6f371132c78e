// Package browse answers the reads that name what they want: memories with their
// history and lineage, sources, conflicts, receipts and the entity graph. It only
// reads the record, and nothing here counts as an access.
package browse

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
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
	counts *keptCounts
}

// NewMemories returns a reader that computes confidence by a policy, and reads bare dates in a zone.
// It keeps the counts of namespaces that have keepCountsFrom memories or more.
func NewMemories(store *record.Store, policy memory.Policy, zone *time.Location, keepCountsFrom int) *Memories {
	return &Memories{store: store, policy: policy, zone: zone, counts: &keptCounts{from: keepCountsFrom}}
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
	replies, err := view.ReadMemories(ctx, r, b.policy, []*memory.Memory{m}, memory.Viewpoint{Now: b.store.Now()})
	return replies[0], err
}

// Memories lists memories, oldest first.
func (b *Memories) Memories(ctx context.Context, namespace string, f api.MemoryFilter, paging api.Paging) (page api.Page[api.Memory], err error) {
	list := "memories"
	if f.NewestFirst {
		list += "-newest-first"
	}
	p, after, err := view.NewNumberPager(list, paging)
	if err != nil {
		return page, err
	}
	if f.NewestFirst && after == 0 {
		after = math.MaxInt64
	}
	metadata, filterErr := parseFilter(f.Filter)
	viewpoint, err := view.ParseViewpoint(f.Viewpoint, b.store.Now(), b.zone)
	err = cmp.Or(err, filterErr, text.CheckUnlessEmpty("source_id", f.SourceID, text.CheckID),
		text.CheckUnlessEmpty("tag", f.Tag, text.CheckName), text.CheckUnlessEmpty("claim_key", f.ClaimKey, text.CheckName),
		text.CheckEach("kinds", kindsOf(f), memory.CheckKind))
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
	filter := graphrepo.ListFilter{Source: f.SourceID, TagKey: text.Canonical(f.Tag), After: after, Limit: p.Fetch(), NewestFirst: f.NewestFirst}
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
		found = append(found, slices.DeleteFunc(batch, func(m memory.Memory) bool { return !metadata.Matches(m.Metadata) || !b.passes(&m, f, viewpoint) })...)
	}
	return b.pageOf(ctx, r, p, lists.Pointers(found), func(m *memory.Memory) int64 { return m.Serial }, viewpoint)
}

// pageOf returns the page for memories that were fetched in the order of a key.
func (b *Memories) pageOf(ctx context.Context, r graphrepo.Reader, p view.Pager, found []*memory.Memory, key func(*memory.Memory) int64, viewpoint memory.Viewpoint) (api.Page[api.Memory], error) {
	shown := view.PageOf(p, found, func(m *memory.Memory) string { return view.NumberKey(key(m)) }, lists.Itself)
	replies, err := view.ReadMemories(ctx, r, b.policy, shown.Items, viewpoint)
	return api.Page[api.Memory]{Items: replies, NextCursor: shown.NextCursor}, err
}

func kindsOf(f api.MemoryFilter) []string {
	return strings.FieldsFunc(f.Kinds, func(r rune) bool { return r == ',' || r == ' ' })
}

func (b *Memories) passes(m *memory.Memory, f api.MemoryFilter, viewpoint memory.Viewpoint) bool {
	a := b.policy.Assess(m.Belief, viewpoint.Now)
	wants := func(wanted, value string) bool { return wanted == "" || wanted == value }
	if kinds := kindsOf(f); len(kinds) > 0 && !slices.Contains(kinds, string(m.Kind())) {
		return false
	}
	return wants(f.SourceType, string(a.Leading.SourceType)) && wants(f.Tier, string(memory.TierOf(a.Confidence))) &&
		wants(text.Canonical(f.ClaimKey), m.Claim.Topic()) && wants(f.Status, string(m.StatusFrom(viewpoint))) && viewpoint.Shows(m.Validity())
}
