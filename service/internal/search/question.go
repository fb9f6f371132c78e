package search

import (
	"cmp"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/ptr"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/index"
	"github.com/stemma-memory/stemma/vectorrepo"
)

const (
	defaultHits = 5
	maxHits     = 200
)

// question is a search that has passed its checks.
type question struct {
	text          string
	limit         int
	minConfidence float64
	weight        float64
	// filter holds all but the confidence floor, which depends on the time.
	filter        vectorrepo.Filter
	after, before *time.Time
	// sources is empty if any will do.
	sources map[string]bool
}

func newQuestion(s api.Search) (q question, err error) {
	q = question{text: text.Canonical(s.Query), limit: ptr.Or(s.Limit, defaultHits), minConfidence: ptr.Or(s.MinConfidence, 0), weight: ptr.Or(s.ConfidenceWeight, 0.5)}
	if q.limit < 1 || q.limit > maxHits {
		return q, problem.Invalidf("limit", "is %d; send a number from 1 to %d", q.limit, maxHits)
	}
	err = cmp.Or(
		text.Check("query", s.Query, text.MaxText),
		text.CheckShare("min_confidence", s.MinConfidence),
		text.CheckShare("confidence_weight", s.ConfidenceWeight),
		text.CheckEach("source_types", s.SourceTypes, memory.CheckSourceType),
		text.CheckEach("source_ids", s.SourceIDs, text.CheckID),
		text.CheckEach("tags", s.Tags, text.CheckName),
	)
	if err != nil {
		return q, err
	}
	q.sources = lists.Set(s.SourceIDs)
	if q.filter.Labels, err = labelGroups(s); err != nil {
		return q, err
	}

	// The index counts in microseconds. Its range is rounded outwards, and passes checks the times themselves.
	if q.after, err = text.ParseOptionalTime("observed_after", s.ObservedAfter); err != nil {
		return q, err
	} else if q.after != nil {
		q.filter.ObservedFrom = new(q.after.UnixMicro())
	}
	if q.before, err = text.ParseOptionalTime("observed_before", s.ObservedBefore); err == nil && q.before != nil {
		q.filter.ObservedBefore = new(q.before.Add(time.Microsecond - 1).UnixMicro())
	}
	return q, err
}

func labelGroups(s api.Search) ([][]string, error) {
	var all []string
	if s.Filter != nil {
		filter, err := memory.ParseMetadata("filter", s.Filter)
		if err != nil {
			return nil, err
		}
		scalars, others := filter.Scalars()
		if len(others) > 0 {
			return nil, problem.Invalidf("filter."+lists.Distinct(others)[0], "must be a string, a number or a boolean")
		}
		all = index.MetadataLabels(scalars)
	}
	for _, tag := range s.Tags {
		all = append(all, index.TagLabel(text.Canonical(tag)))
	}
	if !s.IncludeOutdated {
		all = append(all, index.StatusLabel(memory.Current))
	}

	groups := lists.Map(all, func(label string) []string { return []string{label} })
	if len(s.SourceTypes) > 0 {
		groups = append(groups, lists.Map(s.SourceTypes, index.TypeLabel))
	}
	if len(s.SourceIDs) > 0 {
		groups = append(groups, append(lists.Map(s.SourceIDs, index.SourceLabel), index.ManySourcesLabel))
	}
	return groups, nil
}

// passes checks a memory exactly, as the record has it, in all but its sources.
func (q *question) passes(m *memory.Memory, a memory.Assessment, policy memory.Policy) bool {
	observed := a.Leading.ObservedAt
	if a.Confidence < q.minConfidence || q.after != nil && observed.Before(*q.after) || q.before != nil && !observed.Before(*q.before) {
		return false
	}
	point := index.PointOf("", m, policy)
	return q.filter.Admits(&point)
}

func (q *question) score(relevance, confidence float64) float64 {
	return relevance * (1 - q.weight + q.weight*confidence)
}
