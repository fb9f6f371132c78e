package search

import (
	"cmp"
	"context"

	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge/rules"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/ranking"
	"github.com/stemma-memory/stemma/service/internal/jobs"
	"github.com/stemma-memory/stemma/vectorrepo"
)

const (
	// pool is how many points each measure is asked for at first, and periodPool how many from a named time.
	pool, periodPool = 50, 30

	// surerBy is how much more confident than a hit a memory must be for a second look to seek it.
	surerBy = 0.01
	// A second look costs as much as the first. It is taken if what lies beyond the pool
	// is as promising as the candidate in tenth place, or could outscore it by a wide margin.
	tenth, asPromising, wideMargin = 10, 0.99, 1.25
)

// horizon describes the points that pass the filter and were not returned.
type horizon struct {
	more bool
	// most is the best that one of them can be.
	most ranking.Found
}

// gather collects candidates from the index. What needs no vector is asked while the query is embedded.
func (s *search) gather(ctx context.Context) error {
	s.query.Limit = pool
	// The index does not know of accesses, so at first it allows for the most that one can add.
	s.query.Filter.Floor = s.policy.Floor(s.minConfidence-s.policy.MaxAccess(), s.now)
	byKeywords, addNamed := s.start(ctx, s.query), s.seekNamed(ctx)

	s.embedding = s.index.Embed(ctx, s.text)
	s.query.Dense, s.asked.HasVector = s.embedding.Vector, s.embedding.Vector != nil
	meaningAlone := s.query
	meaningAlone.Keywords = keywords.Vector{}
	inPeriod, ofLeads := s.start(ctx, s.periodQuery()), s.start(ctx, s.leadQuery())
	results, err := s.start(ctx, meaningAlone)()

	matching, keywordsErr := byKeywords()
	results.Keywords = matching.Keywords
	s.unseen = s.admit(results, pool, nil)
	dated, periodErr := inPeriod()
	s.admit(dated, periodPool, func(f *ranking.Found) { f.InPeriod = true })
	led, leadsErr := ofLeads()
	s.admit(led, len(s.leads)+1, nil)
	for serial, l := range s.leads {
		s.candidate(serial).Lead = l.pull
	}
	return cmp.Or(err, keywordsErr, periodErr, leadsErr, addNamed())
}

// start asks the index in the background, unless the query is empty.
func (s *search) start(ctx context.Context, query vectorrepo.Query) (wait func() (vectorrepo.Results, error)) {
	if len(query.Dense) == 0 && len(query.Keywords.Terms) == 0 {
		return func() (vectorrepo.Results, error) { return vectorrepo.Results{}, nil }
	}
	return jobs.Start(func() (vectorrepo.Results, error) { return s.index.Search(ctx, query) })
}

// periodQuery asks for the best from the times that the query names. In a long history they may not be among the best of all.
func (s *search) periodQuery() (query vectorrepo.Query) {
	if len(s.asked.Periods) == 0 {
		return query
	}
	query = s.query
	query.Limit = periodPool
	query.Filter.Within = lists.Map(s.asked.Periods, func(period rules.Span) vectorrepo.Span {
		around := ranking.Around(period)
		return vectorrepo.Span{From: around.From.UnixMicro(), Before: around.To.UnixMicro()}
	})
	return query
}

// leadQuery scores only what the graph leads to: it asks for a confidence that no memory has, and exempts those.
func (s *search) leadQuery() (query vectorrepo.Query) {
	if len(s.leads) == 0 {
		return query
	}
	query = s.query
	query.Limit, query.Filter.Floor, query.Filter.Exempt = len(s.leads)+1, memory.Floor{{Key: -memory.LowestKey}}, lists.SortedKeys(s.leads)
	return query
}

// candidate returns a memory's candidate. A new one is as good as a point that the index did not return can be.
func (s *search) candidate(serial int64) *candidate {
	if s.candidates[serial] == nil {
		s.candidates[serial] = &candidate{Summary: vectorrepo.Summary{Serial: serial}, Candidate: ranking.Candidate{Found: s.unseen.most}, ceiling: 1}
	}
	return s.candidates[serial]
}

// admit adds the answer to a query for limit points to the candidates, and marks each if mark is not nil.
func (s *search) admit(results vectorrepo.Results, limit int, mark func(*ranking.Found)) (unseen horizon) {
	// A point that is missing from a full list scores at most what that list's last one does.
	if len(results.Dense) >= limit {
		unseen.more, unseen.most.Meaning = true, s.embedding.Meaning(results.Dense[len(results.Dense)-1].Score)
	}
	if len(results.Keywords) >= limit {
		unseen.more, unseen.most.BM25 = true, results.Keywords[len(results.Keywords)-1].Score
	}
	offer := func(hit vectorrepo.Hit) *candidate {
		c := s.candidates[hit.Serial]
		if c == nil {
			c = &candidate{Summary: hit.Summary, ceiling: min(1, s.policy.Estimate(hit.Strength, s.now)+s.policy.MaxAccess())}
			c.Found, s.candidates[hit.Serial] = unseen.most, c
		}
		if mark != nil {
			mark(&c.Found)
		}
		return c
	}
	for _, hit := range results.Dense {
		if hit.Space == s.embedding.Space {
			c := offer(hit)
			c.Meaning, c.Near = s.embedding.Meaning(hit.Score), true
		}
	}
	for _, hit := range results.Keywords {
		offer(hit).BM25 = hit.Score
	}
	return unseen
}

// askForMore widens the query, and reports whether there was any way to.
func (s *search) askForMore(ctx context.Context) (bool, error) {
	enough := min(max(s.limit, head), s.asked.Keywords.Memories())
	switch {
	case !s.unseen.more && (s.query.Exact || !s.asked.HasVector || len(s.passed()) >= enough):
		return false, nil
	case !s.unseen.more:
		// An approximate search under a filter can run dry while points that pass remain.
		s.query.Exact = true
	case s.minConfidence > 0 && !s.floorIsTight:
		if err := s.tightenFloor(ctx); err != nil {
			return false, err
		}
	default:
		s.query.Limit *= 4
	}
	results, err := s.index.Search(ctx, s.query)
	s.unseen = s.admit(results, s.query.Limit, nil)
	return true, err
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
	s.query.Filter.Floor, s.query.Filter.Exempt, s.floorIsTight = floor, lists.Distinct(exempt), true
	return err
}

// lookForSurer asks once more if a memory beyond the pool could be among the
// first hits by its confidence, and only for memories that confident.
func (s *search) lookForSurer(ctx context.Context) error {
	passed := s.passed()
	if !s.unseen.more || s.weight == 0 || len(passed) < tenth {
		return nil
	}
	last, unseen := passed[tenth-1], s.unseen.most.Promise()
	toBeat := s.score(last.Promise(), last.ceiling)
	if unseen <= toBeat || unseen < asPromising*last.Promise() && unseen < wideMargin*toBeat {
		return nil
	}
	needed := max((toBeat/unseen-(1-s.weight))/s.weight, last.ceiling+surerBy)
	if needed > 1 {
		return nil
	}
	query := s.query
	query.Filter.Floor, query.Filter.Exempt = s.policy.Floor(needed, s.now), nil
	results, err := s.index.Search(ctx, query)
	if err != nil {
		return err
	}
	s.admit(results, query.Limit, nil)
	return s.check(ctx, lists.First(s.promising(), shortlist))
}
