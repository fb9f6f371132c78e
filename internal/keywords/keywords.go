// Package keywords turns text into the sparse vectors of BM25. A memory's
// vector holds the term-frequency half of the formula and a query's the
// rarity half, so an index only has to take their dot product.
package keywords

import (
	"cmp"
	"hash/fnv"
	"maps"
	"math"
	"slices"
)

// Vector is sparse, with Terms in ascending order.
type Vector struct {
	Terms   []uint32
	Weights []float32
}

const (
	k1 = 1.2
	// b is below the usual 0.75: memories are short, and a longer one says more rather than the same in more words.
	b = 0.4
	// usualLength stands in for the mean length in terms: the true mean would
	// change every stored vector with each write.
	usualLength = 32
	// characterWeight is that of one character of a run without spaces, against a pair of them.
	characterWeight = 0.5
	// maxQueryTerms bounds the work that a very long query causes.
	maxQueryTerms = 256
)

// Document returns the vector of a memory's text.
func Document(text string) Vector {
	counts, length := map[uint32]float64{}, 0.0
	for t := range tokens(text) {
		counts[t.id()]++
		if t.kind != character {
			length++
		}
	}
	for term, n := range counts {
		counts[term] = n * (k1 + 1) / (n + k1*(1-b+b*length/usualLength))
	}
	return vectorOf(counts)
}

// Rarity counts in how many of a namespace's memories each term occurs.
type Rarity struct {
	memories int
	counts   map[uint32]int32
}

// NewRarity counts the terms of a sample of memories.
func NewRarity(sample [][]uint32) *Rarity {
	r := &Rarity{memories: len(sample), counts: map[uint32]int32{}}
	for _, terms := range sample {
		for _, term := range terms {
			r.counts[term]++
		}
	}
	return r
}

// Memories is the size of the sample.
func (r *Rarity) Memories() int { return r.memories }

// Terms is the number of distinct terms in the sample.
func (r *Rarity) Terms() int { return len(r.counts) }

// idf counts an unseen term as seen once, since only a memory that holds it can score on it.
func (r *Rarity) idf(term uint32) float64 {
	n := float64(max(r.counts[term], 1))
	return math.Log(1 + (max(float64(r.memories), n)-n+0.5)/(n+0.5))
}

// Query returns the vector of a search. Its weights sum to 1, so a memory of
// usual length that holds each term once scores 1. Stop words count only in a
// query that has nothing else.
func (r *Rarity) Query(text string) Vector {
	weights, stopWords := map[uint32]float64{}, map[uint32]float64{}
	for t := range tokens(text) {
		switch id := t.id(); t.kind {
		case stopWord:
			stopWords[id] = r.idf(id)
		case character:
			weights[id] = characterWeight * r.idf(id)
		default:
			weights[id] = r.idf(id)
		}
	}
	if len(weights) == 0 {
		weights = stopWords
	}

	terms := slices.SortedFunc(maps.Keys(weights), func(x, y uint32) int {
		return cmp.Or(cmp.Compare(weights[y], weights[x]), cmp.Compare(x, y))
	})
	terms = terms[:min(len(terms), maxQueryTerms)]
	total, shares := 0.0, make(map[uint32]float64, len(terms))
	for _, term := range terms {
		total += weights[term]
	}
	for _, term := range terms {
		shares[term] = weights[term] / total
	}
	return vectorOf(shares)
}

func vectorOf(weights map[uint32]float64) Vector {
	v := Vector{Terms: slices.Sorted(maps.Keys(weights)), Weights: make([]float32, len(weights))}
	for i, term := range v.Terms {
		v.Weights[i] = float32(weights[term])
	}
	return v
}

func (t token) id() uint32 {
	h := fnv.New32a()
	h.Write([]byte(t.text))
	return h.Sum32()
}
