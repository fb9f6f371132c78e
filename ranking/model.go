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

const (
	// Reranked is how many of the best candidates a reranker reads.
	Reranked = 30
	// falloff is how fast relevance falls with each point behind the best, even among memories that are surely on topic.
	falloff = 0.15
)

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
	// Doubt is what the log-odds of being on topic lose with each point that a memory is behind the best.
	Doubt float64 `json:"doubt"`
}

// Model holds all that is fitted.
type Model struct {
	Full Profile `json:"full"`
	// Keywords is for a search without a vector.
	Keywords Profile `json:"keywords"`
	// Reranker is the weight of a reranker's log-odds. It spreads the points, and a point then counts as RerankedScale.
	Reranker      float64 `json:"reranker"`
	RerankedScale float64 `json:"reranked_scale"`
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

	model   *Model
	values  [][]float64
	weights []float64
	// onTopic is the log-odds that the best candidate is on the query's subject.
	onTopic, certainty, doubt float64
	best, scale               float64
	reranked                  map[int]Part
}

// Rank weighs the measurements.
func (m *Model) Rank(measured Measurements) *Ranking {
	profile := m.Keywords
	if measured.HasVector {
		profile = m.Full
	}
	r := &Ranking{
		model: m, values: measured.Values, weights: profile.Signals.Of(Signals), best: math.Inf(-1), scale: 1,
		onTopic: dot(profile.Topic.Of(TopicSignals), measured.Topic), certainty: measured.Certainty, doubt: profile.Doubt,
	}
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
	r.reranked, r.scale = map[int]Part{}, r.model.RerankedScale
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
	behind := r.scale * max(0, r.best-points)
	return max(r.certainty, 1/(1+math.Exp(r.doubt*behind-r.onTopic))) * math.Exp(-falloff*behind)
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
