package rules

import (
	"slices"
	"strings"
	"unicode"

	"github.com/stemma-memory/stemma/knowledge"
)

const (
	person  = "person"
	project = "project"
	// concept is the type of an end that is an ordinary phrase, such as "data loss".
	concept = "concept"
)

// certainty is how far a mention can be trusted to be a name.
type certainty uint8

const (
	doubtful certainty = iota // perhaps an ordinary word: needs a firm name at a relation's other end
	likely                    // kept if it is an end of a relation
	firm                      // kept wherever it stands
)

// mention is a name in a sentence. Its type is empty until something gives one,
// and its name is empty if it is ambiguous.
type mention struct {
	knowledge.Entity
	end       int
	certainty certainty
}

// mention reads the name at i, with the cue before or after it.
func (x *sentence) mention(i int) (mention, bool) {
	if i >= len(x.passage) {
		return mention{}, false
	}
	m, ok := x.bare(i)
	if after, types := x.rules.cues.match(x.passage, i); types != nil && (!ok || m.certainty < firm || m.end < after) {
		if named, ok := x.afterCue(i, after, last(types)); ok {
			return named, true
		}
	}
	if !ok {
		return x.beforeCue(i)
	}
	if after, types := x.rules.cues.match(x.passage, m.end); types != nil {
		if m.end = after; m.Type == "" && m.Name != "" || m.certainty < firm || last(types) == project && m.Type == person && !x.isKnown(i) {
			m.Type, m.certainty = last(types), min(m.certainty+1, firm)
			if m.Type != project && m.Type != "skill" {
				m.certainty = min(m.certainty, likely)
			}
		}
	}
	return m, true
}

func (x *sentence) isKnown(i int) bool {
	_, entities := x.rules.named(x.known, x.passage, i)
	return entities != nil
}

// afterCue reads the Atlas of "Project Atlas" and of 项目 Atlas.
func (x *sentence) afterCue(cue, i int, entityType string) (mention, bool) {
	if entityType != project && entityType != "skill" && x.at(cue).kind == word || i >= len(x.passage) {
		return mention{}, false
	}
	m, ok := x.bare(i)
	if !ok || x.rules.is(generic, x.passage, i) && m.certainty < firm {
		return mention{}, false
	}
	if m.Type == "" && m.Name != "" || entityType == project && m.Type == person && !x.isKnown(i) {
		m.Type, m.certainty = entityType, likely
		if entityType == project {
			m.certainty = firm
		}
	}
	return m, true
}

// bare reads a known name, a listed one, a person's, or one that its spelling gives away.
func (x *sentence) bare(i int) (mention, bool) {
	p, r := x.passage, x.rules
	spelt := x.spelt(i)
	for _, names := range []*trie[knowledge.Entity]{x.known, &r.names} {
		end, entities := r.named(names, p, i)
		if entities == nil || end < spelt && !x.versioned(end, spelt) {
			continue
		}
		m := mention{Entity: last(entities), end: max(end, spelt), certainty: firm}
		if names == x.known && slices.ContainsFunc(entities, func(e knowledge.Entity) bool { return e != m.Entity }) {
			m.Entity = x.byCue(entities, i, end)
		}
		if x.versioned(m.end, m.end+1) {
			m.end = x.compound(m.end)
		}
		return m, true
	}
	if end := x.personAt(i); end > i {
		return mention{knowledge.Entity{Type: person, Name: p[i:end].String()}, end, firm}, true
	}
	if spelt == i {
		return mention{}, false
	}
	m := mention{knowledge.Entity{Name: p[i:spelt].String()}, spelt, likely}
	switch {
	case r.is(givenName, p, i) && p[i].capital() && !strings.ContainsAny(m.Name, "-._/"):
		m.Type, m.certainty = person, firm
	case i == x.start && spelt == i+1 && !(token{raw: p[i].raw[1:]}).hasUpper() && p.at(spelt).kind != glyph && !p.heads(spelt):
		m.certainty = doubtful
	}
	return m, true
}

