package facts

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
)

//go:embed data/*.yaml
var builtIn embed.FS

// Rules is a loaded vocabulary with its patterns. It is safe for concurrent use.
type Rules struct {
	predicates []predicate
	kin        map[string]kin // by each of its words, folded
	spellings  map[string][]string
	synonyms   map[string]string
	lists      map[string]*choice
	answers    []shortAnswer
}

type shortAnswer struct{ question, answer *choice }

// beginnings say to which lists a pattern belongs. data/grammar.yaml puts the subjects in front of those.
var beginnings = []struct {
	prefix string
	lists  []string
}{
	{"(I am) ", []string{"after_i_am", "without_subject"}},
	{"I am ", []string{"after_i_am"}},
	{"(I) ", []string{"after_i", "without_subject"}},
	{"I ", []string{"after_i"}},
	{"my ", []string{"after_my"}},
	{"", []string{"whole_clause"}},
}

var builtInFiles = sync.OnceValue(func() (files []file) {
	for _, name := range []string{"vocabulary", "grammar", "english_words", "english", "chinese_words", "chinese"} {
		data, err := builtIn.ReadFile("data/" + name + ".yaml")
		f, parseErr := parseFile(data)
		if err = errors.Join(err, parseErr); err != nil {
			panic(fmt.Errorf("built-in %s.yaml: %w", name, err))
		}
		files = append(files, f)
	}
	return files
})

