package rules

import (
	"cmp"
	"slices"

	"github.com/stemma-memory/stemma/knowledge"
)

// Probes gives what to look up among a namespace's folded names and aliases to
// find every one that occurs in text: names equal to one of exact, and names
// that start with one of prefixes.
func Probes(text string) (exact, prefixes []string) {
	p := tokenize(text)
	seen := make(map[string]bool, len(p))
	for i := range p {
		span := ""
		for n, t := range p[i:min(i+3, len(p))] {
			if n > 0 {
				span += t.gap
			}
			if span += t.fold; len(span) > maxFolded {
				break
			}
			switch {
			case seen[span]:
			case n < 2:
				exact = append(exact, span)
			default:
				prefixes = append(prefixes, span)
			}
			seen[span] = true
		}
	}
	return exact, prefixes
}

// Mentions gives the known entities that text names, in order and each once.
// The longest name at a place wins, and an ambiguous one gives all its entities.
func (r *Rules) Mentions(text string, known []knowledge.Name) []knowledge.Entity {
	p := passage(tokenize(text))
	names := index(p, known)
	var found ordered[knowledge.Entity]
	for i := 0; i < len(p); {
		end, entities := r.named(names, p, i)
		for _, e := range entities {
			found.add(e)
		}
		i = max(end, i+1)
	}
	return found.list
}

// index holds those of known that could occur in p.
func index(p passage, known []knowledge.Name) *trie[knowledge.Entity] {
	names := &trie[knowledge.Entity]{}
	if len(known) == 0 {
		return names
	}
	present := make(map[string]bool, len(p))
	for _, t := range p {
		present[t.fold] = true
	}
	var kept []knowledge.Name
	for _, n := range known {
		if _, size := scan(n.Folded); present[n.Folded[:size]] {
			kept = append(kept, n)
		}
	}
	slices.SortFunc(kept, func(a, b knowledge.Name) int {
		return cmp.Or(cmp.Compare(a.Entity.Name, b.Entity.Name), cmp.Compare(a.Entity.Type, b.Entity.Type), cmp.Compare(a.Folded, b.Folded))
	})
	for _, n := range slices.Compact(kept) {
		names.add(n.Folded, n.Entity)
	}
	return names
}

// named gives the end and the entities of the name at i, or i and nil.
func (r *Rules) named(names *trie[knowledge.Entity], p passage, i int) (int, []knowledge.Entity) {
	end, entities := names.match(p, i)
	if entities == nil {
		return i, nil
	}
	if next := p.at(end).raw; p.glued(end) && p[end-1].kind == word && (next == "+" || next == "#") &&
		!(p.glued(end+1) && p[end+1].kind == word) {
		return i, nil // the C of C++
	}
	if end == i+1 && !r.standsAsName(p, i) || p[i].kind == glyph && r.span(stop, p, i) == end {
		return i, nil
	}
	return end, entities
}

// standsAsName tells the name Go from the verb go, by case and by what surrounds it.
func (r *Rules) standsAsName(p passage, i int) bool {
	t, before, after := p[i], p.at(i-1), p.at(i+1)
	switch {
	case t.kind == sign:
		return t.raw[0] >= 0x80 && !isBreak(t.raw)
	case t.kind == glyph:
		return !(before.kind == glyph && p.glued(i)) && !(after.kind == glyph && p.glued(i+1))
	case isApostrophe(before.raw) && p.glued(i) && p.glued(i-1) && p[i-2].kind == word,
		isApostrophe(after.raw) && p.at(i+2).fold == "t":
		return false // a part of I'd or don't
	}
	isStop := r.span(stop, p, i) == i+1
	if !isStop && r.span(ordinary, p, i) != i+1 && len(t.raw) > 1 {
		return true
	}
	if before.kind == glyph || after.kind == glyph {
		return true
	}
	if !t.hasUpper() || t.raw == "I" {
		return false
	}
	if i > 0 && !isTerminal(before.raw) && before.raw != ":" {
		return true
	}
	// Any word has a capital at the start of a sentence.
	if isStop {
		return token{raw: t.raw[1:]}.hasUpper()
	}
	return !r.is(determiner, p, i+1) && !r.is(preposition, p, i+1) && !r.is(pronoun, p, i+1)
}

func isApostrophe(s string) bool { return s == "'" || s == "’" }

func isTerminal(s string) bool { return s == "." || s == "!" || s == "?" || s == "。" }

func isBreak(s string) bool { return isTerminal(s) || s == "," || s == ";" || s == ":" || s == "、" }

// ordered is a set that remembers the order of its items.
type ordered[T comparable] struct {
	list []T
	has  map[T]bool
}

func (o *ordered[T]) add(item T) {
	if o.has == nil {
		o.has = map[T]bool{}
	}
	if !o.has[item] {
		o.has[item] = true
		o.list = append(o.list, item)
	}
}
