package ranking

import "math"

// Signal is one thing that speaks for a memory, or against it.
type Signal struct {
	Name string
	// Against is true if its weight can't be above zero. Otherwise it can't be below.
	Against bool
	// Fixed is the weight of a signal that the development sets can't teach.
	Fixed   float64
	measure func(*field, *entry) float64
}

// Signals are described for users in docs/concepts.md. A new one gets a line here, and its weight from bench/fit.
var Signals = []Signal{
	{Name: "meaning", measure: func(_ *field, e *entry) float64 { return e.Meaning }},
	{Name: "among_nearest", measure: func(_ *field, e *entry) float64 { return one(e.Near) }},
	{Name: "bm25", measure: func(f *field, e *entry) float64 { return bend(e.BM25) * one(!e.terms.Empty()) }},
	{Name: "keyword_share", measure: func(f *field, e *entry) float64 { return f.Keywords.Share(e.terms) }},
	{Name: "keyword_rarity", measure: (*field).keywordRarity},
	{Name: "rarest_keyword", measure: func(f *field, e *entry) float64 { return f.Keywords.Rarest(e.terms) }},
	{Name: "own_id", Fixed: 30, measure: func(_ *field, e *entry) float64 { return one(e.Named) }},
	{Name: "graph", Fixed: 12, measure: func(_ *field, e *entry) float64 { return e.Lead }},

	{Name: "keywords_nearby", measure: (*field).keywordsNearby},
	{Name: "after_match", measure: func(f *field, e *entry) float64 { return f.loan(e, e.before[0]) }},
	{Name: "before_match", measure: func(f *field, e *entry) float64 { return f.loan(e, e.after[0]) }},
	{Name: "two_from_match", measure: func(f *field, e *entry) float64 { return f.loan(e, e.before[1], e.after[1]) }},
	{Name: "answers_match", measure: (*field).answersMatch},
	{Name: "best_in_source", measure: func(f *field, e *entry) float64 { return max(e.excess, f.loan(e, f.bySource[e.Source]...)) }},
	{Name: "matches_in_source", measure: (*field).matchesInSource},
	{Name: "best_of_day", measure: (*field).bestOfDay},

	{Name: "period", measure: (*field).period},
	{Name: "match_in_period", measure: func(f *field, e *entry) float64 { return f.period(e) * e.match }},
	{Name: "tells_of_period", measure: (*field).tellsOfPeriod},
	{Name: "tells_when", measure: func(f *field, e *entry) float64 { return one(f.asksWhen && e.tellsTime) }},

	{Name: "other_speaker", Against: true, measure: func(f *field, e *entry) float64 { return one(f.namesSpeaker && e.isTurn() && !e.named) }},
	{Name: "impersonal_turn", Against: true, measure: func(_ *field, e *entry) float64 { return one(e.isTurn() && !e.firstPerson) }},
	{Name: "short_turn", Against: true, measure: func(_ *field, e *entry) float64 { return one(e.isTurn()) / (1 + e.words/8) }},
	{Name: "question", Against: true, measure: func(_ *field, e *entry) float64 { return one(e.asks) }},
	{Name: "filler", Against: true, Fixed: -3, measure: func(_ *field, e *entry) float64 { return one(e.filler && e.terms.Empty()) }},
	{Name: "opens_dialogue", measure: func(_ *field, e *entry) float64 { return one(e.isTurn() && e.Opens) }},
	{Name: "names", measure: func(_ *field, e *entry) float64 { return math.Log1p(float64(min(e.names, 4))) }},
	{Name: "dated_turn", measure: func(_ *field, e *entry) float64 { return one(e.isTurn() && e.tellsTime) }},
}

// keywordRarity grows with the evidence in the shared words, however many others the query has.
func (f *field) keywordRarity(e *entry) float64 { return math.Log1p(f.Keywords.Weight(e.terms)) }

// keywordsNearby is the share of the query that a memory lacks and its neighbours have.
func (f *field) keywordsNearby(e *entry) float64 {
	terms := e.terms
	for _, near := range []*entry{e.before[0], e.before[1], e.after[0]} {
		if f.lends(near, e) {
			terms = terms.With(near.terms)
		}
	}
	return f.Keywords.Share(terms.Without(e.terms))
}

func (f *field) answersMatch(e *entry) float64 {
	previous := e.before[0]
	if previous == nil || !previous.asks || e.isTurn() && e.speaker == previous.speaker {
		return 0
	}
	return f.loan(e, previous)
}

func (f *field) matchesInSource(e *entry) float64 {
	sum := e.excess
	for _, other := range f.bySource[e.Source] {
		sum += f.loan(e, other)
	}
	return math.Log1p(sum)
}

// bestOfDay favours the day of a good match, since one event leaves several traces.
func (f *field) bestOfDay(e *entry) (best float64) {
	for _, other := range f.byDay[e.day] {
		best = max(best, other.excess)
	}
	return best
}
