package search

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/index"
	"github.com/stemma-memory/stemma/service/internal/jobs"
	"github.com/stemma-memory/stemma/vectorrepo"
)

const (
	// minPool is the least number of points asked of each measure.
	minPool = 30
	// surerBy is how much more confident than the last hit a memory must be for a second look to seek it.
	surerBy = 0.01
	// A second look costs as much as the first. It is taken if what lies beyond the
	// pool is about as relevant as the last hit, or could outscore it by a wide margin.
	asRelevant, wideMargin = 0.97, 1.25
)

// candidate is a point that the index offered, or with no TextID, a memory that the record did.
type candidate struct {
	vectorrepo.Summary
	relevance float64
	// ceiling is its confidence once it has been checked against the record, and until then the most that can be.
	ceiling float64
	checked bool
	// memory is nil unless the check passed.
	memory *memory.Memory
}

// search is one run of a question. The index proposes, and the record has the last word.
type search struct {
	question
	reader graphrepo.Reader
	index  *index.Reader
	policy memory.Policy
	now    time.Time
	query  vectorrepo.Query
	fusion fusion

	leads map[int64]lead
	// period is the time that the query names, if any.
	period     []time.Time
	neighbours bool

	candidates map[int64]*candidate
	// stated holds the memories that have a wanted source which they do not list.
	stated map[int64]bool
}

func (s *search) scoreOf(c *candidate) float64 { return s.score(c.relevance, c.ceiling) }

// run calls embed, which may give the search its vector, while the index looks for the keywords.
func (s *search) run(ctx context.Context, embed func()) ([]*candidate, error) {
	s.query.Limit = max(minPool, 2*s.limit)
	// The index does not know of accesses, so at first it allows for the most that one can add.
	s.query.Filter.Floor = s.policy.Floor(s.minConfidence-s.policy.MaxAccess(), s.now)
	keywordsAlone := s.query
	byKeywords := jobs.Start(func() (vectorrepo.Results, error) { return s.index.Search(ctx, keywordsAlone) })
	embed()
	hits, unseen, err := s.firstRound(ctx, byKeywords)
	for round := 0; err == nil; round++ {
		switch {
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
		if _, unseen, err = s.ask(ctx, s.query); err == nil {
			hits, err = s.best(ctx)
		}
	}
	return nil, err
}

// firstRound gathers candidates by every signal.
func (s *search) firstRound(ctx context.Context, byKeywords func() (vectorrepo.Results, error)) (hits []*candidate, unseen horizon, err error) {
	if err = s.followLeads(ctx); err == nil {
		unseen, err = s.addMeaning(ctx, byKeywords)
	}
	if err == nil && s.period != nil {
		err = s.favourPeriod(ctx, s.period[0], s.period[1])
	}
	// Without meaning, only what shares a word with the query is a hit.
	if err == nil && s.neighbours && s.fusion.dense {
		lift := s.seekNeighbours(ctx, unseen.relevance)
		_, err = s.best(ctx)
		err = cmp.Or(err, lift())
	}
	if err == nil {
		hits, err = s.best(ctx)
	}
	return hits, unseen, err
}

// addMeaning asks the other half of the query, and admits the answers to both.
func (s *search) addMeaning(ctx context.Context, byKeywords func() (vectorrepo.Results, error)) (horizon, error) {
	var results vectorrepo.Results
	var err error
	if query := s.query; s.fusion.dense {
		query.Keywords = keywords.Vector{}
		if results, err = s.index.Search(ctx, query); err != nil {
			return horizon{}, err
		}
	}
	earlier, err := byKeywords()
	results.Keywords = earlier.Keywords
	_, unseen := s.admit(results, s.query.Limit)
	return unseen, err
}

func (s *search) ask(ctx context.Context, query vectorrepo.Query) ([]*candidate, horizon, error) {
	results, err := s.index.Search(ctx, query)
	offered, unseen := s.admit(results, query.Limit)
	return offered, unseen, err
}

// admit adds the index's answer to the candidates, and returns those that it offered.
func (s *search) admit(results vectorrepo.Results, pool int) ([]*candidate, horizon) {
	fused, unseen := s.fusion.fuse(results, pool)
	offered := make([]*candidate, 0, len(fused))
	for serial, c := range fused {
		if s.candidates[serial] == nil {
			c.relevance = s.leads[serial].lift(c.relevance)
			c.ceiling = min(1, s.policy.Estimate(c.Strength, s.now)+s.policy.MaxAccess())
			s.candidates[serial] = c
		}
		offered = append(offered, s.candidates[serial])
	}
	return offered, unseen
}

// ranked returns the candidates that have not failed their check, best first.
func (s *search) ranked() []*candidate {
	ranked := slices.DeleteFunc(slices.Collect(maps.Values(s.candidates)), func(c *candidate) bool { return c.checked && c.memory == nil })
	slices.SortFunc(ranked, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(s.scoreOf(b), s.scoreOf(a)), cmp.Compare(b.relevance, a.relevance), cmp.Compare(b.Serial, a.Serial))
	})
	return ranked
}

