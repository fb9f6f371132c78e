package record

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/knowledge/rules"
)

// NameLookup gathers what to ask the store about names, for one round trip.
type NameLookup struct {
	ids, exact, prefixes []string
}

// AddReference asks for the entities that a reference may mean.
func (l *NameLookup) AddReference(r knowledge.Reference) {
	l.exact = append(l.exact, r.Folds()...)
	if r.IsID() {
		l.ids = append(l.ids, string(r))
	}
}

// AddEntities asks for the entities with these names.
func (l *NameLookup) AddEntities(entities ...knowledge.Entity) {
	for _, e := range entities {
		l.exact = append(l.exact, text.Fold(e.Name))
	}
}

// AddText asks for the entities that a text may name.
func (l *NameLookup) AddText(content string) {
	exact, prefixes := rules.Probes(content)
	l.exact = append(l.exact, exact...)
	l.prefixes = append(l.prefixes, prefixes...)
}

// Catalog returns the answer.
func (l *NameLookup) Catalog(ctx context.Context, r graphrepo.GraphReader) (*knowledge.Catalog, error) {
	if len(l.ids)+len(l.exact) == 0 {
		return knowledge.NewCatalog(nil), nil
	}
	names, err := r.Names(ctx, lists.Distinct(l.ids), lists.Distinct(l.exact), lists.Distinct(l.prefixes))
	// The order in which a store returns them must not decide anything.
	slices.SortFunc(names, func(a, b knowledge.Name) int {
		return slices.Compare([]string{a.Folded, a.Entity.Type, a.Entity.Name}, []string{b.Folded, b.Entity.Type, b.Entity.Name})
	})
	return knowledge.NewCatalog(names), err
}

// Respell adopts ends that no lookup has met: extracted ones, and those of a
// text that returns. A relation's id is made of the ids that its ends have.
func Respell(ctx context.Context, r graphrepo.GraphReader, assertions []knowledge.Assertion) error {
	var ends NameLookup
	for _, a := range assertions {
		ends.AddEntities(a.Ends()...)
	}
	catalog, err := ends.Catalog(ctx, r)
	for i := range assertions {
		catalog.AdoptEnds(&assertions[i])
	}
	return err
}
