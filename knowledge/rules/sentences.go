package rules

import "strings"

// sentences splits p, and leaves each sentence its closing signs.
func (r *Rules) sentences(p passage) (all []passage) {
	start := 0
	for i := 1; i <= len(p); i++ {
		if i == len(p) || r.startsSentence(p, i) {
			all = append(all, p[start:i])
			start = i
		}
	}
	return all
}

func (r *Rules) startsSentence(p passage, i int) bool {
	before, t := p[i-1], p[i]
	switch {
	case isTerminal(t.raw) && t.gap == "":
		return false
	case before.raw == ".":
		short := p.at(i - 2)
		abbreviated := r.is(title, p, i-2) || months[short.fold] != 0 && t.number() || len(short.raw) == 1 && p.at(i-3).raw == "."
		return !abbreviated && (t.gap != "" || t.kind == glyph || short.kind == glyph)
	case isTerminal(before.raw):
		return true
	}
	switch strings.Count(t.gap, "\n") {
	case 0:
		return false
	case 1: // perhaps a wrapped line, or a list under its heading
		wrapped := t.kind == word && !t.capital() || before.raw == "," || before.raw == ":" ||
			before.kind == word && (r.is(stop, p, i-1) || r.is(modal, p, i-1) || r.is(unreal, p, i-1))
		return !wrapped
	}
	return true
}

// asserted gives the part of a sentence that states something. A question or a
// supposition has none. A negation, wish or plan ends it at the start of its clause.
func (r *Rules) asserted(s passage) passage {
	if r.is(auxiliary, s, 0) && s.at(1).kind == word && s.at(len(s)-1).raw != "." && s.at(len(s)-1).raw != "!" {
		return nil
	}
	clause, end := 0, len(s)
	for i := 0; i < len(s); {
		if next := r.span(harmless, s, i); next > i {
			i = next
			continue
		}
		// A capital within a sentence marks a name: May, Will, Project Hope.
		name := i > 0 && s[i].capital() && !(token{raw: s[i].raw[1:]}).hasUpper() && s[i-1].kind != sign ||
			months[s[i].fold] != 0 && s.at(i+1).number()
		switch {
		case s[i].raw == "?" || r.is(question, s, i) || !name && r.is(unreal, s, i):
			return nil
		case endsClause(s, i) || s[i].fold == "but":
			clause = i
		case !name && (r.is(negation, s, i) || r.is(modal, s, i)):
			end = min(end, clause)
		}
		i++
	}
	return s[:end]
}

func endsClause(s passage, i int) bool {
	switch s[i].raw {
	case ",", ":":
		if s.at(i-1).raw == ":" || s.at(i+1).raw == ":" {
			return false
		}
		return !(s.at(i-1).number() && s.at(i+1).number() && s.glued(i+1))
	case ";":
		return true
	}
	return false
}
