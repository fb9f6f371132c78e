package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

// claimed is one entity or relation as somebody asserted it. The pools have one
// type and two relation names, so a subject is "name" or "source rel target".
type claimed struct {
	tick                int
	source, memory      string
	subject, meta, nick string
	weight              float64
	// at is set outside any memory.
	at time.Time
}

func claimsOf(tick int, source string, entities []api.EntityFact, relations []api.RelationFact) (claims []*claimed) {
	for _, e := range entities {
		claims = append(claims, &claimed{tick: tick, source: source, subject: e.Name, meta: string(e.Meta), nick: strings.Join(e.Aliases, "")})
	}
	for _, r := range relations {
		subject := strings.ReplaceAll(r.Source+" "+r.Rel+" "+r.Target, "#thing", "")
		claims = append(claims, &claimed{tick: tick, source: source, subject: subject, meta: string(r.Meta), weight: *r.Weight})
	}
	return claims
}

// subjectView is what the model and the service must agree on.
type subjectView struct {
	Meta                       map[string]int
	Aliases, Sources, Memories []string
	Weight                     float64
}

// graph returns every entity and relation, and each inferred edge under "implied …".
func (m *model) graph() map[string]subjectView {
	claims := slices.Clone(m.claims)
	for _, it := range m.live() {
		for _, e := range it.current() {
			claims = append(claims, e.claims...)
		}
	}
	slices.SortStableFunc(claims, func(a, b *claimed) int { return a.tick - b.tick })

	views := map[string]subjectView{}
	for _, c := range claims {
		if c.subject == "" {
			continue
		}
		shown := m.shown(c.subject)
		words := strings.Fields(shown)
		for _, subject := range []string{shown, words[0], words[len(words)-1]} {
			v := views[subject]
			v.Sources, v.Memories = add(v.Sources, c.source), add(v.Memories, c.memory)
			if subject == shown {
				v.Aliases, v.Weight = add(v.Aliases, c.nick), c.weight
				_ = json.Unmarshal([]byte(c.meta), &v.Meta) // No meta adds nothing.
			}
			views[subject] = v
		}
	}
	reach := maps.Clone(views)
	for _, via := range entityPool {
		for _, from := range entityPool {
			for _, to := range entityPool {
				_, first := reach[from+" contains "+via]
				_, second := reach[via+" contains "+to]
				if _, known := reach[from+" contains "+to]; first && second && !known && from != to {
					reach[from+" contains "+to], views["implied "+from+" "+to] = subjectView{}, subjectView{}
				}
			}
		}
	}
	return views
}

func add(list []string, name string) []string {
	if name == "" {
		return list
	}
	return set(append(list, name))
}

// unclaim blanks every claim that involves an entity, those of old texts too.
func (m *model) unclaim(entity string) {
	claims := slices.Clone(m.claims)
	for _, it := range m.all {
		for _, e := range it.log {
			claims = append(claims, e.claims...)
		}
	}
	// What an entity is shown as depends on the claims, so all are picked before any is cleared.
	claims = slices.DeleteFunc(claims, func(c *claimed) bool {
		return !slices.Contains(strings.Fields(m.shown(c.subject)), m.shown(entity))
	})
	for _, c := range claims {
		c.subject = ""
	}
}

// claimsFingerprint is what each source says in the statements of the current text.
func (it *item) claimsFingerprint() string {
	var parts []string
	for _, voice := range it.voices() {
		own := &item{log: slices.DeleteFunc(it.current(), func(e entry) bool { return e.source != voice.source })}
		for subject, v := range (&model{all: []*item{own}}).graph() {
			if slices.ContainsFunc(own.log, func(e entry) bool {
				return slices.ContainsFunc(e.claims, func(c *claimed) bool { return c.subject == subject })
			}) {
				parts = append(parts, fmt.Sprint(voice.source, subject, v))
			}
		}
	}
	return strings.Join(set(parts), ";")
}

// gone counts the entities and relations that one graph has and the next has not.
func gone(before, after map[string]subjectView) (counts [2]int) {
	for subject := range before {
		if _, stays := after[subject]; !stays && !strings.HasPrefix(subject, "implied") {
			counts[min(1, strings.Count(subject, " "))]++
		}
	}
	return counts
}

func graphOf(c apitest.Client) map[string]subjectView {
	views := map[string]subjectView{}
	view := func(e api.Evidence, aliases []string, weight float64) subjectView {
		v := subjectView{Aliases: set(aliases), Sources: e.Sources, Memories: e.Memories, Weight: weight}
		if e.SourceCount != len(e.Sources) || e.MemoryCount != len(e.Memories) {
			c.T.Fatalf("the counts are %d and %d for %v and %v", e.SourceCount, e.MemoryCount, e.Sources, e.Memories)
		}
		if err := json.Unmarshal(e.Meta, &v.Meta); err != nil {
			c.T.Fatalf("meta: %v", err)
		}
		return v
	}
	for _, entity := range apitest.All[api.Entity](c, "entities") {
		views[entity.Name] = view(entity.Evidence, entity.Aliases, 0)
		for _, e := range apitest.All[api.Edge](c, "traverse?infer=true&include_outdated=true&start="+entity.ID) {
			if e.Inferred {
				views["implied "+e.SourceName+" "+e.TargetName] = subjectView{}
			} else {
				views[e.SourceName+" "+e.Rel+" "+e.TargetName] = view(e.Evidence, nil, e.Weight)
			}
		}
	}
	return views
}

// edgesOf returns the relations that a traversal follows from each entity.
func edgesOf(c apitest.Client, query string) (edges []string) {
	for _, entity := range apitest.All[api.Entity](c, "entities") {
		for _, e := range apitest.All[api.Edge](c, "traverse?start="+entity.ID+"&"+query) {
			edges = append(edges, e.SourceName+" "+e.Rel+" "+e.TargetName)
		}
	}
	return set(edges)
}

// merged is a source's word that one entity is another.
type merged struct{ from, into, source string }

// shown puts in a subject the entities that stand for its own.
func (m *model) shown(subject string) string {
	stands := map[string]string{}
	for _, entity := range entityPool {
		stands[entity] = entity
	}
	for _, g := range m.merges {
		if !m.hasEntity(g.from) || !m.hasEntity(g.into) {
			continue
		}
		from, into := stands[g.from], stands[g.into]
		for entity := range stands {
			if stands[entity] == from {
				stands[entity] = into
			}
		}
	}
	words := strings.Fields(subject)
	for i, word := range words {
		words[i] = cmp.Or(stands[word], word)
	}
	return strings.Join(words, " ")
}

// dropMootMerges takes those of an entity that no claim names any more, not even one of an old text.
func (m *model) dropMootMerges() {
	claims := slices.Clone(m.claims)
	for _, it := range m.live() {
		for _, e := range it.log {
			claims = append(claims, e.claims...)
		}
	}
	named := func(entity string) bool {
		return slices.ContainsFunc(claims, func(c *claimed) bool { return slices.Contains(strings.Fields(c.subject), entity) })
	}
	m.merges = slices.DeleteFunc(m.merges, func(g merged) bool { return !named(g.from) || !named(g.into) })
}

func (m *model) assert(source *string, entities []api.EntityFact, relations []api.RelationFact) string {
	by := *cmp.Or(source, new(""))
	if m.revoked[by] {
		return "source_revoked"
	}
	m.ticks++
	for _, c := range claimsOf(m.ticks, by, entities, relations) {
		c.at, m.claims = m.now, append(m.claims, c)
	}
	return ""
}
