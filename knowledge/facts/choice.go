package facts

import (
	"fmt"
	"slices"
)

// maxFirstWords is the most words under which one alternative is indexed.
const maxFirstWords = 200

// choice is a word list, or the alternatives between two brackets.
type choice struct {
	name         string
	alternatives [][]node

	// byWord has the alternatives that must start with a word, and others has the rest.
	byWord map[string][]*alternative
	others []*alternative
	// need has words of which any match holds one. It is empty if there are no such few.
	need signature
	// first has the words that it can start with, unless open says that there are more. empty is true if it can match no word.
	first       []string
	open, empty bool

	indexing, indexed bool
}

// alternative is a sequence with the words that it can't do without.
type alternative struct {
	nodes []node
	needs []signature
}

// index sorts the alternatives by their first words, here and in all that they refer to.
func (c *choice) index() error {
	if c.indexed {
		return nil
	}
	if c.indexing {
		return fmt.Errorf("the list <%s> refers to itself; repeat with * instead", c.name)
	}
	c.indexing = true
	var all []*alternative
	for _, sequence := range c.alternatives {
		for _, n := range sequence {
			if n.choice == nil {
				continue
			}
			if err := n.choice.index(); err != nil {
				return err
			}
		}
		a := &alternative{sequence, needs(sequence)}
		all = append(all, a)
		words, open, empty := firstWords(sequence)
		c.first, c.open, c.empty = append(c.first, words...), c.open || open, c.empty || empty
		if open || empty || len(c.alternatives) < 3 {
			c.others = append(c.others, a)
			continue
		}
		if c.byWord == nil {
			c.byWord = map[string][]*alternative{}
		}
		for _, word := range words {
			c.byWord[word] = append(c.byWord[word], a)
		}
	}
	if c.open = c.open || len(c.first) > maxFirstWords; c.open {
		c.first = nil
	}
	c.need, c.indexed = commonNeed(all), true
	return nil
}

func firstWords(sequence []node) (words []string, open, empty bool) {
	for _, n := range sequence {
		switch {
		case n.kind == class, n.kind == oneOf && n.choice.open:
			return nil, true, false
		case n.kind == literal:
			return distinct(append(words, n.word)), false, false
		case n.kind == oneOf:
			words = append(words, n.choice.first...)
			if !n.choice.empty {
				return distinct(words), false, false
			}
		}
	}
	return distinct(words), false, true
}

func distinct(words []string) []string {
	slices.Sort(words)
	return slices.Compact(words)
}
