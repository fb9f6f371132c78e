package record

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
)

// HoldChanges is how the number of assertions that hold each subject changes.
type HoldChanges struct {
	by         map[string]int
	isRelation map[string]bool
}

// Add counts n for each hold of the assertions.
func (h *HoldChanges) Add(assertions []knowledge.Assertion, n int) {
	if h.by == nil {
		h.by, h.isRelation = map[string]int{}, map[string]bool{}
	}
	for _, a := range assertions {
		for _, key := range a.Held() {
			h.by[key] += n
		}
		if a.IsRelation() {
			h.isRelation[a.Key()] = true
		}
	}
}

// Loosened returns the subjects that are left with fewer holds.
func (h *HoldChanges) Loosened() []string {
	return slices.DeleteFunc(lists.SortedKeys(h.by), func(key string) bool { return h.by[key] >= 0 })
}

// Vanishing counts the entities and relations that the changes will leave without a hold.
func (h *HoldChanges) Vanishing(ctx context.Context, r graphrepo.GraphReader) (entities, relations int, err error) {
	for keys := range slices.Chunk(h.Loosened(), RemovalsPerStep) {
		holds, err := r.Holds(ctx, keys)
		if err != nil {
			return 0, 0, err
		}
		for _, key := range keys {
			switch {
			case holds[key]+h.by[key] > 0:
			case h.isRelation[key]:
				relations++
			default:
				entities++
			}
		}
	}
	return entities, relations, nil
}
