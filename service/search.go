package service

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/vectorrepo"
)

const (
	// minPool is the least number of points asked of each measure.
	minPool = 40
	// surerBy is how much more confident than the last hit a memory must be for a second look to seek it.
	surerBy = 0.01
)

// candidate is a point that the index offered, or with no TextID, a memory that only the graph did.
type candidate struct {
	vectorrepo.Summary
	relevance float64
	// score is an upper bound until the candidate has been checked against the record.
	score      float64
	confidence float64
	checked    bool
	// memory is nil unless the check passed.
	memory *memory.Memory
}

// search is one run of a question. The index proposes, and the record has the last word.
type search struct {
	question
	record graphrepo.Reader
	index  vectorrepo.Index
	policy memory.Policy
	now    time.Time
	query  vectorrepo.Query
	fusion fusion
	leads  map[int64]lead

	candidates map[int64]*candidate
}

func (s *search) run(ctx context.Context) ([]*candidate, error) {
	if err := s.followLeads(ctx); err != nil {
		return nil, err
	}
	s.query.Limit = max(minPool, 2*s.limit)
	// The index does not know of accesses, so at first it allows for the most that one can add.
	s.query.Filter.Floor = s.policy.Floor(s.minConfidence-s.policy.MaxAccess(), s.now)
	for round := 0; ; round++ {
		unseen, err := s.ask(ctx)
		if err != nil {
			return nil, err
		}
		hits, err := s.best(ctx)
		switch {
		case err != nil:
			return nil, err
		case len(hits) == s.limit:
			return s.lookForSurer(ctx, hits, unseen)
		case !unseen.more && (s.query.Exact || !s.fusion.dense):
			return hits, nil
		case !unseen.more:
			// An approximate search under a filter can run dry while points that pass remain.
			s.query.Exact = true
		case round == 0 && s.minConfidence > 0:
			if err := s.tightenFloor(ctx); err != nil {
				return nil, err
			}
		default:
			s.query.Limit *= 4
		}
	}
}

// followLeads makes candidates of what the graph leads to, scored by the index where it can.
func (s *search) followLeads(ctx context.Context) error {
	if len(s.leads) == 0 {
		return nil
	}
	// A floor that nothing reaches leaves the exempt.
	s.query.Limit, s.query.Filter.Floor, s.query.Filter.Exempt = len(s.leads)+1, memory.Floor{{Key: -memory.LowestKey}}, sortedKeys(s.leads)
	_, err := s.ask(ctx)
	s.query.Filter.Exempt = nil
	for serial, l := range s.leads {
		if s.candidates[serial] == nil {
			s.candidates[serial] = &candidate{Summary: vectorrepo.Summary{Serial: serial}, relevance: l.pull, score: l.pull}
		}
	}
	return err
}

// ask adds the index's answer to the candidates.
func (s *search) ask(ctx context.Context) (horizon, error) {
	bounded, cancel := context.WithTimeout(ctx, indexTimeout)
	defer cancel()
	results, err := s.index.Search(bounded, s.query)
	if err != nil {
		return horizon{}, errIndexDown(err)
	}
	fused, unseen := s.fusion.fuse(results, s.query.Limit)
	for _, c := range fused {
		if s.candidates[c.Serial] == nil {
			c.relevance = s.leads[c.Serial].lift(c.relevance)
			c.score = s.question.score(c.relevance, min(1, s.policy.Estimate(c.Strength, s.now)+s.policy.MaxAccess()))
			s.candidates[c.Serial] = c
		}
	}
	return unseen, nil
}

// best returns the hits among the candidates. It reads only those from the
// record whose bound could put them there, which usually takes one round trip.
func (s *search) best(ctx context.Context) ([]*candidate, error) {
	for spare := s.limit/2 + 2; ; spare *= 2 {
		ranked := slices.DeleteFunc(slices.Collect(maps.Values(s.candidates)), func(c *candidate) bool { return c.checked && c.memory == nil })
		slices.SortFunc(ranked, func(a, b *candidate) int {
			return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.relevance, a.relevance), cmp.Compare(b.Serial, a.Serial))
		})
		top := ranked[:min(len(ranked), s.limit)]
		if !slices.ContainsFunc(top, func(c *candidate) bool { return !c.checked }) {
			return top, nil
		}
		// Those that a bound without the access term would not shut out are likely to be needed next.
		last := top[len(top)-1]
		reach := last.score - last.relevance*s.weight*s.policy.MaxAccess()
		n := len(top)
		for n < len(ranked) && (ranked[n].score > reach || spare > s.limit+4 && n < len(top)+spare) {
			n++
		}
		if err := s.check(ctx, ranked[:n]); err != nil {
			return nil, err
		}
	}
}

// check holds candidates against the record, so that a lagging index can't show
// what was forgotten, nor find a memory by a text that it no longer has.
func (s *search) check(ctx context.Context, candidates []*candidate) error {
	var serials []int64
	for _, c := range candidates {
		if !c.checked {
			c.checked, serials = true, append(serials, c.Serial)
		}
	}
	memories, err := s.record.Memories(ctx, serials)
	for i := range memories {
		m, c := &memories[i], s.candidates[memories[i].Serial]
		if a := s.policy.Assess(m.Belief, s.now); cmp.Or(c.TextID, m.TextID) == m.TextID && s.passes(m, a, s.policy) {
			c.memory, c.confidence, c.score = m, a.Confidence, s.question.score(c.relevance, a.Confidence)
		}
	}
	return err
}

// tightenFloor replaces the allowance for accesses with a list of the memories
// that pass by one. Otherwise a floor just above most of a namespace would page through all of it.
func (s *search) tightenFloor(ctx context.Context) error {
	accessed, err := s.record.Beliefs(ctx, s.now.Add(-memory.AccessWindow))
	floor := s.policy.Floor(s.minConfidence, s.now)
	var exempt []int64
	for _, m := range accessed {
		if !floor.Admits(s.policy.Strength(m.Belief)) && s.policy.Assess(m.Belief, s.now).Confidence >= s.minConfidence {
			exempt = append(exempt, m.Serial)
		}
	}
	s.query.Filter.Floor, s.query.Filter.Exempt = floor, distinct(exempt)
	return err
}

// lookForSurer asks once more if a memory beyond the pool could outscore the
// last hit by its confidence, and only for memories that confident.
func (s *search) lookForSurer(ctx context.Context, hits []*candidate, unseen horizon) ([]*candidate, error) {
	last := hits[len(hits)-1]
	if !unseen.more || s.weight == 0 || unseen.relevance <= last.score {
		return hits, nil
	}
	needed := max((last.score/unseen.relevance-(1-s.weight))/s.weight, last.confidence+surerBy)
	if needed > 1 {
		return hits, nil
	}
	s.query.Filter.Floor, s.query.Filter.Exempt = s.policy.Floor(needed, s.now), nil
	if _, err := s.ask(ctx); err != nil {
		return nil, err
	}
	return s.best(ctx)
}
