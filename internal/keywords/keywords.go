// Package keywords turns text into the sparse vectors of BM25. A memory's
// vector holds the term-frequency half of the formula and a query's the
// rarity half, so an index only has to take their dot product.
package keywords

import (
	"maps"
	"math"
	"slices"
	"strings"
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
)

// Document returns the vector of a memory's text and tags.
func Document(text string, tags ...string) Vector {
	counts, length := map[uint32]float64{}, 0.0
	for t := range tokens(withTags(text, tags)) {
		counts[t.id()]++
		if t.kind == word || t.kind == stopWord || t.kind == pair {
			length++
		}
	}
	for term, n := range counts {
		counts[term] = n * (k1 + 1) / (n + k1*(1-b+b*length/usualLength))
	}
	return vectorOf(counts)
}

func withTags(text string, tags []string) string {
	return strings.Join(append([]string{text}, tags...), "\n")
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
func (r *Rarity) idf(term uint32) float64 { return r.idfOf(float64(max(r.counts[term], 1))) }

func (r *Rarity) idfOf(n float64) float64 {
	return math.Log(1 + (max(float64(r.memories), n)-n+0.5)/(n+0.5))
}

func vectorOf(weights map[uint32]float64) Vector {
	v := Vector{Terms: slices.Sorted(maps.Keys(weights)), Weights: make([]float32, len(weights))}
	for i, term := range v.Terms {
		v.Weights[i] = float32(weights[term])
	}
	return v
}
