package ranking

import "math"

// manyMemories is the size from which a namespace counts as large.
const manyMemories = 1500

// TopicSignals tell whether a namespace holds anything on a query's subject.
// Those that measure a candidate count with their highest value.
var TopicSignals = []Signal{
	{Name: "constant", Against: true, measure: func(*field, *entry) float64 { return 1 }},
	{Name: "meaning", measure: func(f *field, e *entry) float64 { return e.Meaning * (1 - f.filler(e)) }},
	{Name: "match", measure: func(f *field, e *entry) float64 { return e.match * (1 - f.filler(e)) }},
	{Name: "keyword_share", measure: func(f *field, e *entry) float64 { return f.Keywords.Share(e.terms) }},
	{Name: "keyword_rarity", measure: (*field).keywordRarity},
	{Name: "known_words", measure: func(f *field, _ *entry) float64 { return f.Keywords.Known() }},
	{Name: "names_speaker", measure: func(f *field, _ *entry) float64 { return one(f.namesSpeaker) }},
	{Name: "period", measure: (*field).period},
	{Name: "stands_out", measure: func(f *field, e *entry) float64 { return e.excess * one(len(f.entries) >= ordinaryRank) }},
	// Among more memories, and for more words, something matches by chance.
	{Name: "memories", Against: true, measure: func(f *field, _ *entry) float64 {
		return math.Log1p(float64(min(f.Keywords.Memories(), manyMemories)) / ordinaryRank)
	}},
	{Name: "query_length", Against: true, measure: func(f *field, _ *entry) float64 { return math.Log1p(float64(f.Keywords.Len())) }},
}

func (f *field) topic() []float64 {
	values := make([]float64, len(TopicSignals))
	for i, signal := range TopicSignals {
		for _, e := range f.entries {
			values[i] = max(values[i], signal.measure(f, e))
		}
	}
	return values
}

// keywordRarity grows with the evidence in the shared words, however many others the query has.
func (f *field) keywordRarity(e *entry) float64 { return math.Log1p(f.Keywords.Weight(e.terms)) }
