package search

import (
	"cmp"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/ptr"
	"github.com/stemma-memory/stemma/internal/text"
)

const (
	defaultHits = 5
	maxHits     = 200
	// tieBreaker is the confidence weight of a search that sends none.
	tieBreaker = 0.02
)

// question is a search that has passed its checks.
type question struct {
	filter
	text         string
	limit        int
	weight       float64
	minRelevance float64
	zone         *time.Location
}

func newQuestion(s api.Search, now time.Time, defaultZone *time.Location) (q question, err error) {
	q = question{text: text.Canonical(s.Query), limit: ptr.Or(s.Limit, defaultHits), weight: ptr.Or(s.ConfidenceWeight, tieBreaker), minRelevance: ptr.Or(s.MinRelevance, 0), zone: defaultZone}
	if q.limit < 1 || q.limit > maxHits {
		return q, problem.Invalidf("limit", "is %d; send a number from 1 to %d", q.limit, maxHits)
	}
	err = cmp.Or(
		text.CheckShare("confidence_weight", s.ConfidenceWeight),
		text.CheckShare("min_relevance", s.MinRelevance),
		text.CheckUnlessEmpty("reference", s.Reference, text.CheckName),
	)
	if s.Reference != "" && !s.Record {
		err = problem.Invalidf("reference", "is kept only with a record; send record: true, or leave it out")
	}
	if err != nil {
		return q, err
	}
	if s.TimeZone != nil {
		if q.zone, err = text.ParseZone("time_zone", *s.TimeZone); err != nil {
			return q, err
		}
	}
	q.filter, err = newFilter(s, now, q.zone)
	return q, err
}

func (q *question) score(relevance, confidence float64) float64 {
	return relevance * (1 - q.weight + q.weight*confidence)
}
