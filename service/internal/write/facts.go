package write

import (
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/fields"
	"github.com/stemma-memory/stemma/knowledge"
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

func entityFact(field string, e api.EntityFact) (fact, error) {
	assertion, err := fields.ParseEntity(field, e)
	return fact{field: field, Assertion: assertion}, err
}

func relationFact(field string, r api.RelationFact) (fact, error) {
	assertion, err := fields.ParseRelation(field, r)
	return unresolvedRelation(field, r, assertion), err
}

// unresolvedRelation adds to a checked relation the references to its ends.
func unresolvedRelation(field string, r api.RelationFact, assertion knowledge.Assertion) fact {
	return fact{field: field, Assertion: assertion, source: knowledge.Reference(r.Source), target: knowledge.Reference(r.Target)}
}

func literalEntity(e knowledge.Entity) fact {
	return fact{Assertion: knowledge.Assertion{Subject: knowledge.Relation{Source: e}}}
}

func literalRelation(r knowledge.Relation) fact {
	return fact{Assertion: knowledge.Assertion{Subject: r, Testimony: knowledge.Testimony{Weight: 1}}}
}

// factsOf puts a statement's entities first, so that its relations can name them.
func factsOf(s api.Statement, parsed fields.Statement, observed time.Time) facts {
	f := facts{observed: observed}
	for i, entity := range parsed.Entities {
		f.list = append(f.list, fact{field: fields.Prefix("entities", i), Assertion: entity})
	}
	for i, relation := range parsed.Relations {
		f.list = append(f.list, unresolvedRelation(fields.Prefix("relations", i), s.Relations[i], relation))
	}
	if s.Extract {
		f.text = s.Text
	}
	return f
}
