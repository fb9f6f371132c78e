package e2e

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"time"

	"pgregory.net/rapid"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/lists"
)

// selection is the operation that forgets by a selector.
type selection struct{ api.Forgetting }

func (o selection) send(c apitest.Client, _ *apitest.Clock) apitest.Reply {
	return c.Do("POST", "forget", o.Forgetting)
}

// mentionPool has a string for each place that is read, and parts of words, which match nothing.
var mentionPool = []string{"PORTO", "e1", "根特", "z", "nick", "red car", "c", "home", "ｐｏｒｔｏ", "e2", "名", "patched", "y", "car", "port", "ed car"}

// filterPool has the metadata that meets each filter.
var filterPool = map[string][]string{`{"n":1}`: {`{"n":1}`}, `{"n":{"gte":1}}`: {`{"n":1}`, `{"n":2}`}, `{"n":{"exists":false}}`: {"{}"}}

func (m *model) drawSelector(t *rapid.T) (s api.Selector) {
	some := func(label string, pool ...string) []string {
		return rapid.SliceOfN(rapid.SampledFrom(pool), 1, 2).Draw(t, label)
	}
	day := func() *string {
		return new(apitest.Epoch.AddDate(0, 0, -pick(t, "day", 7, 0, 40)).Format(time.DateOnly))
	}
	fields := []string{"mentions", "entity", "sources", "mentions", "tags", "filter", "ids", "kinds"}
	if !slices.ContainsFunc(m.live(), func(it *item) bool { return len(m.observed(it)) > 1 }) {
		fields = append(fields, "after", "before")
	}
	for _, field := range some("fields", fields...) {
		switch field {
		case "mentions":
			s.Mentions = some("mentions", mentionPool...)
		case "entity":
			s.Entity = new(pick(t, "entity", entityPool...) + pick(t, "typed", "#thing", ""))
		case "sources":
			s.SourceIDs = some("sources", sourcePool...)
		case "tags":
			s.Tags = some("tags", "b", "c", "a", "patched")
		case "filter":
			s.Filter = api.Object(pick(t, "filter", `{"n":1}`, `{"n":{"gte":1}}`, `{"n":{"exists":false}}`))
		case "after":
			s.ObservedAfter = day()
		case "before":
			s.ObservedBefore = day()
		case "ids":
			s.IDs = some("ids", idPool...)
		case "kinds":
			s.Kinds = some("kinds", "note", "fact")
		}
	}
	if s.ObservedAfter != nil {
		s.ObservedBefore = nil // An empty range may be refused.
	}
	return s
}

// drawSelection tries a few times for a selector that reaches a memory with descendants, or an entity.
func (m *model) drawSelection(t *rapid.T) selection {
	s := m.drawSelector(t)
	for range pick(t, "tries", 6, 0, 6) {
		if entities, _ := m.inGraph(s); slices.ContainsFunc(entities, m.hasEntity) || len(m.leadingTo(parentsOf, m.selected(s)...)) > 0 {
			break
		}
		s = m.drawSelector(t)
	}
	return selection{api.Forgetting{Select: s, Cascade: pick(t, "cascade", nil, new(false), new(true), new(false)), DryRun: oneIn(t, "dry run", 6)}}
}

func entityOf(s api.Selector) string { return strings.TrimSuffix(*s.Entity, "#thing") }

// mentionsAny knows only the pools, in which words are set apart by single spaces and Chinese has none.
func mentionsAny(places, mentions []string) bool {
	fold := func(s string) string {
		return strings.ToLower(strings.Map(func(r rune) rune {
			if r >= '！' && r <= '～' {
				return r - '！' + '!'
			}
			return r
		}, s))
	}
	for _, mention := range mentions {
		if mention = fold(mention); mention[0] < 0x80 {
			mention = " " + mention + " "
		}
		if slices.ContainsFunc(places, func(place string) bool { return strings.Contains(" "+fold(place)+" ", mention) }) {
			return true
		}
	}
	return false
}

// words returns all that a memory holds, of its old texts too.
func (it *item) words() (places []string) {
	for _, e := range it.log {
		places = append(append(places, e.Text), e.Tags...)
		if e.Claim != nil {
			places = append(places, e.Claim.Key, e.Claim.Value)
		}
		for _, c := range e.claims {
			if c.subject != "" {
				places = append(places, c.subject, c.nick)
			}
		}
	}
	return places
}

