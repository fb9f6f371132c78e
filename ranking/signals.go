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

// Signals are described for users in docs/search.md. A new one gets a line here, and its weight from bench/fit.
var Signals = []Signal{
	{Name: "meaning", measure: func(_ *field, e *entry) float64 { return e.Meaning }},
	{Name: "among_nearest", measure: func(_ *field, e *entry) float64 { return one(e.Near) }},
	{Name: "bm25", measure: func(f *field, e *entry) float64 { return bend(e.BM25) * one(!e.terms.Empty()) }},
	{Name: "keyword_share", measure: func(f *field, e *entry) float64 { return f.Keywords.Share(e.terms) }},
	{Name: "rarest_keyword", measure: func(f *field, e *entry) float64 { return f.Keywords.Rarest(e.terms) }},
	{Name: "own_id", Fixed: 30, measure: func(_ *field, e *entry) float64 { return one(e.Named) }},
	{Name: "graph", Fixed: 12, measure: func(_ *field, e *entry) float64 { return e.Lead }},

	{Name: "keywords_nearby", measure: (*field).keywordsNearby},
	{Name: "after_match", measure: func(f *field, e *entry) float64 { return f.loan(e, e.before[0]) }},
	{Name: "two_from_match", measure: func(f *field, e *entry) float64 { return f.loan(e, e.before[1], e.after[1]) }},
	{Name: "best_in_source", measure: func(f *field, e *entry) float64 { return max(e.excess, f.loan(e, f.bySource[e.Source]...)) }},

	{Name: "period", measure: (*field).period},
	{Name: "tells_when", measure: func(f *field, e *entry) float64 { return one(f.asksWhen && e.isTurn() && e.tellsTime) }},

	{Name: "other_speaker", Against: true, measure: func(f *field, e *entry) float64 { return one(f.namesSpeaker && e.isTurn() && !e.named) }},
	{Name: "impersonal_turn", Against: true, measure: func(_ *field, e *entry) float64 { return one(e.isTurn() && !e.firstPerson) }},
	{Name: "filler", Against: true, Fixed: -8, measure: (*field).filler},
	{Name: "names_in_turn", measure: func(_ *field, e *entry) float64 { return one(e.isTurn()) * math.Log1p(float64(min(e.names, 4))) }},
}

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

// filler is 1 for pleasantries, unless they are what the query asks for.
func (f *field) filler(e *entry) float64 { return one(e.filler && f.Keywords.Share(e.terms) < 0.5) }
