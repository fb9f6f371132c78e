package search

import (
	"cmp"
	"context"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
)

// check holds candidates against the record, so that a lagging index can't show what was forgotten.
func (s *search) check(ctx context.Context, candidates []*candidate) error {
	var serials []int64
	for _, c := range candidates {
		if !c.checked {
			c.checked, serials = true, append(serials, c.Serial)
		}
	}
	if len(serials) == 0 {
		return nil
	}
	memories, err := s.reader.Memories(ctx, serials)
	if err != nil {
		return err
	}
	return s.accept(ctx, memories)
}

// accept makes candidates of the memories that pass the filters and still have the text that they were found by.
func (s *search) accept(ctx context.Context, memories []memory.Memory) error {
	if err := s.lookUpSources(ctx, memories); err != nil {
		return err
	}
	for i := range memories {
		m := &memories[i]
		c := s.candidate(m.Serial)
		if c.memory != nil {
			continue
		}
		c.checked = true
		a := s.policy.Assess(m.Belief, s.now)
		if cmp.Or(c.TextID, m.TextID) != m.TextID || !s.passes(m, a, s.policy) || !s.hasWantedSource(m) {
			continue
		}
		c.memory, c.ceiling = m, a.Confidence
		c.Text, c.Tags, c.Observed = m.SearchText(), m.Tags, a.Leading.ObservedAt
		if len(m.Sources) > 0 {
			c.Source = m.Sources[0]
		}
	}
	return nil
}

// Rehearse reads from the record as a search does that has these candidates.
func Rehearse(ctx context.Context, r graphrepo.Reader, serials []int64) error {
	if _, err := r.Memories(ctx, serials); err != nil {
		return err
	}
	_, err := r.Adjacent(ctx, lists.First(serials, anchors), neighbourWindow)
	return err
}
