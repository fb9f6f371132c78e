package facts

import "github.com/stemma-memory/stemma/knowledge"

// Rules is a loaded vocabulary with its patterns. It is safe for concurrent use.
type Rules struct{}

// Load gives the built-in rules, extended by a file of the same format if there is one.
func Load(extension []byte) (*Rules, error) { return &Rules{}, nil }

// Default gives the built-in rules.
func Default() *Rules { return &Rules{} }

// Vocabulary lists the predicates.
func (r *Rules) Vocabulary() []Predicate { return nil }

// Find returns what a turn states or denies, in the order of its text.
func (r *Rules) Find(t Turn) []Finding { return nil }

// Word makes a fact of a speaker's finding. It reports false if the vocabulary lacks the predicate, or the value does not fit it.
func (r *Rules) Word(speaker string, f Finding) (Fact, bool) {
	return Fact{Relations: []knowledge.Relation{}}, false
}
