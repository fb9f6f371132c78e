package e2e

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"time"

	"pgregory.net/rapid"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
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

func drawSelector(t *rapid.T) (s api.Selector) {
	some := func(label string, pool ...string) []string {
		return rapid.SliceOfN(rapid.SampledFrom(pool), 1, 2).Draw(t, label)
	}
	day := func() *string {
		return new(apitest.Epoch.AddDate(0, 0, -pick(t, "day", 7, 0, 40)).Format(time.DateOnly))
	}
	for _, field := range some("fields", "mentions", "entity", "sources", "mentions", "tags", "filter", "after", "before", "ids", "kinds") {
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

func drawSelection(t *rapid.T) selection {
	return selection{api.Forgetting{Select: drawSelector(t), Cascade: pick(t, "cascade", nil, new(false), new(true), new(false)), DryRun: oneIn(t, "dry run", 6)}}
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

func (m *model) namesOf(entity string) []string {
	return append([]string{entity}, m.graph()[entity].Aliases...)
}

// observed is the time of the leading statement: the one that would give the most confidence alone, and of equals the latest.
func (m *model) observed(it *item) time.Time {
	return slices.MaxFunc(it.voices(), func(a, b entry) int {
		return cmp.Or(cmp.Compare(m.weight(it, a), m.weight(it, b)), a.observed.Compare(b.observed))
	}).observed
}

func (m *model) selects(s api.Selector, it *item) bool {
	v, day := m.view(it), m.observed(it).Format(time.DateOnly)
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

// matchingEntities go with the memories, if entity or mentions is all that the selector gives.
func (m *model) matchingEntities(s api.Selector) []string {
	switch {
	case reflect.DeepEqual(s, api.Selector{Entity: s.Entity}):
		return []string{entityOf(s)}
	case reflect.DeepEqual(s, api.Selector{Mentions: s.Mentions}):
		return slices.DeleteFunc(slices.Clone(entityPool), func(entity string) bool { return !mentionsAny(m.namesOf(entity), s.Mentions) })
	}
	return nil
}

// forget returns the ids of what goes.
func (m *model) forget(f api.Forgetting) []string {
	doomed, entities := m.selected(f.Select), m.matchingEntities(f.Select)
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
