package rules

import (
	"slices"

	"github.com/stemma-memory/stemma/knowledge"
)

// The longest list of subjects and of objects that is read.
const (
	maxSubjects = 8
	maxObjects  = 32
)

// relations reads each clause as subjects, a verb and objects, with nothing
// between them but listed words. A clause of any other shape asserts nothing.
func (x *sentence) relations() {
	var topic []mention // the subjects of the clause before, for a clause that has none
	for i := x.start; i < len(x.passage); {
		end := i
		if _, verbs := x.verbAt(x.rules.skip(x.passage, i, conjunction)); verbs != nil && topic != nil {
			end = x.predicates(topic, x.rules.skip(x.passage, i, conjunction))
		} else if end, topic = x.clause(x.adverbials(i)); end == i {
			topic = nil
		}
		for i = max(i, end); i < len(x.passage) && !endsClause(x.passage, i); i++ {
			if i == end && (x.at(i).fold == "and" || x.at(i).fold == "but") {
				break
			}
		}
		if x.at(i).raw == ";" || x.at(i).raw == ":" || i > end && x.at(i-1).kind == word && x.at(i+1).kind == word {
			topic = nil
		}
		i++
	}
}

// clause reads the clause at i, and gives its end and its subjects.
func (x *sentence) clause(i int) (int, []mention) {
	i = x.adverbials(x.rules.skip(x.passage, i, conjunction))
	if subjects, end := x.subjects(i); subjects != nil {
		if after := x.predicates(subjects, end); after > end {
			return after, subjects
		}
		if after := x.rules.span(copula, x.passage, end); after > end {
			return x.definition(subjects, after), subjects
		}
		if i == x.start && x.heads(end) {
			if after := x.definition(subjects, end+1); after > end+1 {
				return after, subjects
			}
		}
	}
	if m, ok := x.phrase(x.rules.skip(x.passage, i, determiner)); ok {
		if after := x.predicates([]mention{m}, m.end); after > m.end {
			return after, nil
		}
	}
	return i, nil
}

// heads reports whether i is the colon of an entry such as quill：基于 Redis 的队列.
func (p passage) heads(i int) bool { return p.at(i).raw == ":" && p.at(i+1).kind == glyph }

func (x *sentence) subjects(i int) (subjects []mention, end int) {
	for len(subjects) < maxSubjects {
		m, ok := x.name(x.rules.skip(x.passage, i, determiner))
		if !ok {
			m, ok = x.fullName(i)
		}
		if after := x.rules.span(self, x.passage, i); !ok && after > i && x.speaker.Name != "" {
			m, ok = mention{x.speaker, after, firm}, true
		}
		if !ok {
			break
		}
		subjects, end = append(subjects, m), m.end
		if i = x.rules.skip(x.passage, end, conjunction); i == end {
			break
		}
	}
	return subjects, end
}

// name reads a mention, which may be in quotes or emphasis.
func (x *sentence) name(i int) (mention, bool) {
	marks := 0
	for marks < 2 && isMark(x.at(i+marks).raw) {
		marks++
	}
	m, ok := x.mention(i + marks)
	for ; ok && marks > 0; marks-- {
		ok = isMark(x.at(m.end).raw)
		m.end++
	}
	return m, ok
}

func isMark(s string) bool {
	return slices.Contains([]string{"`", "*", `"`, "“", "”", "「", "」", "《", "》"}, s)
}

// adverbials passes over adverbs and dates.
func (x *sentence) adverbials(i int) int {
	for range 3 {
		i = x.rules.skip(x.passage, i, adverb)
		j := max(i, x.rules.span(preposition, x.passage, i))
		if j >= len(x.passage) {
			break
		}
		end, _ := x.date(j)
		if end == j {
			break
		}
		i = end
	}
	return i
}

// verbAt reads a verb with the adverbs and the copula before it.
func (x *sentence) verbAt(i int) (int, []verb) {
	if end, verbs := x.rules.verbs.match(x.passage, i); verbs != nil {
		return end, verbs
	}
	i = x.adverbials(i)
	if end, verbs := x.rules.verbs.match(x.passage, i); verbs != nil {
		return end, verbs
	}
	// "were also used by" is listed as "is used by".
	j := x.rules.span(copula, x.passage, i)
	if j == i || x.at(i).kind != word {
		return i, nil
	}
	return x.participle(x.adverbials(j))
}

// participle reads the rest of a verb that is listed with "is" before it.
func (x *sentence) participle(i int) (int, []verb) {
	if after := x.rules.verbs.next["is"]; after != nil {
		return after.match(x.passage, i)
	}
	return i, nil
}

// predicates reads "uses Kafka and depends on Redis", and gives its end, or i.
func (x *sentence) predicates(subjects []mention, i int) int {
	for next := i; ; next = x.rules.skip(x.passage, i, conjunction) {
		after, verbs := x.verbAt(next)
		if verbs == nil {
			return i
		}
		end := x.predicate(subjects, last(verbs), after, false)
		if end == after {
			return i
		}
		if i = end; !x.rules.is(conjunction, x.passage, i) {
			return i
		}
	}
}