// versioned reports whether the tokens from i to end are a version number.
func (x *sentence) versioned(i, end int) bool {
	t := x.at(i)
	if t.kind != word || t.gap == "" || !(token{raw: strings.TrimPrefix(t.fold, "v"), kind: word}).number() {
		return false
	}
	dated, _ := x.date(i)
	return dated == i && end <= x.compound(i)
}

// byCue settles an ambiguous name by the cue beside it, or gives no entity.
func (x *sentence) byCue(entities []knowledge.Entity, i, end int) (only knowledge.Entity) {
	_, types := x.rules.cues.match(x.passage, end)
	if types == nil {
		_, types = x.rules.cues.match(x.passage, i-1)
	}
	for _, e := range entities {
		if types != nil && knowledge.TypeKind(e.Type) == last(types) && e != only {
			if only.Name != "" {
				return knowledge.Entity{}
			}
			only = e
		}
	}
	return only
}

// compound gives the end of the word at i with what is joined to it: Node.js, C++, File::Spec.
func (p passage) compound(i int) int {
	end := i + 1
	for end < i+16 && p.glued(end) {
		switch s := p[end].raw; {
		case (s == "." || s == "-" || s == "_" || s == "/") && p.glued(end+1) && p[end+1].kind == word:
			end += 2
		case s == ":" && p.at(end+1).raw == ":" && p.glued(end+2) && p[end+2].kind == word:
			end += 3
		case s == "+" || s == "#":
			end++
		default:
			return end
		}
	}
	return end
}

// spelt gives the end of the words at i that are written as a name is: with
// capitals, or in Latin letters amid Chinese.
func (x *sentence) spelt(i int) int {
	p, r := x.passage, x.rules
	end := i
	for range 5 {
		t := p.at(end)
		if t.kind != word || !unicode.IsLetter([]rune(t.raw)[0]) {
			break
		}
		next := p.compound(end)
		if _, types := r.cues.match(p, end); next == end+1 && (types != nil || r.is(stop, p, end) || x.isCalendar(end)) {
			break
		}
		if after, _ := r.verbs.match(p, end); after >= next {
			break
		}
		amidChinese := p.at(i-1).kind == glyph || p.at(i-1).raw == "、" || p.at(next).kind == glyph || p.heads(next)
		if !amidChinese && !slices.ContainsFunc(p[end:next], token.hasUpper) {
			break
		}
		if end == x.start && next == end+1 && (r.is(generic, p, end) || r.is(adverb, p, end) || x.opensBeforeName(end)) {
			break
		}
		end = next
	}
	return end
}

// opensBeforeName tells the first word of "Installed Redis" or "Hey Mel" from a part of the name.
func (x *sentence) opensBeforeName(i int) bool {
	if x.rules.is(givenName, x.passage, i) || x.isKnown(i) {
		return false
	}
	_, listed := x.rules.names.match(x.passage, i)
	return listed == nil && (x.rules.is(givenName, x.passage, i+1) || strings.HasSuffix(x.at(i).fold, "ing") || strings.HasSuffix(x.at(i).fold, "ed"))
}

func (x *sentence) isCalendar(i int) bool {
	_, day := weekdays[x.at(i).fold]
	return day || months[x.at(i).fold] != 0 && x.at(i+1).number()
}

// personAt reads 小林, 王经理 and Dr. Okafor.
func (x *sentence) personAt(i int) int {
	p, r := x.passage, x.rules
	if p[i].kind == word {
		j := r.span(title, p, i)
		if j > i && p.at(j).raw == "." {
			j++
		}
		if j > i && p[i].capital() && p.at(j).capital() && x.spelt(j) > j {
			return x.spelt(j)
		}
		return i
	}
	if !x.opens(i) {
		return i
	}
	if j := r.span(prefix, p, i); j > i && r.is(surname, p, j) {
		if end := r.span(surname, p, j); x.divides(end) {
			return end
		}
	}
	if j := r.span(surname, p, i); j > i && r.is(title, p, j) && x.divides(r.span(title, p, j)) {
		return r.span(title, p, j)
	}
	return i
}

