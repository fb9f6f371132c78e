package main

import (
	"context"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/ranking"
	"github.com/stemma-memory/stemma/reranker"
)

// reranked is a sample whose best candidates the reranker has read.
type reranked struct {
	sample
	best    []int
	logOdds []float64
}

// rerank has the reranker read about n questions, spread over each set.
func rerank(model *ranking.Model, r reranker.Reranker, sets []set, n int) ([][]reranked, error) {
	read := make([][]reranked, len(sets))
	for place, s := range sets {
		for i := 0; i < len(s.samples); i += max(1, len(s.samples)/n) {
			sample := s.samples[i]
			best := model.Rank(sample.Measurements).Best(ranking.Reranked)
			logOdds, err := r.Score(context.Background(), sample.Query, lists.Map(best, func(i int) string { return sample.Passages[i] }))
			if err != nil {
				return nil, err
			}
			read[place] = append(read[place], reranked{sample, best, logOdds})
		}
	}
	return read, nil
}

// fitReranker weighs the reranker's log-odds against the points.
func fitReranker(model *ranking.Model, sets [][]reranked) {
	p := problem{signs: []float64{1, 1}, ridge: signalRidge}
	for _, samples := range sets {
		for _, r := range samples {
			points := model.Rank(r.Measurements).Points
			var c choice
			for place, candidate := range r.best {
				c.options = append(c.options, []float64{points[candidate], r.logOdds[place]})
			}
			p.add(c, func(place int) bool { return r.isEvidence(r.best[place]) }, 1/float64(len(samples)*len(sets)))
		}
	}
	weights := p.solve()
	model.Reranker, model.RerankedScale = round(weights[1]/weights[0]), round(weights[0])
}

// rerankerGain is what the reranker adds to the mean recall@10 of the samples.
func rerankerGain(model *ranking.Model, samples []reranked) (gain float64) {
	for _, r := range samples {
		ranked := model.Rank(r.Measurements)
		gain -= r.recall(ranked.Best(10))
		ranked.Rerank(r.best, r.logOdds)
		gain += r.recall(ranked.Best(10))
	}
	return gain / float64(len(samples))
}