// Load gives the built-in rules, extended by a file of the same format if there is one.
func Load(extension []byte) (*Rules, error) {
	extra, err := parseFile(extension)
	if err != nil {
		return nil, err
	}
	r := &Rules{kin: map[string]kin{}, spellings: map[string][]string{}, synonyms: map[string]string{}, lists: map[string]*choice{}}
	files := append(slices.Clone(builtInFiles()), extra)
	for _, b := range beginnings {
		r.list(b.lists[0])
	}
	r.list("without_subject")
	for _, f := range files {
		if err := r.declare(f); err != nil {
			return nil, err
		}
	}
	for i, f := range files {
		// A later file's patterns win a tie, and within a file the earlier line does.
		if err := r.compile(f, -i<<24); err != nil {
			return nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.lists)) {
		if err := r.lists[name].index(); err != nil {
			return nil, err
		}
	}
	for _, a := range r.answers {
		if err := errors.Join(a.question.index(), a.answer.index()); err != nil {
			return nil, err
		}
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

// Vocabulary lists the predicates.
func (r *Rules) Vocabulary() (all []Predicate) {
	for _, p := range r.predicates {
		all = append(all, Predicate{Name: p.Name, Meaning: p.Meaning, Topic: p.Topic, Single: p.Single, Durable: p.Durable, Dated: p.Dated})
	}
	return all
}

func (r *Rules) predicate(name string) *predicate {
	for i := range r.predicates {
		if r.predicates[i].Name == name {
			return &r.predicates[i]
		}
	}
	return nil
}

func (r *Rules) checkSlot(name string) error {
	switch {
	case name == "":
		return errors.New("has a slot without a predicate; write {predicate:...}")
	case r.predicate(name) == nil && !slices.Contains(roles, name):
		return fmt.Errorf("there is no predicate %q; add it under predicates", name)
	}
	return nil
}

func (r *Rules) list(name string) *choice {
	if r.lists[name] == nil {
		r.lists[name] = &choice{name: name}
	}
	return r.lists[name]
}

// declare adds all of a file that patterns may refer to.
func (r *Rules) declare(f file) error {
	for _, p := range f.Predicates {
		if err := r.addPredicate(p); err != nil {
			return fmt.Errorf("predicate %q: %w", p.Name, err)
		}
	}
	for word, spelt := range f.Spellings {
		r.spellings[fold(word)] = strings.Fields(fold(spelt))
	}
	for value, others := range f.Synonyms {
		for _, other := range others {
			r.synonyms[fold(other)] = fold(value)
		}
	}
	for i, k := range f.Relatives {
		if err := r.addKin(k); err != nil {
			return fmt.Errorf("relative %d: %w", i+1, err)
		}
	}
	for name := range f.Words {
		if classes[name] != nil {
			return fmt.Errorf("list %q: has a name that patterns reserve; choose another", name)
		}
		r.list(name)
	}
	return nil
}

func (r *Rules) addPredicate(p predicate) error {
	p.Relation, p.Type = cmp.Or(p.Relation, p.Name), cmp.Or(p.Type, "concept")
	err := cmp.Or(p.check(), knowledge.CheckType("type", p.Type), text.CheckName("relation", p.Relation), text.CheckUnlessEmpty("topic", p.Topic, text.CheckName))
	switch {
	case err != nil:
		return err
	case r.predicate(p.Name) != nil:
		return errors.New("exists already; choose another name, or give only patterns for it")
	case p.Opposite != "" && r.predicate(p.Opposite) == nil:
		return fmt.Errorf("its opposite %q has to be declared before it", p.Opposite)
	}
	r.predicates = append(r.predicates, p)
	return nil
}

// addKin also adds the words to the list <kin> or <pet>.
func (r *Rules) addKin(k kin) error {
	if len(k.English) == 0 || len(k.Chinese) == 0 {
		return errors.New("needs words under both en and zh")
	}
	if err := text.CheckUnlessEmpty("relation", k.Relation, text.CheckName); err != nil {
		return err
	}
	list := r.list("kin")
	if k.Pet {
		list = r.list("pet")
	}
	for _, word := range slices.Concat(k.English, k.Chinese) {
		var sequence []node
		for _, t := range tokenize(word, r.spellings) {
			sequence = append(sequence, node{word: t.word})
		}
		if sequence == nil || len(word) > maxKind {
			return fmt.Errorf("%q is not a word", word)
		}
		r.kin[fold(word)] = k
		list.alternatives = append(list.alternatives, sequence)
	}
	return nil
}

func (r *Rules) compile(f file, rank int) error {
	for _, name := range slices.Sorted(maps.Keys(f.Words)) {
		if err := r.addWords(r.lists[name], f.Words[name]); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f.Patterns)) {
		for _, s := range f.Patterns[name] {
			if err := r.addPattern(name, s.text, rank+s.line); err != nil {
				return fmt.Errorf("line %d: %w", s.line, err)
			}
		}
	}
	var answers []shortAnswer
	for i, a := range f.Answers {
		if len(a.Question) == 0 || len(a.Answer) == 0 {
			return fmt.Errorf("answer %d: needs a question and an answer", i+1)
		}
		compiled := shortAnswer{&choice{}, &choice{}}
		if err := cmp.Or(r.addWords(compiled.question, a.Question), r.addWords(compiled.answer, a.Answer)); err != nil {
			return err
		}
		answers = append(answers, compiled)
	}
	r.answers = append(answers, r.answers...)
	return nil
}

// hasSlot reports whether a pattern captures anything, itself or in a list that it names.
func hasSlot(sequence []node) bool {
	seen := map[*choice]bool{}
	var has func([]node) bool
	has = func(sequence []node) bool {
		return slices.ContainsFunc(sequence, func(n node) bool {
			if n.choice == nil || seen[n.choice] {
				return n.slot != nil
			}
			seen[n.choice] = true
			return slices.ContainsFunc(n.choice.alternatives, has)
		})
	}
	return has(sequence)
}

func (r *Rules) addWords(list *choice, words patterns) error {
	for _, s := range words {
		p := patternParser{rest: s.text, rules: r, rank: math.MaxInt}
		alternatives, err := p.alternatives("")
		if err != nil {
			return fmt.Errorf("line %d: %w", s.line, err)
		}
		list.alternatives = append(list.alternatives, alternatives...)
	}
	return nil
}

func (r *Rules) addPattern(predicate, pattern string, rank int) error {
	if err := r.checkSlot(predicate); err != nil {
		return err
	}
	for _, b := range beginnings {
		rest, ok := strings.CutPrefix(pattern, b.prefix)
		if !ok {
			continue
		}
		p := patternParser{rest: rest, rules: r, predicate: predicate, rank: rank}
		alternatives, err := p.alternatives("")
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(alternatives, hasSlot) {
			return errors.New("has no value; put the words that give it in { }")
		}
		for _, name := range b.lists {
			r.lists[name].alternatives = append(r.lists[name].alternatives, alternatives...)
		}
		break
	}
	return nil
}
