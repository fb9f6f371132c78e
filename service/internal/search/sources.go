package search

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
)

// hasWantedSource applies the filter by source to a memory that lookUpSources has seen.
func (s *search) hasWantedSource(m *memory.Memory) bool {
	return s.stated[m.Serial] || s.listsSource(m)
}

// listsSource applies it to the sources that a memory lists.
func (f *filter) listsSource(m *memory.Memory) bool {
	return len(f.sources) == 0 || slices.ContainsFunc(m.Sources, func(id string) bool { return f.sources[id] })
}

// lookUpSources asks the record about the memories that have more sources than they list.
func (s *search) lookUpSources(ctx context.Context, memories []memory.Memory) error {
	var unsure []int64
	for i, m := range memories {
		if m.MoreSources > 0 && !s.hasWantedSource(&memories[i]) {
			unsure = append(unsure, m.Serial)
		}
	}
	if len(unsure) == 0 {
		return nil
	}
	stated, err := s.reader.StatedBy(ctx, unsure, lists.SortedKeys(s.sources))
	for _, serial := range stated {
		s.stated[serial] = true
	}
	return err
}
