package rules

import (
	"time"

	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
)

// maxDecision is the longest decision that is read, in tokens.
const maxDecision = 30

// sentence is the asserted part of a sentence, while it is being read.
type sentence struct {
	passage
	rules    *Rules
	known    *trie[knowledge.Entity]
	observed time.Time
	found    *findings
	speaker  knowledge.Entity // who "I" is
	start    int              // its first word, after any bullet or speaker
	year     int              // the last year that it gave
}

// Extract gives the entities that text names and the relations that it asserts.
// Relative dates are read against observed, in its zone. An entity among known
// keeps its type and name. Both ends of every relation are among the entities.
func (r *Rules) Extract(text string, observed time.Time, known []knowledge.Name) (entities []knowledge.Entity, relations []knowledge.Relation) {
	p := passage(tokenize(text))
	found := &findings{byName: map[string]knowledge.Entity{}}
	x := sentence{rules: r, known: index(p, known), observed: observed, found: found}
	var sentences []sentence
	for _, s := range r.sentences(p) {
		x.passage = s
		x.open()
		x.passage = s[:x.start+len(r.asserted(s[x.start:]))]
		x.year = 0
		x.entities()
		sentences = append(sentences, x)
	}
	// Relations come second, so that a type given anywhere in the text holds throughout.
	for _, x := range sentences {
		x.relations()
	}
	return found.entities.list, found.relations.list
}

// open passes over a bullet, and notes the speaker of a line such as "Carol: I use Figma".
func (x *sentence) open() {
	x.start = 0
	for x.start < len(x.passage) && x.passage[x.start].kind == sign && !isMark(x.passage[x.start].raw) && x.passage[x.start].raw != "." {
		x.start++
	}
	if x.at(0).raw == "*" && !x.glued(1) {
		x.start = 1
	}
	m, ok := x.mention(x.start)
	if !ok {
		m, ok = x.fullName(x.start)
	}
	if ok && x.at(m.end).raw == ":" && endsClause(x.passage, m.end) {
		x.speaker = knowledge.Entity{}
		if knowledge.TypeKind(m.Type) == person && m.certainty == firm {
			x.speaker, x.start = m.Entity, m.end+1
		}
	}
}

// entities records the sentence's dates, firm names and decisions.
func (x *sentence) entities() {
	for i := 0; i < len(x.passage); {
		x.decision(i)
		end, iso := x.date(i)
		if named, _ := x.rules.named(x.known, x.passage, i); end > i && end >= named {
			if !x.isBirthday(i, end) {
				x.found.add(x.knownAs(knowledge.Entity{Type: "date", Name: iso}))
			}
			i = end
		} else if m, ok := x.mention(i); ok {
			if m.certainty == firm {
				x.found.add(m.Entity)
			}
			i = m.end
		} else if x.passage[i].kind == word {
			i = x.compound(i)
		} else {
			i = max(i+1, x.rules.span(harmless, x.passage, i))
		}
	}
}

// knownAs gives the one known entity that has e's name, or else e.
func (x *sentence) knownAs(e knowledge.Entity) knowledge.Entity {
	p := tokenize(e.Name)
	if end, entities := x.known.match(p, 0); end == len(p) && len(entities) == 1 {
		return entities[0]
	}
	return e
}

// decision records what follows "decided to" or 决定, up to the clause's end, its date or its reason.
func (x *sentence) decision(i int) {
	p, r := x.passage, x.rules
	start := r.span(decision, p, i)
	if start == i || p[i].kind == glyph && (p.at(i-1).raw == "的" || r.is(harmless, p, i)) {
		return
	}
	if p.at(start).raw == ":" {
		start++
	}
	end := start
	for ; end < len(p) && !endsClause(p, end) && !(isTerminal(p[end].raw) && p.at(end+1).kind != word); end++ {
		if end > start+maxDecision {
			return
		}
		if f := p[end].fold; f == "because" || f == "since" || f == "but" || f == "so" {
			break
		}
		dated := r.span(preposition, p, end)
		if dated < len(p) && p[end].kind == word {
			if after, _ := x.date(dated); after > dated {
				break
			}
		}
	}
	if end >= start+2 {
		x.found.add(x.knownAs(knowledge.Entity{Type: "decision", Name: p[start:end].String()}))
	}
}

// findings collects a text's entities and relations, within the limits of a memory.
type findings struct {
	entities  ordered[knowledge.Entity]
	relations ordered[knowledge.Relation]
	byName    map[string]knowledge.Entity // the first entity with each folded name
}

// add reports whether e is among the entities afterwards.
func (f *findings) add(e knowledge.Entity) bool {
	if f.entities.has[e] {
		return true
	}
	if !acceptable(e) || len(f.entities.list) == text.MaxItems {
		return false
	}
	f.entities.add(e)
	if name := text.Fold(e.Name); f.byName[name].Name == "" {
		f.byName[name] = e
	}
	return true
}

func acceptable(e knowledge.Entity) bool { return text.CheckName("name", e.Name) == nil }

// typed gives an untyped name the type it has elsewhere in the text, or else its role's.
func (f *findings) typed(e knowledge.Entity, role string) knowledge.Entity {
	if e.Type != "" && e.Type != concept || f.entities.has[e] {
		return e
	}
	if earlier, ok := f.byName[text.Fold(e.Name)]; ok {
		return earlier
	}
	if e.Type == "" {
		e.Type = role
	}
	return e
}

func (f *findings) relate(r knowledge.Relation) {
	if r.Source != r.Target && len(f.relations.list) < text.MaxItems &&
		acceptable(r.Target) && f.add(r.Source) && f.add(r.Target) {
		f.relations.add(r)
	}
}
