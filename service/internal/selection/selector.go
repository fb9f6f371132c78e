// Package selection finds exactly the memories that a selector selects. It scans
// the record through a reader that it is handed, a page at a time, and changes nothing.
package selection

import (
	"cmp"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

// maxMentions bounds the work on each text.
const maxMentions = 100

// Selector is one that has passed its checks.
type Selector struct {
	api.Selector
	filter        memory.Filter
	after, before *time.Time
	policy        memory.Policy
}

// Parse checks a selector. A bare date is midnight in zone.
func Parse(s api.Selector, policy memory.Policy, zone *time.Location) (Selector, error) {
	parsed := Selector{Selector: s, policy: policy}
	var filterErr, afterErr, beforeErr error
	parsed.filter, filterErr = memory.ParseFilter("filter", s.Filter)
	parsed.after, afterErr = text.ParseOptionalTime("observed_after", s.ObservedAfter, zone)
	parsed.before, beforeErr = text.ParseOptionalTime("observed_before", s.ObservedBefore, zone)
	err := cmp.Or(
		checkList("ids", s.IDs, text.CheckID), checkList("source_ids", s.SourceIDs, text.CheckID), checkList("tags", s.Tags, text.CheckName),
		checkList("kinds", s.Kinds, memory.CheckKind), checkList("mentions", s.Mentions, text.CheckName),
		text.CheckOptional("entity", s.Entity, knowledge.CheckReference), filterErr, afterErr, beforeErr)
	switch {
	case err != nil:
	case len(s.Mentions) > maxMentions:
		err = problem.Invalidf("mentions", "has %d items; send at most %d", len(s.Mentions), maxMentions)
	case s.Filter != nil && len(parsed.filter) == 0:
		err = problem.Invalidf("filter", "is empty; give it a condition, or leave it out")
	case parsed.conditions() == 0:
		return parsed, problem.Invalidf("select", "selects by nothing; give ids, source_ids, tags, kinds, filter, observed_after, observed_before, mentions or entity")
	}
	return parsed, problem.Within("select.", err)
}

func checkList(field string, items []string, check func(field, item string) error) error {
	if items != nil && len(items) == 0 {
		return problem.Invalidf(field, "is empty; give it an item, or leave it out")
	}
	return text.CheckEach(field, items, check)
}

func (s Selector) conditions() (n int) {
	for _, given := range []bool{
		s.IDs != nil, s.SourceIDs != nil, s.Tags != nil, s.Kinds != nil, s.Filter != nil, s.after != nil, s.before != nil, s.Mentions != nil, s.Entity != nil,
	} {
		if given {
			n++
		}
	}
	return n
}

// OnlyNames reports whether entity or mentions is all that it gives.
func (s Selector) OnlyNames() bool {
	return s.conditions() == 1 && (s.Entity != nil || s.Mentions != nil)
}

// OnlySources reports whether source_ids is all that it gives.
func (s Selector) OnlySources() bool { return s.conditions() == 1 && s.SourceIDs != nil }

// passes checks what a memory shows of itself, but for its sources.
func (s Selector) passes(m *memory.Memory, now time.Time) bool {
	observed, tags := s.policy.Assess(m.Belief, now).Leading.ObservedAt, m.TagKeys()
	lacks := func(tag string) bool { return !slices.Contains(tags, text.Canonical(tag)) }
	return (s.Kinds == nil || slices.Contains(s.Kinds, string(m.Kind()))) && !slices.ContainsFunc(s.Tags, lacks) && s.filter.Matches(m.Metadata) &&
		(s.after == nil || !observed.Before(*s.after)) && (s.before == nil || observed.Before(*s.before))
}
