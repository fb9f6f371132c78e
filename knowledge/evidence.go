package knowledge

import (
	"cmp"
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
