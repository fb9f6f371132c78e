package service

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
)

// Inspect reads the record. Nothing here counts as an access.
type Inspect struct {
	ledger *ledger
	view   presenter
}

// Memory reads one memory.
func (i *Inspect) Memory(ctx context.Context, namespace, id string) (api.Memory, error) {
	r, err := i.ledger.read(ctx, namespace)
	if err != nil {
		return api.Memory{}, err
	}
	m, err := findMemory(ctx, r, id)
	if err != nil {
		return api.Memory{}, err
	}
	return i.view.memory(m, i.view.now()), nil
}

// Memories lists memories, oldest first.
func (i *Inspect) Memories(ctx context.Context, namespace string, f api.MemoryFilter, paging api.Paging) (page api.Page[api.Memory], err error) {
	p, after, err := newNumberPager("memories", paging)
	if err != nil {
		return page, err
	}
	if err := cmp.Or(checkFilter("source_id", f.SourceID, text.CheckID), checkFilter("tag", f.Tag, text.CheckName)); err != nil {
		return page, err
	}
	r, err := i.ledger.read(ctx, namespace)
	if err != nil {
		return page, err
	}

	// The store filters on what it holds. Source type and tier are computed, so they are filtered here.
	filter := graphrepo.ListFilter{Source: f.SourceID, TagKey: text.Canonical(f.Tag), Status: memory.Status(f.Status), After: after, Limit: p.fetch()}
	var found []memory.Memory
	now := i.view.now()
	for len(found) < p.fetch() {
		batch, err := r.List(ctx, filter)
		if err != nil {
			return page, err
		}
		if len(batch) == 0 {
			break
		}
		filter.After, filter.Limit = batch[len(batch)-1].Serial, text.MaxItems
		found = append(found, slices.DeleteFunc(batch, func(m memory.Memory) bool {
			a := i.view.policy.Assess(m.Belief, now)
			return f.SourceType != "" && f.SourceType != string(a.Leading.SourceType) || f.Tier != "" && f.Tier != string(memory.TierOf(a.Confidence))
		})...)
	}
	return pageOf(p, found, func(m memory.Memory) string { return numberKey(m.Serial) },
		func(m memory.Memory) api.Memory { return i.view.memory(&m, now) }), nil
}

// checkFilter checks a filter unless it is empty.
func checkFilter(field, value string, check func(field, value string) error) error {
	if value == "" {
		return nil
	}
	return check(field, value)
}

// History lists a memory's versions, oldest first.
func (i *Inspect) History(ctx context.Context, namespace, id string, paging api.Paging) (page api.Page[api.Event], err error) {
	p, after, err := newNumberPager("history", paging)
	if err != nil {
		return page, err
	}
	r, err := i.ledger.read(ctx, namespace)
	if err != nil {
		return page, err
	}
	record, err := findRecord(ctx, r, id)
	if err != nil {
		return page, err
	}
	entries := slices.DeleteFunc(record.History(), func(e memory.HistoryEntry) bool { return int64(e.Version) <= after })
	return pageOf(p, entries, func(e memory.HistoryEntry) string { return numberKey(int64(e.Version)) }, func(e memory.HistoryEntry) api.Event {
		return api.Event{Version: e.Version, Event: string(e.Kind), At: e.At, SourceID: e.Source, Text: e.Text}
	}), nil
}

// Lineage returns a memory's ancestors and descendants, each oldest first.
func (i *Inspect) Lineage(ctx context.Context, namespace, id string) (lineage api.Lineage, err error) {
	r, err := i.ledger.read(ctx, namespace)
	if err != nil {
		return lineage, err
	}
	m, err := findMemory(ctx, r, id)
	if err != nil {
		return lineage, err
	}
	ancestors, err := r.Ancestors(ctx, m.Serial)
	if err != nil {
		return lineage, err
	}
	descendants, err := r.Descendants(ctx, m.Serial)
	if err != nil {
		return lineage, err
	}

	family := memory.NewFamily(ancestors, descendants)
	above, below := relatives(ancestors, m.Serial), relatives(descendants, m.Serial)
	lineage = api.Lineage{Ancestors: mapped(above, refID), Descendants: mapped(below, refID), Depth: family.Depth(m.Serial), Edges: []api.LineageEdge{}}
	for _, child := range slices.Concat(above, []memory.Ref{refOf(m)}, below) {
		for _, parent := range family.Parents(child.Serial) {
			lineage.Edges = append(lineage.Edges, api.LineageEdge{Child: child.ID, Parent: parent.ID})
		}
	}
	return lineage, nil
}

