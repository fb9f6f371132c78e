package record

import (
	"cmp"
	"context"
	"math"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/knowledge/facts"
	"github.com/stemma-memory/stemma/memory"
)

// FindSubject returns the entity that a reference names, or false if there is none. Of namesakes it takes the person.
func FindSubject(ctx context.Context, r graphrepo.GraphReader, reference string) (knowledge.Entity, bool, error) {
	var names NameLookup
	names.AddReference(knowledge.Reference(reference))
	catalog, err := names.Catalog(ctx, r)
	if err != nil {
		return knowledge.Entity{}, false, err
	}
	entity, err := catalog.Resolve("subject", knowledge.Reference(reference+"#"+facts.Person("").Type))
	if err != nil {
		entity, err = catalog.Resolve("subject", knowledge.Reference(reference))
	}
	if problem.CodeOf(err) == problem.NotFound {
		return entity, false, nil
	}
	return catalog.Shown(entity), err == nil, err
}

// ReadProfile returns up to f.Limit memories about an entity that pass a check, in the order of graphrepo.About.
func ReadProfile(ctx context.Context, r graphrepo.ConversationReader, f graphrepo.AboutFilter, passes func(*memory.Memory) bool) ([]*memory.Memory, error) {
	var found []*memory.Memory
	wanted := f.Limit
	f.Before = cmp.Or(f.Before, math.MaxInt64)
	for {
		page, err := r.About(ctx, f)
		for i := range page {
			if passes(&page[i]) {
				found = append(found, &page[i])
			}
		}
		if err != nil || len(found) >= wanted || len(page) < f.Limit {
			return lists.First(found, wanted), err
		}
		f.Before, f.Limit = graphrepo.AboutOrder(&page[len(page)-1]), text.MaxItems
	}
}