// fullName reads a Chinese surname and given name, which only a verb after them confirms.
func (x *sentence) fullName(i int) (mention, bool) {
	j := x.rules.span(surname, x.passage, i)
	if j == i || x.rules.is(generic, x.passage, i) {
		return mention{}, false
	}
	for end := j + 1; end <= j+2 && !x.divides(end-1); end++ {
		if x.divides(end) {
			return mention{knowledge.Entity{Type: person, Name: x.passage[i:end].String()}, end, doubtful}, true
		}
	}
	return mention{}, false
}

// divides reports whether a Chinese word has to end before i.
func (x *sentence) divides(i int) bool {
	if x.at(i).kind != glyph {
		return true
	}
	dated, _ := x.date(i)
	return dated > i || x.functional(i) > i
}

// functional gives the end of the verb or function word at i, or i.
func (x *sentence) functional(i int) int {
	end, _ := x.rules.verbs.match(x.passage, i)
	for _, l := range []list{stop, adverb, conjunction, determiner, preposition, pronoun, decision} {
		end = max(end, x.rules.span(l, x.passage, i))
	}
	return end
}

// opens reports whether a Chinese word has to start at i.
func (x *sentence) opens(i int) bool {
	if x.at(i-1).kind != glyph {
		return true
	}
	for j := max(i-4, 0); j < i; j++ {
		if dated, _ := x.date(j); dated == i || x.functional(j) == i {
			return true
		}
	}
	return false
}

// beforeCue reads a name that only the cue after it marks: 星河项目, "the brainstorming skill".
func (x *sentence) beforeCue(i int) (mention, bool) {
	p, r := x.passage, x.rules
	end := i
	switch {
	case p[i].kind == word && p.at(i-1).fold == "the" && !r.is(stop, p, i) && !r.is(generic, p, i):
		end = p.compound(i)
	case p[i].kind == glyph && x.cueWithin(i+2, i+4) && x.opens(i):
		for end < i+4 && !x.divides(end) && !r.is(generic, p, end) && !x.cueWithin(end, end) {
			end++
		}
		if end < i+2 {
			return mention{}, false
		}
	}
	after, types := r.cues.match(p, end)
	if end == i || types == nil || last(types) != project && last(types) != "skill" {
		return mention{}, false
	}
	m := mention{knowledge.Entity{Type: last(types), Name: p[i:end].String()}, after, likely}
	if p[i].kind == glyph && end == i+2 && i == x.start || p[i].kind == word && m.Type == "skill" {
		m.certainty = firm
	}
	return m, true
}

func (x *sentence) cueWithin(from, to int) bool {
	for i := from; i <= to; i++ {
		if _, types := x.rules.cues.match(x.passage, i); types != nil {
			return true
		}
	}
	return false
}

// phrase reads a short noun phrase that holds no function word: "memory leak", 服务崩溃.
func (x *sentence) phrase(i int) (mention, bool) {
	p := x.passage
	end, length := i, 0 // a word counts as much as two and a half characters
	for p.at(end).kind != sign && x.functional(end) == end && length <= 20 {
		if dated, _ := x.date(end); dated > end {
			break
		}
		if p[end].kind == word {
			end, length = p.compound(end), length+5
		} else {
			end, length = end+1, length+2
		}
	}
	if p.at(end-1).kind == glyph && x.cueWithin(end-2, end-2) {
		return mention{}, false // 生成 in 生成水印工具 is a part of a title
	}
	if length < 4 || length > 20 || p[i].number() || x.rules.span(generic, p, i) == end {
		return mention{}, false
	}
	return mention{knowledge.Entity{Type: concept, Name: p[i:end].String()}, end, likely}, true
}
