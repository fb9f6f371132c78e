package main

import (
	"math"
	"slices"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/ranking"
)

const (
	signalRidge, topicRidge = 3e-4, 2e-5
	// threshold is the min_relevance that should drop what is off the topic.
	threshold = 0.2
	// offTopicImportance makes it worse to call an off-topic question on topic than the reverse.
	offTopicImportance = 1.5
	// recallBudget is the most recall@10 that doubt may cost on any set, at the threshold.
	recallBudget = 0.005
)

func fitProfile(c corpus) ranking.Profile {
	p := ranking.Profile{Signals: fitSignals(c.sets, ""), Topic: fitTopic(c.all())}
	// The steepest fall that keeps the answers drops the most of the rest.
	flat := only(p)
	costly := func(s set) bool { return recall(s, flat, threshold)-recall(s, only(p), threshold) > recallBudget }
	for p.Doubt = 2; slices.ContainsFunc(c.sets, costly); {
		p.Doubt = round(p.Doubt - 0.1)
	}
	return p
}

func only(p ranking.Profile) *ranking.Model { return &ranking.Model{Full: p, Keywords: p} }

// fitSignals makes the evidence likely among each question's candidates. A set
// counts by the root of its size, so that neither the largest nor the smallest decides.
func fitSignals(sets []set, without string) ranking.Weights {
	p := problem{signs: signsOf(ranking.Signals, without), ridge: signalRidge}
	fixed := ranking.Weights{}.Of(ranking.Signals)
	total := 0.0
	for _, s := range sets {
		total += math.Sqrt(float64(len(s.samples)))
	}
	for _, s := range sets {
		for _, sample := range s.samples {
			c := choice{options: sample.Values, offsets: lists.Map(sample.Values, func(values []float64) float64 { return dot(fixed, values) })}
			p.add(c, sample.isEvidence, 1/math.Sqrt(float64(len(s.samples)))/total)
		}
	}
	return named(ranking.Signals, p.solve())
}

// add shares a choice equally among the options that are right. It leaves out one that has none.
func (p *problem) add(c choice, right func(option int) bool, importance float64) {
	c.wanted, c.importance = make([]float64, len(c.options)), importance
	n := 0.0
	for i := range c.options {
		if right(i) {
			c.wanted[i] = 1
			n++
		}
	}
	for i := range c.wanted {
		c.wanted[i] /= n
	}
	if n > 0 {
		p.choices = append(p.choices, c)
	}
}

// fitTopic is a logistic regression, as a choice between being on topic and not.
func fitTopic(sets []set) ranking.Weights {
	p := problem{signs: signsOf(ranking.TopicSignals, ""), ridge: topicRidge}
	nothing := make([]float64, len(ranking.TopicSignals))
	for _, s := range sets {
		for right, samples := range [][]sample{s.samples, s.offTopic} {
			importance := math.Pow(offTopicImportance, float64(right)) / float64(len(samples)*len(sets))
			for _, sample := range samples {
				if len(sample.ids) > 0 {
					p.add(choice{options: [][]float64{sample.Topic, nothing}}, func(option int) bool { return option == right }, importance)
				}
			}
		}
	}
	return named(ranking.TopicSignals, p.solve())
}

func signsOf(signals []ranking.Signal, without string) []float64 {
	return lists.Map(signals, func(s ranking.Signal) float64 {
		switch {
		case s.Fixed != 0 || s.Name == without:
			return 0
		case s.Against:
			return -1
		}
		return 1
	})
}

func named(signals []ranking.Signal, weights []float64) ranking.Weights {
	byName := ranking.Weights{}
	for i, w := range weights {
		if round(w) != 0 {
			byName[signals[i].Name] = round(w)
		}
	}
	return byName
}

func round(x float64) float64 { return math.Round(x*1000) / 1000 }

// recall is a set's mean recall@10 among the hits of at least a relevance.
func recall(s set, model *ranking.Model, least float64) (mean float64) {
	for _, sample := range s.samples {
		ranked := model.Rank(sample.Measurements)
		mean += sample.recall(slices.DeleteFunc(ranked.Best(10), func(i int) bool { return ranked.Relevance(i) < least }))
	}
	return mean / float64(len(s.samples))
}
