package keywords

import (
	"cmp"
	"iter"
	"maps"
	"math/bits"
	"slices"
)

// maxQueryTerms bounds the work that a very long query causes.
const maxQueryTerms = 256

// kindWeights keep the terms that repeat a word, or a pair of characters, from outweighing it.
var kindWeights = [...]float64{word: 1, stopWord: 1, pair: 1, character: 0.5, negated: 0.5, joined: 0.5}

// Query holds the terms of a search, weighed by their rarity. The zero Query has none.
type Query struct {
	// weights are in falling order, and places says which is a term's.
	weights  []float64
	places   map[uint32]int
	openings map[rune]bool
	total    float64
	rarity   *Rarity
}

// Query weighs the terms of a search. Stop words count only in one that has nothing else.
func (r *Rarity) Query(text string) *Query {
	q := &Query{places: map[uint32]int{}, openings: map[rune]bool{}, rarity: r}
	weights, stopWords := map[uint32]float64{}, map[uint32]float64{}
	for t := range tokens(text) {
		into, id := weights, t.id()
		if t.kind == stopWord {
			into = stopWords
		}
		into[id] = kindWeights[t.kind] * r.idf(id)
	}
	onlyStopWords := len(weights) == 0
	if onlyStopWords {
		weights = stopWords
	}
	terms := slices.SortedFunc(maps.Keys(weights), func(x, y uint32) int {
		return cmp.Or(cmp.Compare(weights[y], weights[x]), cmp.Compare(x, y))
	})
	for place, term := range terms[:min(len(terms), maxQueryTerms)] {
		q.places[term], q.weights, q.total = place, append(q.weights, weights[term]), q.total+weights[term]
	}
	for t := range tokens(text) {
		if t.kind != stopWord || onlyStopWords {
			q.openings[t.opening()] = true
		}
	}
	return q
}

// Vector has weights that sum to 1, so a memory of usual length that holds each term once scores 1.
func (q *Query) Vector() Vector {
	shares := make(map[uint32]float64, len(q.places))
	for term, place := range q.places {
		shares[term] = q.weights[place] / q.total
	}
	return vectorOf(shares)
}

// Len is the number of terms.
func (q *Query) Len() int { return len(q.weights) }

// Memories is the number of memories in which rarity was counted.
func (q *Query) Memories() int {
	if q.rarity == nil {
		return 0
	}
	return q.rarity.memories
}

// Known is the share of the query's weight that is in terms which some memory holds.
func (q *Query) Known() float64 {
	var known Match
	for term, place := range q.places {
		if q.rarity.counts[term] > 0 {
			known.set(place)
		}
	}
	return q.Share(known)
}

// Match is a set of a query's terms.
type Match [maxQueryTerms / 64]uint64

// Match returns the terms that a text or its tags hold.
func (q *Query) Match(text string, tags ...string) (m Match) {
	if q.Len() == 0 {
		return m
	}
	for t := range tokens(withTags(text, tags)) {
		if q.openings[t.opening()] {
			if place, ok := q.places[t.id()]; ok {
				m.set(place)
			}
		}
	}
	return m
}

// Weight adds up the rarity of the terms, in nats.
func (q *Query) Weight(m Match) (sum float64) {
	for place := range m.places() {
		sum += q.weights[place]
	}
	return sum
}

// Share is the terms' part of the query's weight, from 0 to 1.
func (q *Query) Share(m Match) float64 {
	if m.Empty() {
		return 0
	}
	return q.Weight(m) / q.total
}

// Rarest is the weight of the rarest of the terms, against that of a term which one memory holds.
func (q *Query) Rarest(m Match) float64 {
	for place := range m.places() {
		return q.weights[place] / q.rarity.idfOf(1)
	}
	return 0
}

// Best returns the first of the passages that holds the most of the query, and what it holds.
func (q *Query) Best(passages []string) (best int, match Match) {
	for i, passage := range passages {
		if m := q.Match(passage); q.Weight(m) > q.Weight(match) {
			best, match = i, m
		}
	}
	return best, match
}

func (m *Match) set(place int) { m[place/64] |= 1 << (place % 64) }

func (m Match) places() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, set := range m {
			for ; set != 0; set &= set - 1 {
				if !yield(i*64 + bits.TrailingZeros64(set)) {
					return
				}
			}
		}
	}
}

// Empty reports whether there are no terms.
func (m Match) Empty() bool { return m == Match{} }

// With returns the terms that are in either.
func (m Match) With(other Match) Match {
	for i := range m {
		m[i] |= other[i]
	}
	return m
}

// Without returns the terms that other lacks.
func (m Match) Without(other Match) Match {
	for i := range m {
		m[i] &^= other[i]
	}
	return m
}
