package chat

import (
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge/facts"
)

// freePredicate is what the model gives with a sentence of its own.
const freePredicate = "free_sentence"

// vocabulary is what the model may choose from.
type vocabulary struct {
	rules      *facts.Rules
	predicates map[string]facts.Predicate
	topics     map[string]bool
}

func newVocabulary(rules *facts.Rules) vocabulary {
	v := vocabulary{rules: rules, predicates: map[string]facts.Predicate{}, topics: map[string]bool{}}
	for _, p := range rules.Vocabulary() {
		v.predicates[text.Fold(p.Name)] = p
		if p.Topic != "" {
			v.topics[p.Topic] = true
		}
	}
	return v
}

func (v vocabulary) predicateNames() []string { return lists.SortedKeys(v.predicates) }

func (v vocabulary) topicNames() []string { return lists.SortedKeys(v.topics) }
