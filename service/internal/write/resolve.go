package write

import (
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/knowledge/rules"
	"github.com/stemma-memory/stemma/service/internal/record"
)

// addNamesTo asks for the entities that the facts may name.
func (f facts) addNamesTo(names *record.NameLookup) {
	for _, item := range f.list {
		if item.source == "" {
			names.AddEntities(item.Ends()...)
		} else {
			names.AddReference(item.source)
			names.AddReference(item.target)
		}
	}
	if f.text != "" {
		names.AddText(f.text)
	}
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
	var unaided []knowledge.Entity
	if len(known) > 0 {
		unaided, _ = extractor.Extract(f.text, f.observed, nil)
	}
	words := knowledge.NewTextWords(f.text, known, unaided)
	for _, item := range append(lists.Map(entities, literalEntity), lists.Map(relations, literalRelation)...) {
		for _, end := range item.Sides() {
			item.SetEnd(end, item.End(end), words.Of(item.End(end)))
		}
		// What the caller spelt out, with its weight, beats what was found.
		if a, _ := item.resolve(catalog); !stated[a.Key()] {
			assertions = append(assertions, a)
		}
	}
	return assertions, nil
}

func (f fact) resolve(catalog *knowledge.Catalog) (a knowledge.Assertion, err error) {
	a = f.Assertion
	if f.source == "" {
		catalog.AdoptEnds(&a)
		for _, alias := range a.FoldedAliases() {
			catalog.Add(knowledge.Name{Folded: alias, Entity: a.Subject.Source})
		}
		return a, nil
	}
	if err := catalog.ResolveEnd(&a, knowledge.SourceEnd, f.field+"source", f.source); err != nil {
		return a, err
	}
	err = catalog.ResolveEnd(&a, knowledge.TargetEnd, f.field+"target", f.target)
	return a, err
}
