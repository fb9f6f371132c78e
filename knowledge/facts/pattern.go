package facts

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// maxRepeats is how often * and + repeat at most.
const maxRepeats = 14

type nodeKind uint8

const (
	literal nodeKind = iota
	class
	oneOf
	ahead
	notAhead
	opening
	closing
	negation
)

// node is one step of a pattern.
type node struct {
	kind   nodeKind
	word   string           // of a literal
	test   func(token) bool // of a class
	choice *choice          // of oneOf, ahead and notAhead
	slot   *slot            // of an opening
}

// slot says what the words between braces are.
type slot struct {
	// name is a predicate, or one of the roles.
	name   string
	denied bool
	// fixed is the value, where the pattern gives it.
	fixed string
	// dated is true if it holds only in a match that gives a day.
	dated bool
	// rank decides between matches of one length. The lower wins.
	rank int
}

// The slots that hold no value, but say whose the values are, or of what day.
const (
	roleSpeaker  = "speaker"
	roleRelative = "relative"
	roleCalled   = "called"
	roleSame     = "same"
	roleWhen     = "when"
)

var roles = []string{roleSpeaker, roleRelative, roleCalled, roleSame, roleWhen}

// aged is an age within one word, such as 30-year-old or 45f.
var aged = regexp.MustCompile(`^(\d{1,2})(-years?-old|yo|f|m)$`)

var classes = map[string]func(token) bool{
	"any":     func(t token) bool { return t.kind <= quoted },
	"latin":   func(t token) bool { return t.kind == latin },
	"han":     func(t token) bool { return t.kind == han },
	"quoted":  func(t token) bool { return t.kind == quoted },
	"capital": func(t token) bool { return t.capital },
	"digits":  func(t token) bool { return t.kind == latin && isDigit(firstRune(t.word)) },
	"integer": func(t token) bool {
		return t.kind == latin && len(t.word) < 4 && strings.Trim(t.word, "0123456789") == ""
	},
	"aged":   func(t token) bool { return t.kind == latin && isDigit(firstRune(t.word)) && aged.MatchString(t.word) },
	"ing":    func(t token) bool { return len(t.word) > 4 && strings.HasSuffix(t.word, "ing") },
	"ed":     func(t token) bool { return len(t.word) > 4 && strings.HasSuffix(t.word, "ed") },
	"plural": func(t token) bool { return t.word != t.stem },
	"end":    func(t token) bool { return t.kind == stop },
}

// patternParser reads one pattern. docs/facts.md gives the syntax.
type patternParser struct {
	rest  string
	rules *Rules
	// predicate is that of a slot which names none.
	predicate string
	rank      int
}

func (p *patternParser) take(prefix string) bool {
	var found bool
	p.rest, found = strings.CutPrefix(strings.TrimLeft(p.rest, " \t\r\n"), prefix)
	return found
}

// alternatives reads up to a closing bracket, or to the end if that is "".
func (p *patternParser) alternatives(closer string) ([][]node, error) {
	var all [][]node
	var sequence []node
	for {
		bar := p.take("|")
		if bar || closer != "" && p.take(closer) || closer == "" && p.rest == "" {
			if len(sequence) == 0 {
				return nil, errors.New("has an empty alternative; put what is optional in [ ]")
			}
			all, sequence = append(all, sequence), nil
			if !bar {
				return all, nil
			}
			continue
		}
		if p.rest == "" {
			return nil, fmt.Errorf("lacks a closing %s", closer)
		}
		nodes, err := p.repeated()
		if err != nil {
			return nil, err
		}
		sequence = append(sequence, nodes...)
	}
}

func group(kind nodeKind, alternatives ...[]node) node {
	return node{kind: kind, choice: &choice{alternatives: alternatives}}
}

func (p *patternParser) repeated() ([]node, error) {
	nodes, err := p.item()
	if err != nil || p.rest == "" || p.rest[0] != '*' && p.rest[0] != '+' {
		return nodes, err
	}
	var more []node
	for range maxRepeats {
		more = []node{group(oneOf, append(nodes[:len(nodes):len(nodes)], more...), nil)}
	}
	if p.take("*") {
		return more, nil
	}
	p.take("+")
	return append(nodes, more...), nil
}

func (p *patternParser) item() ([]node, error) {
	switch {
	case p.take("("):
		all, err := p.alternatives(")")
		return []node{group(oneOf, all...)}, err
	case p.take("["):
		all, err := p.alternatives("]")
		return []node{group(oneOf, append(all, nil)...)}, err
	case p.take("&"):
		nodes, err := p.item()
		return []node{group(ahead, nodes)}, err
	case p.take("-"):
		nodes, err := p.item()
		return []node{group(notAhead, nodes)}, err
	case p.take("!"):
		return []node{{kind: negation}}, nil
	case p.take("{"):
		return p.slot()
	case p.take("<"):
		return p.list()
	}
	end := strings.IndexAny(p.rest+" ", " \t\r\n|()[]{}<>&!*+")
	var nodes []node
	if p.rest[:end] == "'s" {
		nodes = []node{{word: "'s"}}
	} else {
		for _, t := range tokenize(p.rest[:end], p.rules.spellings) {
			nodes = append(nodes, node{word: t.word})
		}
	}
	if nodes == nil {
		return nil, fmt.Errorf("expected a word at %q", p.rest)
	}
	p.rest = p.rest[end:]
	return nodes, nil
}

func (p *patternParser) list() ([]node, error) {
	name, rest, closed := strings.Cut(p.rest, ">")
	p.rest = rest
	switch {
	case !closed:
		return nil, errors.New("lacks a closing >")
	case classes[name] != nil:
		return []node{{kind: class, test: classes[name]}}, nil
	case p.rules.lists[name] == nil:
		return nil, fmt.Errorf("there is no list <%s>; add it under words", name)
	}
	return []node{{kind: oneOf, choice: p.rules.lists[name]}}, nil
}

// slot reads {pattern}, {name:pattern} or {name=value}. A ! before the name denies it.
func (p *patternParser) slot() ([]node, error) {
	s := &slot{name: p.predicate, denied: p.take("!"), rank: p.rank}
	after := strings.TrimLeft(p.rest, "abcdefghijklmnopqrstuvwxyz0123456789_")
	if strings.HasPrefix(after, ":") || strings.HasPrefix(after, "=") {
		if name := strings.TrimSuffix(p.rest, after); name != "" {
			s.name = name
		}
		p.rest = strings.TrimPrefix(after, ":")
	}
	if err := p.rules.checkSlot(s.name); err != nil {
		return nil, err
	}
	if predicate := p.rules.predicate(s.name); predicate != nil {
		s.dated = predicate.Dated
	}
	if p.take("=") {
		var closed bool
		if s.fixed, p.rest, closed = strings.Cut(p.rest, "}"); !closed {
			return nil, errors.New("lacks a closing }")
		}
		return []node{{kind: opening, slot: s}, {kind: closing}}, nil
	}
	all, err := p.alternatives("}")
	return []node{{kind: opening, slot: s}, group(oneOf, all...), {kind: closing}}, err
}
