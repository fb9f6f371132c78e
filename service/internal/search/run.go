package search

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/ranking"
	"github.com/stemma-memory/stemma/service/internal/index"
	"github.com/stemma-memory/stemma/vectorrepo"
)

const (
	// shortlist is how many candidates are read and ranked, besides their neighbours.
	shortlist = 50
	// head is how many hits come from those alone. No step up to there knows the
	// limit, so a higher limit only adds hits.
	head = 25
)

// candidate is a point that the index offered, or with no TextID, a memory that the record did.
type candidate struct {
	vectorrepo.Summary
	ranking.Candidate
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

	asked     ranking.Query
	query     vectorrepo.Query
	embedding index.Embedding
	leads     map[int64]lead

	candidates map[int64]*candidate
	// unseen describes the points that the widest query so far did not return.
	unseen       horizon
	floorIsTight bool
	// stated holds the memories that have a wanted source which they do not list.
	stated map[int64]bool
}

// findHead returns the candidates from which the first hits are chosen.
func (s *search) findHead(ctx context.Context) ([]*candidate, error) {
	if err := s.gather(ctx); err != nil {
		return nil, err
	}
	addNeighbours := s.seekNeighbours(ctx)
	err := s.check(ctx, lists.First(s.promising(), shortlist))
	err = cmp.Or(err, addNeighbours())
	if err == nil {
		err = s.fill(ctx, head)
	}
	if err == nil {
		err = s.lookForSurer(ctx)
	}
	return s.passed(), err
}

// fill goes on until n candidates have passed their check, or no more can. So a filter never costs hits.
func (s *search) fill(ctx context.Context, n int) error {
	for spare := 0; ; spare = 2*spare + head {
		missing := n - len(s.passed())
		if missing <= 0 {
			return nil
		}
		unchecked := slices.DeleteFunc(s.promising(), func(c *candidate) bool { return c.checked })
		if len(unchecked) > 0 {
			if err := s.check(ctx, lists.First(unchecked, missing+spare)); err != nil {
				return err
			}
		} else if more, err := s.askForMore(ctx); !more || err != nil {
			return err
		}
	}
}

// promising returns the candidates that have not failed their check, by what is known before they are ranked.
func (s *search) promising() []*candidate {
	all := slices.DeleteFunc(slices.Collect(maps.Values(s.candidates)), func(c *candidate) bool { return c.checked && c.memory == nil })
	slices.SortFunc(all, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(s.score(b.Promise(), b.ceiling), s.score(a.Promise(), a.ceiling)), cmp.Compare(b.Serial, a.Serial))
	})
	return all
}

// passed returns the candidates that have passed their check, the most promising first.
func (s *search) passed() []*candidate {
	return slices.DeleteFunc(s.promising(), func(c *candidate) bool { return !c.checked })
}

func (s *search) measure(candidates []*candidate) ranking.Measurements {
	return ranking.Measure(s.asked, lists.Map(candidates, func(c *candidate) *ranking.Candidate { return &c.Candidate }))
}
