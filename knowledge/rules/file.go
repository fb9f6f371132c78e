package rules

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"

	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
)

// reader walks a rules file and keeps the first thing wrong with it.
type reader struct{ err error }

// read adds a file's rules to r.
func (r *Rules) read(data []byte) error {
	source := string(text.TrimBOM(data))
	for n, line := range strings.Split(source, "\n") {
		if !utf8.ValidString(line) {
			return fmt.Errorf("line %d: is not UTF-8; save the file as UTF-8", n+1)
		}
	}
	file, err := parser.ParseBytes([]byte(source), 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok && syntax.GetToken() != nil {
		return fmt.Errorf("line %d: %s", syntax.GetToken().Position.Line, syntax.GetMessage())
	} else if err != nil {
		return err
	}
	f := &reader{}
	for _, doc := range file.Docs {
		if doc.Body != nil {
			r.readSections(f, doc.Body)
		}
	}
	return f.err
}

func (r *Rules) readSections(f *reader, body ast.Node) {
	for _, section := range f.pairs(body, "chains", "names", "cues", "verbs", "dates", "words") {
		switch f.text(section.Key) {
		case "chains":
			for _, n := range f.items(section.Value) {
				r.readChain(f, n)
			}
		case "verbs":
			for _, n := range f.items(section.Value) {
				r.readVerbs(f, n)
			}
		case "names":
			for _, p := range f.pairs(section.Value) {
				for _, name := range f.texts(p.Value) {
					r.names.add(name, knowledge.Entity{Type: f.entityType(p.Key), Name: name})
				}
			}
		case "cues":
			for _, p := range f.pairs(section.Value) {
				for _, cue := range f.texts(p.Value) {
					r.cues.add(cue, f.entityType(p.Key))
				}
			}
		case "dates":
			for _, unit := range f.pairs(section.Value, "days", "months", "years") {
				for _, p := range f.pairs(unit.Value) {
					count, err := strconv.Atoi(f.text(p.Value))
					if err != nil || count < -9999 || count > 9999 {
						f.fail(p.Value, "expected a whole number from -9999 to 9999")
					}
					r.dates.add(f.text(p.Key), offset{f.text(unit.Key), count})
				}
			}
		case "words":
			var names []string
			for _, l := range lists {
				names = append(names, string(l))
			}
			for _, p := range f.pairs(section.Value, names...) {
				for _, w := range f.texts(p.Value) {
					r.words[list(f.text(p.Key))].add(w, struct{}{})
				}
			}
		}
	}
}

func (r *Rules) readChain(f *reader, n ast.Node) {
	keys := []string{"name", "first", "second", "implies"}
	fields := f.record(n, keys, keys)
	if fields == nil {
		return
	}
	rel := func(key string) string { return knowledge.RelKind(f.text(fields[key])) }
	chain := knowledge.Chain{Name: f.text(fields["name"]), First: rel("first"), Second: rel("second"), Implies: rel("implies")}
	if slices.ContainsFunc(r.chains, func(c knowledge.Chain) bool { return c.Name == chain.Name }) {
		f.fail(fields["name"], "there is already a chain named %q; choose another name", chain.Name)
	}
	r.chains = append(r.chains, chain)
}

func (r *Rules) readVerbs(f *reader, n ast.Node) {
	fields := f.record(n, []string{"rel", "source", "target", "active", "passive"}, []string{"rel"})
	if fields == nil {
		return
	}
	if fields["active"] == nil && fields["passive"] == nil {
		f.fail(n, "has no phrases; add active or passive")
	}
	var source, target string
	if fields["source"] != nil {
		source = f.entityType(fields["source"])
	}
	if fields["target"] != nil {
		target = f.entityType(fields["target"])
	}
	rel := knowledge.RelKind(f.text(fields["rel"]))
	for _, phrase := range f.texts(fields["active"]) {
		r.verbs.add(phrase, verb{rel: rel, subject: source, object: target})
	}
	for _, phrase := range f.texts(fields["passive"]) {
		r.verbs.add(phrase, verb{rel: rel, reversed: true, subject: target, object: source})
	}
}

func (f *reader) fail(n ast.Node, format string, args ...any) {
	if f.err == nil {
		f.err = fmt.Errorf("line %d: %s", n.GetToken().Position.Line, fmt.Sprintf(format, args...))
	}
}

// pairs reads a mapping. If keys are given, it may have no others.
func (f *reader) pairs(n ast.Node, keys ...string) []*ast.MappingValueNode {
	mapping, ok := n.(*ast.MappingNode)
	if !ok {
		f.fail(n, "expected keys with values")
		return nil
	}
	for _, p := range mapping.Values {
		if key := f.text(p.Key); keys != nil && !slices.Contains(keys, key) {
			f.fail(p.Key, "unknown key %q; use one of %s", key, strings.Join(keys, ", "))
			return nil
		}
	}
	return mapping.Values
}

// record reads a mapping with fixed keys, and gives nil if it is wrong.
func (f *reader) record(n ast.Node, keys, required []string) map[string]ast.Node {
	fields := map[string]ast.Node{}
	for _, p := range f.pairs(n, keys...) {
		fields[f.text(p.Key)] = p.Value
	}
	for _, key := range required {
		if fields[key] == nil {
			f.fail(n, "%s is missing", key)
			return nil
		}
	}
	return fields
}

func (f *reader) items(n ast.Node) []ast.Node {
	sequence, ok := n.(*ast.SequenceNode)
	if ok {
		return sequence.Values
	}
	if n != nil {
		f.fail(n, "expected a list")
	}
	return nil
}

func (f *reader) texts(n ast.Node) (texts []string) {
	for _, item := range f.items(n) {
		texts = append(texts, f.text(item))
	}
	return texts
}

func (f *reader) text(n ast.Node) string {
	switch n.(type) {
	case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode:
	default:
		f.fail(n, "expected a word or phrase")
		return ""
	}
	s := text.Canonical(n.GetToken().Value)
	if err := text.CheckName("the value", s); err != nil {
		f.fail(n, "%v", err)
	}
	return s
}

func (f *reader) entityType(n ast.Node) string {
	s := f.text(n)
	if err := knowledge.CheckType("the type", s); err != nil {
		f.fail(n, "%v", err)
	}
	return knowledge.TypeKind(s)
}
