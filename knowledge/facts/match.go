package facts

import (
	"math"
	"slices"
)

// The steps that a turn may take, which keep its time linear whatever the text and the patterns are.
const (
	stepsPerTurn  = 100_000
	stepsPerToken = 500
	stepsPerMatch = 30_000
)

// mark is a bracket of a slot, or a negation, that a match has passed at a token.
type mark struct {
	node *node
	at   int
}

// match is one way in which a pattern fits. Its end is 0 if there is none.
type match struct {
	end, rank int
	marks     []mark
}

// capture is a slot with its tokens.
type capture struct {
	*slot
	from, to int
}

// captures returns the slots in the order in which they open, and counts the negations.
func (m match) captures() (all []capture, negations int) {
	var open []int
	for _, mark := range m.marks {
		switch mark.node.kind {
		case negation:
			negations++
		case opening:
			open, all = append(open, len(all)), append(all, capture{slot: mark.node.slot, from: mark.at})
		case closing:
			all[open[len(open)-1]].to = mark.at
			open = open[:len(open)-1]
		}
	}
	return all, negations
}

// matcher tries patterns on one sentence at a time, by backtracking.
type matcher struct {
	// tokens ends with the sentence's stop.
	tokens []token
	// wordsFrom has the words from each token on.
	wordsFrom []signature
	// steps is what the turn has left. A match gives up when that reaches floor.
	steps, floor int
	marks        []mark
	// remainders is a stack, which keeps them off the heap.
	remainders []remainder
	best       match
	// probing is true while any fit will do.
	probing bool
}

// remainder is what has to match after a choice.
type remainder struct {
	nodes []node
	next  int
}

// nothing is the index of no remainder.
const nothing = -1

// longest returns the longest match of a list at a token.
func (m *matcher) longest(c *choice, i int) match {
	m.best, m.floor = match{}, max(0, m.steps-stepsPerMatch)
	m.choose(c, i, nothing)
	if m.steps <= m.floor {
		return match{} // an exception may have gone unseen
	}
	return m.best
}

// has reports whether a list matches at a token.
func (m *matcher) has(c *choice, i int) bool {
	m.floor = max(0, m.steps-stepsPerMatch)
	return m.probe(c, i)
}

// contains reports whether a list matches at any token from one on.
func (m *matcher) contains(c *choice, from int) bool {
	for i := from; i < len(m.tokens); i++ {
		if m.has(c, i) {
			return true
		}
	}
	return false
}

func (m *matcher) probe(c *choice, i int) bool {
	was := m.probing
	m.probing = true
	found := m.choose(c, i, nothing)
	m.probing = was
	return found
}

// choose, like run, reports whether the search is over.
func (m *matcher) choose(c *choice, i int, then int) bool {
	if c.byWord != nil && i < len(m.tokens) {
		t := &m.tokens[i]
		if m.try(c.byWord[t.word], i, then) || len(t.stem) != len(t.word) && m.try(c.byWord[t.stem], i, then) {
			return true
		}
	}
	return len(c.others) > 0 && m.try(c.others, i, then)
}

func (m *matcher) try(alternatives []*alternative, i, then int) bool {
	for _, a := range alternatives {
		if m.mayMatch(a, i) && m.run(a.nodes, i, then) {
			return true
		}
	}
	return false
}

func (m *matcher) mayMatch(a *alternative, i int) bool {
	for n := range a.needs {
		if !a.needs[n].meets(&m.wordsFrom[i]) {
			return false
		}
	}
	return true
}

// read turns to another sentence.
func (m *matcher) read(tokens []token) {
	m.tokens, m.wordsFrom = tokens, make([]signature, len(tokens)+1)
	for i, t := range slices.Backward(tokens) {
		m.wordsFrom[i] = m.wordsFrom[i+1].union(signatureOf(t.word)).union(signatureOf(t.stem))
	}
}

func (m *matcher) run(nodes []node, i int, then int) bool {
	if m.steps <= m.floor {
		return false
	}
	m.steps--
	for ; len(nodes) > 0; nodes = nodes[1:] {
		switch n := &nodes[0]; n.kind {
		case literal:
			if i == len(m.tokens) || m.tokens[i].word != n.word && m.tokens[i].stem != n.word {
				return false
			}
			i++
		case class:
			if i == len(m.tokens) || !n.test(m.tokens[i]) {
				return false
			}
			i++
		case ahead, notAhead:
			if m.probe(n.choice, i) != (n.kind == ahead) {
				return false
			}
		case oneOf:
			if len(nodes) == 1 {
				return m.choose(n.choice, i, then)
			}
			top := len(m.remainders)
			m.remainders = append(m.remainders, remainder{nodes[1:], then})
			over := m.choose(n.choice, i, top)
			m.remainders = m.remainders[:top]
			return over
		default:
			m.marks = append(m.marks, mark{n, i})
			over := m.run(nodes[1:], i, then)
			m.marks = m.marks[:len(m.marks)-1]
			return over
		}
	}
	if then != nothing {
		return m.run(m.remainders[then].nodes, i, m.remainders[then].next)
	}
	if !m.probing {
		m.keep(i)
	}
	return m.probing
}

// keep notes the match that ends here if it is the best so far.
func (m *matcher) keep(end int) {
	rank, needsDay, hasDay := math.MaxInt, false, false
	for _, mark := range m.marks {
		if s := mark.node.slot; s != nil {
			rank = min(rank, s.rank)
			needsDay = needsDay || s.dated
			hasDay = hasDay || s.name == roleWhen
		}
	}
	if needsDay && !hasDay {
		return
	}
	if end > m.best.end || end == m.best.end && rank < m.best.rank {
		m.best = match{end: end, rank: rank, marks: slices.Clone(m.marks)}
	}
}
