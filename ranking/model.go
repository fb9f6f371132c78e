package ranking

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"math"
	"slices"
	"sync"

	"github.com/stemma-memory/stemma/internal/lists"
)

// Reranked is how many of the best candidates a reranker reads.
const Reranked = 30

// Weights are by the name of the signal.
type Weights map[string]float64

// Of returns the weights of signals, in their order.
func (w Weights) Of(signals []Signal) []float64 {
	return lists.Map(signals, func(s Signal) float64 { return cmp.Or(s.Fixed, w[s.Name]) })
}

// Profile holds the weights for one kind of search.
type Profile struct {
	Signals Weights `json:"signals"`
	Topic   Weights `json:"topic"`
	// Falloff is how fast relevance falls with each point that a memory is behind the best.
	Falloff float64 `json:"falloff"`
}

// Model holds all that is fitted.
type Model struct {
	Full Profile `json:"full"`
	// Keywords is for a search without a vector.
	Keywords Profile `json:"keywords"`
	// Reranker is the weight of a reranker's log-odds. It spreads the points, so RerankedFalloff scales the Falloff.
	Reranker        float64 `json:"reranker"`
	RerankedFalloff float64 `json:"reranked_falloff"`
}

//go:embed weights.json
var weightsJSON []byte

// Default returns the model that searches use.
var Default = sync.OnceValue(func() (m *Model) {
	if err := json.Unmarshal(weightsJSON, &m); err != nil {
		panic(err)
	}
	return m
})

// Ranking is a model's verdict on the candidates, which it knows by their places in the Measurements.
type Ranking struct {
	// Points are the sums of the weighted signals.
	Points []float64
	// OnTopic is the chance that the namespace holds anything on the subject.
	OnTopic float64

	model    *Model
	values   [][]float64
	weights  []float64
	falloff  float64
	best     float64
	reranked map[int]Part
}

// Rank weighs the measurements.
func (m *Model) Rank(measured Measurements) *Ranking {
	profile := m.Keywords
	if measured.HasVector {
		profile = m.Full
	}
	r := &Ranking{model: m, values: measured.Values, weights: profile.Signals.Of(Signals), falloff: profile.Falloff, best: math.Inf(-1)}
	r.OnTopic = max(measured.Certainty, 1/(1+math.Exp(-dot(profile.Topic.Of(TopicSignals), measured.Topic))))
	for _, values := range measured.Values {
		points := dot(r.weights, values)
		r.Points, r.best = append(r.Points, points), max(r.best, points)
	}
	return r
}

// Best returns the n candidates with the most points, best first.
func (r *Ranking) Best(n int) []int {
	order := make([]int, len(r.Points))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(r.Points[b], r.Points[a]) })
	return lists.First(order, n)
}

// Rerank adds a reranker's log-odds for some candidates. They count from the
// lowest, so that none of these falls behind a candidate that was not read.
func (r *Ranking) Rerank(candidates []int, logOdds []float64) {
	r.reranked, r.falloff = map[int]Part{}, r.falloff*r.model.RerankedFalloff
	for n, i := range candidates {
		r.reranked[i] = Part{Name: "reranker", Value: logOdds[n], Points: r.model.Reranker * (logOdds[n] - slices.Min(logOdds))}
		r.Points[i] += r.reranked[i].Points
		r.best = max(r.best, r.Points[i])
	}
}

// Relevance is from 0 to 1. The best candidate has the chance that the query is on topic, and the others less.
func (r *Ranking) Relevance(i int) float64 { return r.RelevanceAt(r.Points[i]) }

// RelevanceAt is the relevance that goes with a number of points.
func (r *Ranking) RelevanceAt(points float64) float64 {
	return r.OnTopic * math.Exp(r.falloff*min(0, points-r.best))
}

// Part is what one signal gave a candidate.
type Part struct {
	Name          string
	Value, Points float64
}

// Explain returns the parts of a candidate's points that are not zero, the most first.
func (r *Ranking) Explain(i int) (parts []Part) {
	if part, read := r.reranked[i]; read {
		parts = append(parts, part)
	}
	for n, value := range r.values[i] {
		if points := value * r.weights[n]; points != 0 {
			parts = append(parts, Part{Name: Signals[n].Name, Value: value, Points: points})
		}
	}
	slices.SortStableFunc(parts, func(a, b Part) int { return cmp.Compare(b.Points, a.Points) })
	return parts
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}
