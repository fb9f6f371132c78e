package search

import (
	"context"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/ptr"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/jobs"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// Ablation switches parts of the ranking off, to measure what each is worth.
type Ablation struct {
	Keywords, Neighbours, Dates bool
}

const (
	// anchors is how many of the best matches lend relevance to their neighbours.
	anchors = 3
	// neighbourWindow is how far a neighbour is sought among other sources' memories.
	neighbourWindow = 32

	// datePull is the share of its missing relevance that a memory gets for being from the time in question.
	datePull = 0.15
	// People tell of a day in the week after it, and the day before covers time zones.
	daysBefore, daysAfter = 1, 7
)

// neighbourShare is how much of the gap to its anchor a memory closes, by its
// offset. The turn that follows a match is most often the answer to it.
var neighbourShare = map[int]float64{-2: 0.5, -1: 0.5, +1: 0.7, +2: 0.5}

// followLeads makes candidates of what the graph leads to, scored by the index where it can.
func (s *search) followLeads(ctx context.Context) error {
	if len(s.leads) == 0 {
		return nil
	}
	// To score only the leads, ask for a confidence that no memory has, and exempt them from it.
	query := s.query
	query.Limit, query.Filter.Floor, query.Filter.Exempt = len(s.leads)+1, memory.Floor{{Key: -memory.LowestKey}}, lists.SortedKeys(s.leads)
	_, _, err := s.ask(ctx, query)
	for serial, l := range s.leads {
		if s.candidates[serial] == nil {
			s.candidates[serial] = &candidate{Summary: vectorrepo.Summary{Serial: serial}, relevance: l.pull, ceiling: 1}
		}
	}
	return err
}

// favourPeriod lifts the best matches from a time that the query names. They
// are asked for on their own, since in a long history they may not be among the best of all.
func (s *search) favourPeriod(ctx context.Context, from, to time.Time) error {
	query := s.query
	first, last := from.AddDate(0, 0, -daysBefore).UnixMicro(), to.AddDate(0, 0, daysAfter).UnixMicro()
	first, last = max(first, ptr.Or(query.Filter.ObservedFrom, first)), min(last, ptr.Or(query.Filter.ObservedBefore, last))
	if first >= last {
		return nil
	}
	query.Filter.ObservedFrom, query.Filter.ObservedBefore = &first, &last
	offered, _, err := s.ask(ctx, query)
	for _, c := range offered {
		c.relevance = lead{pull: datePull}.lift(c.relevance)
	}
	return err
}

// seekNeighbours starts reading the memories next to the best matches in their
// sources. The function that it returns waits for them and lifts them; by then
// the anchors must have been checked. One that was not offered has the relevance unseen.
func (s *search) seekNeighbours(ctx context.Context, unseen float64) (lift func() error) {
	ranked := s.ranked()
	relevance := map[int64]float64{}
	for _, c := range ranked[:min(len(ranked), anchors, s.limit)] {
		relevance[c.Serial] = c.relevance
	}
	if len(relevance) == 0 {
		return func() error { return nil }
	}
	adjacent := jobs.Start(func() ([]graphrepo.Adjacent, error) {
		return s.reader.Adjacent(ctx, lists.SortedKeys(relevance), neighbourWindow)
	})

	return func() error {
		near, err := adjacent()
		if err != nil {
			return err
		}
		if err := s.lookUpSources(ctx, lists.Map(near, func(n graphrepo.Adjacent) memory.Memory { return n.Memory })); err != nil {
			return err
		}
		lifted := map[*candidate]float64{}
		for i, n := range near {
			if s.candidates[n.To].memory == nil {
				continue
			}
			c := s.candidates[n.Serial]
			if c == nil {
				c = &candidate{Summary: vectorrepo.Summary{Serial: n.Serial}, relevance: unseen}
				s.candidates[n.Serial] = c
			}
			if !c.checked {
				s.accept(c, &near[i].Memory)
			}
			// It gains at most a share of half the anchor's relevance.
			gap := min(relevance[n.To]-c.relevance, relevance[n.To]/2)
			lifted[c] = max(lifted[c], c.relevance, s.restrain(c, c.relevance+neighbourShare[n.Offset]*gap))
		}
		for c, relevance := range lifted {
			c.relevance = relevance
		}
		return nil
	}
}

// restrain lowers a lifted relevance, so that the lift and confidence together
// pass no hit that neither would pass alone. A sure memory that is merely next
// to a doubtful match must not come before it.
func (s *search) restrain(c *candidate, lifted float64) float64 {
	const justBelow = 0.99
	relevance := lifted
	for _, other := range s.candidates {
		if other.memory != nil && other.relevance > lifted && s.scoreOf(other) > s.scoreOf(c) && s.scoreOf(other) <= s.score(lifted, c.ceiling) {
			relevance = min(relevance, justBelow*s.scoreOf(other)/s.score(1, c.ceiling))
		}
	}
	return relevance
}
