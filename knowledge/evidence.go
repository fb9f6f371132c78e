package knowledge

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
)

// Evidence is what a subject's assertions add up to.
type Evidence struct {
	Sources, Memories []string
	Meta              memory.Metadata
	Aliases           []string
	Weight            float64
	UpdatedAt         time.Time
}

// Merge joins testimonies, later over earlier.
func Merge(testimonies []Testimony) Evidence {
	e := Evidence{Sources: []string{}, Memories: []string{}}
	var metas []memory.Metadata
	for _, t := range slices.SortedFunc(slices.Values(testimonies), func(a, b Testimony) int { return cmp.Compare(a.Seq, b.Seq) }) {
		if t.Source != "" {
			e.Sources = append(e.Sources, t.Source)
		}
		if t.MemoryID != "" {
			e.Memories = append(e.Memories, t.MemoryID)
		}
		if t.At.After(e.UpdatedAt) {
			e.UpdatedAt = t.At
		}
		metas, e.Aliases, e.Weight = append(metas, t.Meta), append(e.Aliases, t.Aliases...), t.Weight
	}
	slices.Sort(e.Sources)
	slices.Sort(e.Memories)
	e.Sources, e.Memories = slices.Compact(e.Sources), slices.Compact(e.Memories)
	e.Meta, e.Aliases = memory.MergeMetadata(metas), text.Distinct(e.Aliases)
	return e
}

// MergeLatest is Merge with at most limit sources, memories, aliases and keys of
// meta: of each, those that were said last. It reports whether it left any out.
func MergeLatest(testimonies []Testimony, limit int) (e Evidence, cut bool) {
	e = Merge(testimonies)
	entries := e.Meta.Entries()
	if max(len(e.Sources), len(e.Memories), len(e.Aliases), len(entries)) <= limit {
		return e, false
	}

	newestFirst := slices.SortedFunc(slices.Values(testimonies), func(a, b Testimony) int { return cmp.Compare(b.Seq, a.Seq) })
	e.Sources = keepLatest(e.Sources, limit, newestFirst, func(t Testimony) []string { return []string{t.Source} })
	e.Memories = keepLatest(e.Memories, limit, newestFirst, func(t Testimony) []string { return []string{t.MemoryID} })
	e.Aliases = keepLatest(e.Aliases, limit, newestFirst, func(t Testimony) []string { return t.Aliases })
	keys := keepLatest(slices.Collect(maps.Keys(entries)), limit, newestFirst, func(t Testimony) []string {
		return slices.Sorted(maps.Keys(t.Meta.Entries()))
	})
	e.Meta = e.Meta.Only(keys)
	return e, true
}

// keepLatest keeps the order of the items.
func keepLatest(items []string, limit int, newestFirst []Testimony, itemsOf func(Testimony) []string) []string {
	if len(items) <= limit {
		return items
	}
	older := make(map[string]bool, len(items))
	for _, item := range items {
		older[item] = true
	}
	for _, t := range newestFirst {
		for _, item := range itemsOf(t) {
			if len(items)-len(older) < limit {
				delete(older, item)
			}
		}
	}
	return slices.DeleteFunc(items, func(item string) bool { return older[item] })
}
