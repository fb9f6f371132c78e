package search

import (
	"cmp"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/ptr"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/index"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// filter says which memories a search may return.
type filter struct {
	// index holds all but the confidence floor.
	index         vectorrepo.Filter
	metadata      memory.Filter
	minConfidence float64
	after, before *time.Time
	viewpoint     memory.Viewpoint
	sourceTypes   []string
	// sources is empty if any will do.
	sources map[string]bool
}

func newFilter(s api.Search, now time.Time, zone *time.Location) (f filter, err error) {
	err = cmp.Or(
		text.CheckShare("min_confidence", s.MinConfidence),
		text.CheckEach("source_types", s.SourceTypes, memory.CheckSourceType),
		text.CheckEach("source_ids", s.SourceIDs, text.CheckID),
		text.CheckEach("kinds", s.Kinds, memory.CheckKind),
		text.CheckEach("tags", s.Tags, text.CheckName),
	)
	if err != nil {
		return f, err
	}
	f.minConfidence, f.sources = ptr.Or(s.MinConfidence, 0), lists.Set(s.SourceIDs)
	if f.metadata, err = memory.ParseFilter("filter", s.Filter); err != nil {
		return f, err
	}
	f.index = index.MetadataFilter(f.metadata)
	f.index.Labels = append(f.index.Labels, labelGroups(s)...)
	f.sourceTypes, f.viewpoint = s.SourceTypes, memory.Viewpoint{Now: now, Outdated: s.IncludeOutdated}
	if f.viewpoint.AsOf, err = text.ParseOptionalTime("as_of", s.AsOf, zone); err != nil {
		return f, err
	}
	index.RestrictTo(&f.index, f.viewpoint)
	index.RestrictToKinds(&f.index, s.Kinds)

	// The index counts in microseconds. Its range is rounded outwards, and passes checks the times themselves.
	if f.after, err = text.ParseOptionalTime("observed_after", s.ObservedAfter, zone); err != nil {
		return f, err
	} else if f.after != nil {
		f.index.ObservedFrom = new(f.after.UnixMicro())
	}
	if f.before, err = text.ParseOptionalTime("observed_before", s.ObservedBefore, zone); err == nil && f.before != nil {
		f.index.ObservedBefore = new(f.before.Add(time.Microsecond - 1).UnixMicro())
	}
	return f, err
}

func labelGroups(s api.Search) [][]string {
	var all []string
	for _, tag := range s.Tags {
		all = append(all, index.TagLabel(text.Canonical(tag)))
	}

	groups := lists.Map(all, func(label string) []string { return []string{label} })
	if len(s.SourceTypes) > 0 {
		groups = append(groups, lists.Map(s.SourceTypes, index.TypeLabel))
	}
	if len(s.SourceIDs) > 0 {
		groups = append(groups, append(lists.Map(s.SourceIDs, index.SourceLabel), index.ManySourcesLabel))
	}
	return groups
}

// passes checks a memory exactly, as the record has it, in all but its sources.
func (f *filter) passes(m *memory.Memory, a memory.Assessment, policy memory.Policy) bool {
	observed := a.Leading.ObservedAt
	if a.Confidence < f.minConfidence || f.after != nil && observed.Before(*f.after) || f.before != nil && !observed.Before(*f.before) {
		return false
	}
	if !f.viewpoint.Shows(m.Validity()) || len(f.sourceTypes) > 0 && !slices.Contains(f.sourceTypes, string(a.Leading.SourceType)) {
		return false
	}
	point := index.PointOf("", m, policy)
	return f.index.Admits(&point) && f.metadata.Matches(m.Metadata)
}
