package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/ranking"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// hit is a candidate that has been ranked.
type hit struct {
	*candidate
	relevance, score float64
	excerpt          string
	explain          func() []ranking.Part
}

// words returns the excerpt without the name that a turn is searched with.
func (h hit) words() string { return strings.TrimPrefix(h.excerpt, h.memory.Attribution()) }

// hitsOf returns the candidates that are relevant enough, best first.
func (s *search) hitsOf(candidates []*candidate, measured ranking.Measurements, ranked *ranking.Ranking) []hit {
	hits := make([]hit, len(candidates))
	for i, c := range candidates {
		hits[i] = hit{candidate: c, relevance: ranked.Relevance(i), excerpt: measured.Excerpts[i], explain: func() []ranking.Part { return ranked.Explain(i) }}
	}
	return s.sorted(hits)
}

func (s *search) sorted(hits []hit) []hit {
	hits = slices.DeleteFunc(hits, func(h hit) bool { return memory.Round(h.relevance) < s.minRelevance })
	for i, h := range hits {
		hits[i].score = s.score(h.relevance, h.ceiling)
	}
	slices.SortStableFunc(hits, func(a, b hit) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.relevance, a.relevance), cmp.Compare(b.Serial, a.Serial))
	})
	return hits
}

// withTail ranks the tail among all candidates, on the scale of the head, and keeps it behind the head.
func (s *search) withTail(hits []hit, first, tail []*candidate, scale *ranking.Ranking) []hit {
	if len(tail) == 0 {
		return hits
	}
	measured := s.measure(slices.Concat(tail, first))
	ranked := ranking.Default().Rank(measured)
	rest, last := slices.Clone(hits[head:]), hits[head-1]
	for i, c := range tail {
		relevance := scale.RelevanceAt(ranked.Points[i])
		if s.score(relevance, c.ceiling) > last.score {
			relevance = last.score / s.score(1, c.ceiling)
		}
		rest = append(rest, hit{candidate: c, relevance: relevance, excerpt: measured.Excerpts[i], explain: func() []ranking.Part { return ranked.Explain(i) }})
	}
	return append(hits[:head], s.sorted(rest)...)
}

// show turns hits into the reply's.
func (s *search) show(ctx context.Context, hits []hit, explain bool) ([]api.Hit, error) {
	var keys []string
	for _, h := range hits {
		keys = append(keys, lists.Map(s.leads[h.Serial].via, knowledge.Edge.Key)...)
	}
	evidence, err := view.ReadEvidence(ctx, s.reader, s.viewpoint, keys)
	if err != nil {
		return nil, err
	}
	quotes, err := view.ReadQuotes(ctx, s.reader, lists.Map(hits, func(h hit) *memory.Memory { return h.memory }))
	if err != nil {
		return nil, err
	}
	s.refineExcerpts(ctx, hits)
	var budget view.Budget
	return lists.Map(hits, func(h hit) api.Hit {
		shown := api.Hit{
			Memory: view.MemoryFrom(&budget, s.policy, h.memory, s.viewpoint), Relevance: memory.Round(h.relevance), Score: memory.Round(h.score), Excerpt: h.words(),
		}
		shown.Memory.Quotes = quotes[h.Serial]
		shown.Via, _ = evidence.Edges(s.leads[h.Serial].via)
		if explain {
			shown.Signals = lists.Map(h.explain(), func(p ranking.Part) api.Signal {
				return api.Signal{Name: p.Name, Value: memory.Round(p.Value), Points: memory.Round(p.Points)}
			})
		}
		return shown
	}), nil
}

// fewKeywords is the share of a query below which an excerpt's words are no reason to choose it.
const fewKeywords = 0.34

// refineExcerpts chooses by meaning where keywords could not. It keeps the excerpts if the index fails.
func (s *search) refineExcerpts(ctx context.Context, hits []hit) {
	var serials []int64
	for _, h := range hits {
		if h.excerpt != "" && s.asked.Keywords.Share(s.asked.Keywords.Match(h.excerpt)) < fewKeywords {
			serials = append(serials, h.Serial)
		}
	}
	positions := s.index.NearestParts(ctx, s.query.Namespace, s.embedding, serials)
	for i, h := range hits {
		if position, found := positions[h.Serial]; found {
			parts := ranking.Parts(h.Text)
			hits[i].excerpt = parts[int(position*float64(len(parts)-1)+0.5)]
		}
	}
}