func relatives(nodes []memory.Node, self int64) []memory.Ref {
	return living(slices.DeleteFunc(mapped(nodes, nodeRef), func(r memory.Ref) bool { return r.Serial == self }))
}

func nodeRef(n memory.Node) memory.Ref { return n.Ref }

// living returns the references that are not trails, oldest first.
func living(refs []memory.Ref) []memory.Ref {
	refs = slices.DeleteFunc(slices.Clone(refs), func(r memory.Ref) bool { return r.ID == "" })
	slices.SortFunc(refs, func(a, b memory.Ref) int { return cmp.Compare(a.Serial, b.Serial) })
	return refs
}

// Sources lists sources in the order of their ids.
func (i *Inspect) Sources(ctx context.Context, namespace string, paging api.Paging) (page api.Page[api.Source], err error) {
	p, err := newPager("sources", paging)
	if err != nil {
		return page, err
	}
	r, err := i.ledger.read(ctx, namespace)
	if err != nil {
		return page, err
	}
	sources, err := r.Sources(ctx, p.after, p.fetch())
	return pageOf(p, sources, func(s graphrepo.Source) string { return s.ID }, func(s graphrepo.Source) api.Source { return api.Source(s) }), err
}

// Source reads one source.
func (i *Inspect) Source(ctx context.Context, namespace, id string) (api.Source, error) {
	r, err := i.ledger.read(ctx, namespace)
	if err != nil {
		return api.Source{}, err
	}
	return findSource(ctx, r, id)
}

func findSource(ctx context.Context, r graphrepo.SourceReader, id string) (api.Source, error) {
	if err := text.CheckID("id", id); err != nil {
		return api.Source{}, err
	}
	source, err := r.Source(ctx, id)
	if source == nil {
		return api.Source{}, cmp.Or(err, errNoSuch("source", id))
	}
	return api.Source(*source), nil
}

// Namespaces lists those that hold anything and that the caller may see.
func (i *Inspect) Namespaces(ctx context.Context, visible func(namespace string) bool, paging api.Paging) (page api.Page[api.Namespace], err error) {
	p, err := newPager("namespaces", paging)
	if err = cmp.Or(err, i.ledger.admit(ctx)); err != nil {
		return page, err
	}
	var names []string
	for after, limit := p.after, p.fetch(); len(names) < p.fetch(); limit = text.MaxItems {
		batch, err := i.ledger.store.Namespaces(ctx, after, limit)
		if err != nil {
			return page, err
		}
		if len(batch) == 0 {
			break
		}
		after = batch[len(batch)-1]
		names = append(names, slices.DeleteFunc(batch, func(name string) bool { return !visible(name) })...)
	}
	return pageOf(p, names, itself, func(name string) api.Namespace { return api.Namespace{ID: name} }), err
}

// Stats describes a namespace.
func (i *Inspect) Stats(ctx context.Context, namespace string) (stats api.Stats, err error) {
	r, err := i.ledger.read(ctx, namespace)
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
	if stats.Graph.ByType, stats.Graph.ByRel, err = r.Census(ctx); err != nil {
		return stats, err
	}
	stats.Graph.Nodes, stats.Graph.Edges = total(stats.Graph.ByType), total(stats.Graph.ByRel)
	stats.Memories = i.countMemories(all, derived)
	stats.PendingIndex, err = r.PendingCount(ctx)
	return stats, err
}

func (i *Inspect) countMemories(all []graphrepo.Believed, derived []memory.Node) api.MemoryStats {
	stats := api.MemoryStats{Total: len(all), BySourceType: map[string]int{}, ByTier: map[string]int{}}
	family := memory.NewFamily(mapped(all, func(b graphrepo.Believed) memory.Node { return memory.Node{Ref: b.Ref} }), derived)
	now := i.view.now()
	for _, m := range all {
		a := i.view.policy.Assess(m.Belief, now)
		stats.BySourceType[string(a.Leading.SourceType)]++
		stats.ByTier[string(memory.TierOf(a.Confidence))]++
		depth := family.Depth(m.Serial)
		if stats.MaxDepth = max(stats.MaxDepth, depth); depth == 0 {
			stats.Roots++
		}
	}
	stats.Derived = stats.Total - stats.Roots
	return stats
}

func total(counts map[string]int) (sum int) {
	for _, n := range counts {
		sum += n
	}
	return sum
}
