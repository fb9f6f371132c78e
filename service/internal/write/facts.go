package write

import (
	"cmp"
	"fmt"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/ptr"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

// fact is an entity or a relation that has passed every check that needs no store.
type fact struct {
	// field comes before a field's name in an error.
	field string
	// Assertion lacks its speaker, and where source and target are set, its ends.
	knowledge.Assertion
	source, target knowledge.Reference
}

// facts is what one speaker asserts at once.
type facts struct {
	list []fact
	// text, unless empty, holds more facts to extract, with dates relative to observed.
	text     string
	observed time.Time
}

func (f *facts) empty() bool { return len(f.list) == 0 && f.text == "" }

func parseMeta(meta api.Object) (memory.Metadata, error) {
	if meta == nil {
		return "", nil
	}
	return memory.ParseMetadata("meta", meta)
}

func entityFact(field string, e api.EntityFact) (fact, error) {
	f := literalEntity(knowledge.Entity{Type: e.Type, Name: e.Name})
	var err error
	f.field, f.Aliases = field, text.Distinct(e.Aliases)
	f.Meta, err = parseMeta(e.Meta)
	return f, problem.Within(field, cmp.Or(
		knowledge.CheckType("type", e.Type), text.CheckName("name", e.Name), text.CheckEach("aliases", e.Aliases, text.CheckName), err))
}

func relationFact(field string, r api.RelationFact) (fact, error) {
	f := fact{field: field, source: knowledge.Reference(r.Source), target: knowledge.Reference(r.Target)}
	var err error
	f.Subject.Rel, f.Weight = r.Rel, ptr.Or(r.Weight, 1)
	f.Meta, err = parseMeta(r.Meta)
	return f, problem.Within(field, cmp.Or(
		knowledge.CheckReference("source", r.Source), text.CheckName("rel", r.Rel), knowledge.CheckReference("target", r.Target),
		text.CheckShare("weight", r.Weight), err))
}

func literalEntity(e knowledge.Entity) fact {
	return fact{Assertion: knowledge.Assertion{Subject: knowledge.Relation{Source: e}}}
}

func literalRelation(r knowledge.Relation) fact {
	return fact{Assertion: knowledge.Assertion{Subject: r, Testimony: knowledge.Testimony{Weight: 1}}}
}

// parseEach parses a list field, and tells parse what to call each item.
func parseEach[T, V any](field string, items []T, parse func(field string, item T) (V, error)) ([]V, error) {
	if err := text.CheckCount(field, len(items)); err != nil {
		return nil, err
	}
	parsed := make([]V, len(items))
	for i, item := range items {
		var err error
		if parsed[i], err = parse(fmt.Sprintf("%s[%d].", field, i), item); err != nil {
			return nil, err
		}
	}
	return parsed, nil
}

// factsOf puts a statement's entities first, so that its relations can name them.
func factsOf(s api.Statement, observed time.Time) (facts, error) {
	entities, entityErr := parseEach("entities", s.Entities, entityFact)
	relations, relationErr := parseEach("relations", s.Relations, relationFact)
	f := facts{list: append(entities, relations...), observed: observed}
	if s.Extract {
		f.text = s.Text
	}
	return f, cmp.Or(entityErr, relationErr)
}
