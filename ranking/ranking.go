// Package ranking says how relevant memories are to a query. Measure gives each
// candidate a value for every signal in signals.go, and a Model turns those
// into points and a relevance. The weights in weights.json come from bench/fit.
//
// The package is pure: it touches no store, model or clock.
package ranking

import (
	"time"

	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/knowledge/rules"
)

// Query is what was asked.
type Query struct {
	Text     string
	Keywords *keywords.Query
	// HasVector is false if the search runs on keywords alone.
	HasVector bool
	// Periods are the times that the text names.
	Periods []rules.Span
	// Isolated ranks each memory as if nothing else came from its source.
	Isolated bool
}

// Found is what is known of a memory before its text is read.
type Found struct {
	// Meaning is near 0 for an unrelated text and 1 for the query's own.
	Meaning float64
	// Near is true if the memory was among the nearest vectors. If not, Meaning is the most that it can be.
	Near bool
	// BM25 is 1 for a text of usual length that holds each of the query's terms once.
	BM25 float64
	// InPeriod is true if it is among the best from a time that the query names.
	InPeriod bool
	// Lead is how strongly the entity graph points at it, from 0 to 1.
	Lead float64
	// Named is true if the query holds its id.
	Named bool
}

// Promise is a rough relevance, which decides whose texts are read.
func (f Found) Promise() float64 {
	return 0.6*max(f.Meaning, 0) + 0.4*bend(f.BM25) + 0.3*one(f.InPeriod) + f.Lead + 2*one(f.Named)
}

// bend keeps BM25 near 1 for the short or repetitive texts that pass it.
func bend(bm25 float64) float64 { return bm25 / (1 + 0.55*bm25) }

// Candidate is a memory to be ranked.
type Candidate struct {
	Found
	Text     string
	Tags     []string
	Source   string
	Observed time.Time
	// Before and After are the candidates one and two steps away in its source, where those are known.
	Before, After [2]*Candidate
}

// Measurements hold all that a Model needs.
type Measurements struct {
	HasVector bool
	// Values has a row for each candidate, in the order of Signals.
	Values [][]float64
	// Topic is in the order of TopicSignals.
	Topic []float64
	// Certainty is the least chance that the query is on topic, since it names a memory or an entity.
	Certainty float64
	// Passages are what a reranker should read of each candidate.
	Passages []string
	// Excerpts are "" for the candidates that are short.
	Excerpts []string
}

// Measure gives every signal a value for each candidate.
func Measure(q Query, candidates []*Candidate) Measurements {
	f := newField(q, candidates)
	m := Measurements{HasVector: q.HasVector, Topic: f.topic()}
	for _, e := range f.entries {
		values := make([]float64, len(Signals))
		for i, signal := range Signals {
			values[i] = signal.measure(f, e)
		}
		m.Values, m.Passages, m.Excerpts = append(m.Values, values), append(m.Passages, e.inContext()), append(m.Excerpts, e.excerpt)
		m.Certainty = max(m.Certainty, e.Lead, one(e.Named))
	}
	return m
}

func one(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
