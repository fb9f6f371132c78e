package service

import (
	"context"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/knowledge/rules"
)

// lookup gathers what to ask the store about names, for one round trip.
type lookup struct {
	ids, exact, prefixes []string
}

func (l *lookup) reference(r knowledge.Reference) {
	if l.exact = append(l.exact, r.Folds()...); r.IsID() {
		l.ids = append(l.ids, string(r))
	}
}

func (l *lookup) entities(entities ...knowledge.Entity) {
	for _, e := range entities {
		l.exact = append(l.exact, text.Fold(e.Name))
	}
}

func (l *lookup) text(content string) {
	exact, prefixes := rules.Probes(content)
	l.exact, l.prefixes = append(l.exact, exact...), append(l.prefixes, prefixes...)
}

func (l *lookup) facts(f facts) {
	for _, item := range f.list {
		if item.source == "" {
			l.entities(item.Ends()...)
		} else {
			l.reference(item.source)
			l.reference(item.target)
		}
	}
	if f.text != "" {
		l.text(f.text)
	}
}

func (l *lookup) catalog(ctx context.Context, r graphrepo.GraphReader) (*knowledge.Catalog, error) {
	if len(l.ids)+len(l.exact) == 0 {
		return knowledge.NewCatalog(nil), nil
	}
	names, err := r.Names(ctx, distinct(l.ids), distinct(l.exact), distinct(l.prefixes))
	// The order in which a store returns them must not decide anything.
	slices.SortFunc(names, func(a, b knowledge.Name) int {
		return slices.Compare([]string{a.Folded, a.Entity.Type, a.Entity.Name}, []string{b.Folded, b.Entity.Type, b.Entity.Name})
	})
	return knowledge.NewCatalog(names), err
}

// resolve turns facts into assertions that lack only their speaker. What they
// create joins the catalog, so later facts can name it.
func resolve(catalog *knowledge.Catalog, extractor *rules.Rules, f facts) ([]knowledge.Assertion, error) {
	var assertions []knowledge.Assertion
	stated := map[string]bool{}
	for _, item := range f.list {
		a, err := item.resolve(catalog)
		if err != nil {
			return nil, err
		}
		assertions, stated[a.Key()] = append(assertions, a), true
	}
	if f.text == "" {
		return assertions, nil
	}

	folded := text.Fold(f.text)
	known := slices.DeleteFunc(slices.Clone(catalog.Names()), func(n knowledge.Name) bool { return !strings.Contains(folded, n.Folded) })
	entities, relations := extractor.Extract(f.text, f.observed, known)
	for _, item := range append(mapped(entities, literalEntity), mapped(relations, literalRelation)...) {
		// What the caller spelt out, with its weight, beats what was found.
		if a, _ := item.resolve(catalog); !stated[a.Key()] {
			assertions = append(assertions, a)
		}
	}
	return assertions, nil
}

func (f fact) resolve(catalog *knowledge.Catalog) (a knowledge.Assertion, err error) {
	if a = f.Assertion; f.source == "" {
		adopt(catalog, &a)
		for _, alias := range a.FoldedAliases() {
			catalog.Add(knowledge.Name{Folded: alias, Entity: a.Subject.Source})
		}
		return a, nil
	}
	if a.Subject.Source, err = catalog.ResolveOrCreate(f.field+"source", f.source); err != nil {
		return a, err
	}
	a.Subject.Target, err = catalog.ResolveOrCreate(f.field+"target", f.target)
	return a, err
}

// adopt spells an assertion's ends as the namespace does.
func adopt(catalog *knowledge.Catalog, a *knowledge.Assertion) {
	if a.Subject.Source = catalog.Adopt(a.Subject.Source); a.IsRelation() {
		a.Subject.Target = catalog.Adopt(a.Subject.Target)
	}
}

// respell adopts ends that no lookup has met: extracted ones, and those of a
// text that returns. A relation's id is made of the ids that its ends have.
func respell(ctx context.Context, r graphrepo.GraphReader, assertions []knowledge.Assertion) error {
	var ends lookup
	for _, a := range assertions {
		ends.entities(a.Ends()...)
	}
	catalog, err := ends.catalog(ctx, r)
	for i := range assertions {
		adopt(catalog, &assertions[i])
	}
	return err
}
