package search

import (
	"context"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/jobs"
)

const (
	// anchors is how many of the most promising candidates bring their neighbours.
	anchors = 8
	// neighbourWindow is how far a neighbour is sought among other sources' memories.
	neighbourWindow = 32
	// reach is how many neighbours the record returns on each side.
	reach = 2
)

// seekNeighbours starts reading the memories next to the best matches in their
// sources. The function that it returns adds them; by then the anchors must have been checked.
func (s *search) seekNeighbours(ctx context.Context) (add func() error) {
	serials := lists.Map(lists.First(s.promising(), anchors), func(c *candidate) int64 { return c.Serial })
	if len(serials) == 0 || s.asked.Isolated {
		return func() error { return nil }
	}
	adjacent := jobs.Start(func() ([]graphrepo.Adjacent, error) { return s.reader.Adjacent(ctx, serials, neighbourWindow) })

	return func() error {
		near, err := adjacent()
		if err != nil {
			return err
		}
		rows := map[int64]*row{}
		for _, serial := range serials {
			if anchor := s.candidates[serial]; anchor.memory != nil {
				rows[serial] = &row{reach: anchor}
			}
		}
		// Without meaning, only what shares a word with the query is a hit. And the index may have offered all that it has.
		admitsMore := s.asked.HasVector && s.unseen.more
		var memories []memory.Memory
		for _, n := range near {
			if rows[n.To] != nil && (admitsMore || s.candidates[n.Serial] != nil) {
				rows[n.To][reach+n.Offset], memories = s.candidate(n.Serial), append(memories, n.Memory)
			}
		}
		for _, r := range rows {
			r.link()
		}
		return s.accept(ctx, memories)
	}
}

// row is an anchor between its neighbours, in their order in the source.
type row [2*reach + 1]*candidate

// link tells each candidate in the row of the others.
func (r *row) link() {
	for i, c := range r {
		if c == nil {
			continue
		}
		for step := 1; step <= reach && i+step < len(r); step++ {
			if later := r[i+step]; later != nil {
				c.After[step-1], later.Before[step-1] = &later.Candidate, &c.Candidate
			}
		}
	}
}