// namesOf includes the aliases that only an old text gave.
func (m *model) namesOf(entity string) []string {
	claims, names := slices.Clone(m.claims), []string{entity}
	for _, it := range m.live() {
		for _, e := range it.log {
			claims = append(claims, e.claims...)
		}
	}
	for _, c := range claims {
		if c.subject == entity {
			names = add(names, c.nick)
		}
	}
	return names
}

// observed returns the day of the leading statement, or several if the lead is tied, which the contract leaves open.
func (m *model) observed(it *item) (days []string) {
	best := slices.Max(lists.Map(it.voices(), func(v entry) float64 { return m.weight(it, v) }))
	for _, v := range it.voices() {
		if m.weight(it, v) > best*(1-1e-9) {
			days = add(days, v.observed.Format(time.DateOnly))
		}
	}
	return days
}

func (m *model) selects(s api.Selector, it *item) bool {
	v, day := m.view(it), m.observed(it)[0]
	return (s.IDs == nil || slices.Contains(s.IDs, it.id)) &&
		(s.SourceIDs == nil || slices.ContainsFunc(s.SourceIDs, func(source string) bool { return slices.Contains(v.Sources, source) })) &&
		!slices.ContainsFunc(s.Tags, func(tag string) bool { return !slices.Contains(v.Tags, tag) }) &&
		(s.Kinds == nil || slices.Contains(s.Kinds, "note")) &&
		(s.Filter == nil || slices.Contains(filterPool[string(s.Filter)], v.Metadata)) &&
		(s.ObservedAfter == nil || day >= *s.ObservedAfter) &&
		(s.ObservedBefore == nil || day < *s.ObservedBefore) &&
		(s.Mentions == nil || mentionsAny(it.words(), s.Mentions)) &&
		(s.Entity == nil || mentionsAny(it.words(), m.namesOf(entityOf(s))))
}

func (m *model) selected(s api.Selector) []*item {
	return slices.DeleteFunc(m.live(), func(it *item) bool { return !m.selects(s, it) })
}

// inGraph returns the entities that go with the memories, and the names for which an assertion
// outside any memory goes. There are none unless entity or mentions is all that the selector gives.
func (m *model) inGraph(s api.Selector) (entities, names []string) {
	switch {
	case reflect.DeepEqual(s, api.Selector{Entity: s.Entity}):
		return []string{entityOf(s)}, m.namesOf(entityOf(s))
	case reflect.DeepEqual(s, api.Selector{Mentions: s.Mentions}):
		return slices.DeleteFunc(slices.Clone(entityPool), func(entity string) bool { return !mentionsAny(m.namesOf(entity), s.Mentions) }), s.Mentions
	}
	return nil, nil
}

// forget returns the ids of what goes.
func (m *model) forget(f api.Forgetting) []string {
	doomed := m.selected(f.Select)
	entities, names := m.inGraph(f.Select)
	cascades := f.Cascade == nil || *f.Cascade
	if cascades {
		doomed = append(doomed, m.leadingTo(parentsOf, doomed...)...)
	}
	deleted := idsOf(doomed)
	if f.DryRun {
		return deleted
	}
	for _, entity := range entities {
		m.unclaim(entity)
	}
	m.claims = slices.DeleteFunc(m.claims, func(c *claimed) bool { return mentionsAny([]string{c.subject, c.nick}, names) })
	if cascades {
		m.remove(doomed)
	}
	for _, it := range doomed {
		it.trail = true
	}
	return deleted
}

// checkFinding wants the selected memories as they are listed, in that order, each with its history.
func (m *model) checkFinding(t *rapid.T, c apitest.Client, s api.Selector, listed []view) {
	request := api.Finding{Select: s, Limit: pick(t, "limit", nil, new(2))}
	encoded, _ := json.Marshal(s)
	what := "found by " + string(encoded)
	if s.Entity != nil && !m.hasEntity(entityOf(s)) {
		equal(t, what, refusalOf(c, "POST", "find", request).Code, "not_found")
		return
	}
	var got []view
	for more := true; more; more = request.Cursor != "" {
		page := apitest.Call[api.Page[api.Found]](c, "POST", "find", request)
		for _, found := range page.Items {
			got = append(got, viewOf(found.Memory))
			equal(t, "the history of "+found.ID, found.History, apitest.All[api.Event](c, "memories/"+found.ID+"/history"))
		}
		request.Cursor = page.NextCursor
	}
	selected := idsOf(m.selected(s))
	equal(t, what, got, slices.DeleteFunc(slices.Clone(listed), func(v view) bool { return !slices.Contains(selected, v.ID) }))
}