// definition reads what follows "X is": "a parser written in Go", "a tool that uses Git", 一个基于 Redis 的队列.
func (x *sentence) definition(subjects []mention, i int) int {
	p, r := x.passage, x.rules
	start := r.skip(p, i, determiner)
	if start == i && p.at(i).kind == word {
		return i
	}
	for j := start; j < start+8 && j < len(p); j++ {
		after, verbs := x.participle(j)
		if next := r.span(relative, p, j); next > j {
			after, verbs = x.verbAt(next)
		} else if p[j].kind == glyph && (j == start || p[j-1].raw == "的") {
			after, verbs = r.verbs.match(p, j)
		}
		if verbs != nil {
			return x.predicate(subjects, last(verbs), after, p[j].kind == glyph)
		}
		if p[j].kind == sign && p[j].raw != "-" && p[j].raw != "+" || p[j].raw != "的" && r.is(stop, p, j) {
			break
		}
	}
	return i
}

// predicate relates the subjects to the objects at i, and gives their end, or i.
// In an attributive clause 的 may follow the objects.
func (x *sentence) predicate(subjects []mention, v verb, i int, attributive bool) int {
	objects := x.objects(v, i, attributive)
	for _, o := range objects {
		for _, s := range subjects {
			x.relate(s, v, o)
		}
	}
	if objects == nil {
		return i
	}
	return last(objects).end
}

func (x *sentence) objects(v verb, i int, attributive bool) (objects []mention) {
	p, r := x.passage, x.rules
	if p.at(i).raw == "了" {
		i++
	}
	sure := 0 // how many are not merely after a comma, where a new clause may have started
	for comma := false; len(objects) < maxObjects; {
		i = r.skip(p, i, determiner)
		m, ok := x.name(i)
		if v.object == concept && (!ok || !x.closes(m.end)) {
			m, ok = x.phrase(i)
			ok = ok && x.closesPhrase(m.end) && len(objects) == 0
		}
		if p.at(m.end).fold == "or" || p.at(m.end).raw == "或" || p.at(m.end).raw == "," && p.at(m.end+1).fold == "or" {
			return nil
		}
		if !ok || !x.closes(m.end) && !(attributive && p.at(m.end).raw == "的") {
			break
		}
		if p.at(m.end).raw == "(" && len(objects) > 0 && p.at(m.end+2).raw == ")" && !x.closes(m.end+3) {
			return nil // "the Audio and Video (AV) suite" is one name
		}
		if _, verbs := x.verbAt(m.end); verbs != nil && len(objects) > 0 && !r.is(purpose, p, m.end) {
			break
		}
		if objects = append(objects, m); !comma {
			sure = len(objects)
		}
		if i = m.end; p.at(i).raw == "," {
			i++
		}
		next := r.skip(p, i, conjunction)
		comma = next == i
		if i = next; i == m.end {
			break
		}
	}
	// "A, B, C." is a list, but in "A, the B." the second describes the first.
	if len(objects) > sure && last(objects).end >= len(p)-1 && !r.is(determiner, p, objects[sure-1].end+1) {
		return objects
	}
	if sure == 0 {
		return nil
	}
	return objects[:sure]
}

// closes reports whether a noun phrase can end before i, so that a name is its head.
func (x *sentence) closes(i int) bool {
	p, r := x.passage, x.rules
	if t := p.at(i); t.kind == sign {
		return t.raw == "" || t.raw == "(" || t.raw == ")" || isBreak(t.raw) && !(p.glued(i+1) && t.raw == "." && p[i+1].kind == word)
	}
	if end, _ := x.date(i); end > i {
		return true
	}
	return p[i].fold != "of" && (r.is(preposition, p, i) && p[i].kind == word || r.is(conjunction, p, i) ||
		r.is(purpose, p, i) || r.is(relative, p, i) || p[i].kind == word && r.is(adverb, p, i))
}

// closesPhrase is stricter than closes, since in "causes the server to crash" the phrase goes on.
func (x *sentence) closesPhrase(i int) bool {
	if x.at(i).kind == sign {
		return x.closes(i) && x.at(i).raw != "、"
	}
	if x.adverbials(i) >= len(x.passage)-1 && x.at(len(x.passage)-1).kind == sign || x.adverbials(i) == len(x.passage) {
		return true
	}
	_, verbs := x.verbAt(x.rules.skip(x.passage, i, conjunction))
	return x.rules.is(conjunction, x.passage, i) && verbs != nil
}

// relate records one relation, if both ends fit their roles.
func (x *sentence) relate(s mention, v verb, o mention) {
	if !fits(s, v.subject, o) || !fits(o, v.object, s) {
		return
	}
	source, target := x.found.typed(s.Entity, v.subject), x.found.typed(o.Entity, v.object)
	if v.reversed {
		source, target = target, source
	}
	x.found.relate(knowledge.Relation{Source: source, Rel: v.rel, Target: target})
}

func fits(m mention, role string, other mention) bool {
	kind, otherKind := knowledge.TypeKind(m.Type), knowledge.TypeKind(other.Type)
	switch {
	case m.Name == "" || m.Type == "" && role == "":
		return false
	case kind == concept && m.certainty < firm:
		return role == concept
	case role == person && m.certainty < firm: // "Foo works on Linux" is about software
		return (kind == "" || kind == person) && otherKind == project
	case role == person:
		return kind != "technology" && kind != "tool"
	case m.certainty == doubtful:
		return other.certainty == firm || role == concept
	}
	return true
}
