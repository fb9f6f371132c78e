package facts

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"

	"github.com/stemma-memory/stemma/internal/text"
)

// file is a rules file. docs/facts.md gives its format.
type file struct {
	Predicates []predicate         `yaml:"predicates"`
	Relatives  []kin               `yaml:"relatives"`
	Spellings  map[string]string   `yaml:"spellings"`
	Synonyms   map[string][]string `yaml:"synonyms"`
	Words      map[string]patterns `yaml:"words"`
	Patterns   map[string]patterns `yaml:"patterns"`
	Answers    []answer            `yaml:"answers"`
}

// predicate is an entry of the vocabulary.
type predicate struct {
	Name     string `yaml:"name"`
	Meaning  string `yaml:"meaning"`
	Topic    string `yaml:"topic"`
	Single   bool   `yaml:"single"`
	Durable  bool   `yaml:"durable"`
	Dated    bool   `yaml:"dated"`
	Relation string `yaml:"relation"`
	Type     string `yaml:"type"`
	// Opposite is the predicate that a statement of this one denies.
	Opposite string `yaml:"opposite"`
	// Verb is true if the value starts with a verb, which is stored without its -s.
	Verb bool `yaml:"verb"`
	// English and Chinese word a statement, a denial and, if there is a third, the value "none".
	English []string `yaml:"en"`
	Chinese []string `yaml:"zh"`
}

// kin is a kind of relative or pet. The first word in each language is the one that facts use.
type kin struct {
	English  []string `yaml:"en"`
	Chinese  []string `yaml:"zh"`
	Relation string   `yaml:"relation"`
	// Single is true if one has only one at a time, so that its name is not needed to tell which.
	Single bool `yaml:"single"`
	Pet    bool `yaml:"pet"`
}

// answer is how a question is answered in short.
type answer struct {
	Question patterns `yaml:"question"`
	Answer   patterns `yaml:"answer"`
}

// source is a pattern as it is written.
type source struct {
	text string
	line int
}

// patterns is one pattern or a list of them.
type patterns []source

func (p *patterns) UnmarshalYAML(n ast.Node) error {
	items := []ast.Node{n}
	if sequence, ok := n.(*ast.SequenceNode); ok {
		items = sequence.Values
	}
	for _, item := range items {
		line := item.GetToken().Position.Line
		switch item := item.(type) {
		case *ast.LiteralNode:
			*p = append(*p, source{item.Value.Value, line})
		case *ast.StringNode, *ast.IntegerNode, *ast.BoolNode:
			*p = append(*p, source{item.GetToken().Value, line})
		default:
			return fmt.Errorf("line %d: expected a pattern; put it in quotes if it starts with a sign", line)
		}
	}
	return nil
}

func parseFile(data []byte) (f file, err error) {
	content := strings.ReplaceAll(string(text.TrimBOM(data)), "\r\n", "\n")
	for n, line := range strings.Split(content, "\n") {
		if !utf8.ValidString(line) {
			return f, fmt.Errorf("line %d: is not UTF-8; save the file as UTF-8", n+1)
		}
	}
	err = yaml.UnmarshalWithOptions([]byte(content), &f, yaml.Strict())
	if syntax, ok := errors.AsType[yaml.Error](err); ok && syntax.GetToken() != nil {
		return f, fmt.Errorf("line %d: %s", syntax.GetToken().Position.Line, syntax.GetMessage())
	}
	return f, err
}

func (p predicate) check() error {
	switch {
	case p.Name == "" || strings.Trim(p.Name, "abcdefghijklmnopqrstuvwxyz0123456789_") != "" || len(p.Name) > maxKind:
		return errors.New("needs a short name of lower-case letters, digits and _")
	case slices.Contains(roles, p.Name):
		return errors.New("has a name that patterns reserve; choose another")
	case p.Meaning == "":
		return errors.New("needs a meaning, which tells a language model when to use it")
	case p.Single && p.Opposite != "":
		return errors.New("can't be single and have an opposite")
	}
	for _, templates := range [][]string{p.English, p.Chinese} {
		if len(templates) < 2 || len(templates) > 3 || len(p.English) != len(p.Chinese) {
			return errors.New("needs en and zh, each with a sentence for a statement and one for a denial")
		}
		for i, template := range templates {
			if !strings.Contains(template, "{who}") || i < 2 && !strings.Contains(template, "{value}") {
				return fmt.Errorf("the sentence %q needs {who} and {value}", template)
			}
			if strings.Contains(template, "{date}") != p.Dated {
				return fmt.Errorf("the sentence %q needs {date} if the predicate is dated, and only then", template)
			}
			if strings.Contains(fill(template, "", "", ""), "{") {
				return fmt.Errorf("the sentence %q may hold only {who}, {value} and {date}", template)
			}
		}
	}
	return nil
}
