// Package rules finds entities and relations in Chinese and English text, and
// holds the rules of inference. Its rules and word lists are data. It does no I/O.
package rules

import (
	"embed"
	"fmt"
	"slices"
	"sync"

	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
)

//go:embed data/*.yaml
var builtIn embed.FS

// maxFolded bounds a name after folding, which can lengthen it elevenfold.
const maxFolded = 11 * text.MaxName

// list names one of the word lists under a file's `words`.
type list string

const (
	stop        list = "stop"
	ordinary    list = "ordinary"
	determiner  list = "determiner"
	preposition list = "preposition"
	pronoun     list = "pronoun"
	adverb      list = "adverb"
	conjunction list = "conjunction"
	negation    list = "negation"
	unreal      list = "unreal"
	question    list = "question"
	modal       list = "modal"
	copula      list = "copula"
	relative    list = "relative"
	self        list = "self"
	prefix      list = "prefix"
	auxiliary   list = "auxiliary"
	harmless    list = "harmless"
	purpose     list = "purpose"
	generic     list = "generic"
	decision    list = "decision"
	givenName   list = "given_name"
	surname     list = "surname"
	title       list = "title"
)

var lists = []list{stop, ordinary, determiner, preposition, pronoun, adverb, conjunction, negation,
	unreal, question, modal, copula, relative, self, prefix, auxiliary, harmless, purpose, generic, decision, givenName, surname, title}

// verb is a phrase that states a relation between what precedes and what follows it.
type verb struct {
	rel string
	// reversed is set where the relation runs from the object to the subject.
	reversed bool
	// subject and object are the types of ends that nothing else gives a type.
	subject, object string
}

// offset places a relative date: so many days, months or years from the observation.
type offset struct {
	unit  string
	count int
}

// Rules is a loaded set of rules. It is safe for concurrent use.
type Rules struct {
	chains []knowledge.Chain
	words  map[list]*trie[struct{}]
	names  trie[knowledge.Entity]
	cues   trie[string]
	verbs  trie[verb]
	dates  trie[offset]
}

// Load gives the built-in rules, extended by a file of the same format if there is one.
func Load(extension []byte) (*Rules, error) {
	r := &Rules{words: map[list]*trie[struct{}]{}}
	for _, l := range lists {
		r.words[l] = &trie[struct{}]{}
	}
	files, err := builtIn.ReadDir("data")
	if err != nil {
		return nil, err
	}
	for _, f := range files {
		data, err := builtIn.ReadFile("data/" + f.Name())
		if err == nil {
			err = r.read(data)
		}
		if err != nil {
			return nil, fmt.Errorf("built-in %s: %w", f.Name(), err)
		}
	}
	if err := r.read(extension); err != nil {
		return nil, err
	}
	return r, nil
}

var defaults = sync.OnceValue(func() *Rules {
	r, err := Load(nil)
	if err != nil {
		panic(err)
	}
	return r
})

// Default gives the built-in rules.
func Default() *Rules { return defaults() }

// Chains gives the rules of inference.
func (r *Rules) Chains() []knowledge.Chain { return slices.Clone(r.chains) }

// span gives the end of the list's longest phrase at i, or i.
func (r *Rules) span(l list, p passage, i int) int {
	end, _ := r.words[l].match(p, i)
	return end
}

func (r *Rules) is(l list, p passage, i int) bool { return r.span(l, p, i) > i }

// skip passes over up to four phrases from the given lists.
func (r *Rules) skip(p passage, i int, from ...list) int {
	for range 4 {
		end := i
		for _, l := range from {
			end = max(end, r.span(l, p, i))
		}
		if end == i {
			break
		}
		i = end
	}
	return i
}

// last picks the value that was added last, so that an extension overrides the built-in rules.
func last[T any](values []T) T { return values[len(values)-1] }