// best returns the hits among the candidates. It reads only those from the
// record whose ceiling could put them there, which usually takes one round trip.
func (s *search) best(ctx context.Context) ([]*candidate, error) {
	for spare := 0; ; spare = 2*spare + s.limit {
		ranked := s.ranked()
		top := ranked[:min(len(ranked), s.limit)]
		if !slices.ContainsFunc(top, func(c *candidate) bool { return !c.checked }) {
			return top, nil
		}
		// Those that the last one would not shut out without its allowance for an access are likely to be needed next.
		last := top[len(top)-1]
		reach := s.score(last.relevance, last.ceiling-s.policy.MaxAccess())
		n := min(len(ranked), len(top)+spare)
		for n < len(ranked) && s.scoreOf(ranked[n]) > reach {
			n++
		}
		if err := s.check(ctx, ranked[:n]); err != nil {
			return nil, err
		}
	}
}

// check holds candidates against the record, so that a lagging index can't show what was forgotten.
func (s *search) check(ctx context.Context, candidates []*candidate) error {
	var serials []int64
	for _, c := range candidates {
		if !c.checked {
			c.checked, serials = true, append(serials, c.Serial)
		}
	}
	memories, err := s.reader.Memories(ctx, serials)
	if err != nil {
		return err
	}
	err = s.lookUpSources(ctx, memories)
	for i, m := range memories {
		s.accept(s.candidates[m.Serial], &memories[i])
	}
	return err
}

// accept takes a memory if it passes the filters and still has the text that it was found by.
func (s *search) accept(c *candidate, m *memory.Memory) {
	c.checked = true
	if a := s.policy.Assess(m.Belief, s.now); cmp.Or(c.TextID, m.TextID) == m.TextID && s.passes(m, a, s.policy) && s.hasWantedSource(m) {
		c.memory, c.ceiling = m, a.Confidence
	}
}

// tightenFloor replaces the allowance for accesses with a list of the memories
// that pass by one. Otherwise a floor just above most of a namespace would page through all of it.
func (s *search) tightenFloor(ctx context.Context) error {
	accessed, err := s.reader.Beliefs(ctx, s.now.Add(-memory.AccessWindow))
	floor := s.policy.Floor(s.minConfidence, s.now)
	var exempt []int64
	for _, m := range accessed {
		if !floor.Admits(s.policy.Strength(m.Belief)) && s.policy.Assess(m.Belief, s.now).Confidence >= s.minConfidence {
			exempt = append(exempt, m.Serial)
		}
	}
	s.query.Filter.Floor, s.query.Filter.Exempt = floor, lists.Distinct(exempt)
	return err
}

// lookForSurer asks once more if a memory beyond the pool could outscore the
// last hit by its confidence, and only for memories that confident.
func (s *search) lookForSurer(ctx context.Context, hits []*candidate, unseen horizon) ([]*candidate, error) {
	last := hits[len(hits)-1]
	if !unseen.more || s.weight == 0 || unseen.relevance <= s.scoreOf(last) {
		return hits, nil
	}
	if unseen.relevance < asRelevant*last.relevance && unseen.relevance < wideMargin*s.scoreOf(last) {
		return hits, nil
	}
	needed := max((s.scoreOf(last)/unseen.relevance-(1-s.weight))/s.weight, last.ceiling+surerBy)
	if needed > 1 {
		return hits, nil
	}
	s.query.Filter.Floor, s.query.Filter.Exempt = s.policy.Floor(needed, s.now), nil
	if _, _, err := s.ask(ctx, s.query); err != nil {
		return nil, err
	}
	return s.best(ctx)
}
