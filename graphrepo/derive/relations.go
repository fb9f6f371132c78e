package derive

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

// memoriesPerRead bounds the texts that are held at once.
const memoriesPerRead = 1000

// attesting returns those of the assertions that hold a relation.
func attesting(assertions []knowledge.Assertion) []knowledge.Assertion {
	return slices.DeleteFunc(slices.Clone(assertions), func(a knowledge.Assertion) bool { return !a.Active || !a.IsRelation() })
}

func keysOf(assertions []knowledge.Assertion) []string {
	return lists.Distinct(lists.Map(assertions, func(a knowledge.Assertion) string { return a.Key() }))
}

// UpdateRelations brings validities up to date after assertions have been removed
// and added. Only a relation that has lost a speaker has all its assertions read.
func UpdateRelations(ctx context.Context, tx graphrepo.Tx, removed, added []knowledge.Assertion) error {
	added = attesting(added)
	still := lists.Set(lists.Map(added, supportOf))
	lost := slices.DeleteFunc(attesting(removed), func(a knowledge.Assertion) bool { return still[supportOf(a)] })
	if len(added) > 0 {
		stored, err := tx.Validities(ctx, keysOf(added))
		if err != nil {
			return err
		}
		if err := setValidities(ctx, tx, added, stored); err != nil {
			return err
		}
	}
	return retime(ctx, tx, keysOf(lost))
}

// support is what an assertion adds to a relation's validity: a memory's, or outside any memory, a start.
type support struct {
	relation      string
	memory, since int64
}

func supportOf(a knowledge.Assertion) support {
	if a.Memory != 0 {
		return support{relation: a.Key(), memory: a.Memory}
	}
	return support{relation: a.Key(), since: a.Validity().Since.UnixNano()}
}

// setValidities joins those of the assertions with the known ones, and stores what that changes.
func setValidities(ctx context.Context, tx graphrepo.Tx, assertions []knowledge.Assertion, known map[string]memory.Validity) error {
	ofMemory, err := validitiesOf(ctx, tx, assertions)
	if err != nil {
		return err
	}
	supports := map[string][]memory.Validity{}
	for _, a := range assertions {
		validity, inMemory := ofMemory[a.Memory]
		if !inMemory {
			validity = a.Validity()
		}
		supports[a.Key()] = append(supports[a.Key()], validity)
	}
	changes := map[string]memory.Validity{}
	for key, all := range supports {
		was, isKnown := known[key]
		if isKnown {
			all = append(all, was)
		}
		if joined := memory.AnyOf(all); !isKnown || !joined.Equal(was) {
			changes[key] = joined
		}
	}
	if len(changes) == 0 {
		return nil
	}
	return tx.SetValidities(ctx, changes)
}

func validitiesOf(ctx context.Context, r graphrepo.MemoryReader, assertions []knowledge.Assertion) (map[int64]memory.Validity, error) {
	serials := lists.Set(lists.Map(assertions, func(a knowledge.Assertion) int64 { return a.Memory }))
	delete(serials, 0)
	validities := map[int64]memory.Validity{}
	for chunk := range slices.Chunk(slices.Collect(maps.Keys(serials)), memoriesPerRead) {
		memories, err := r.Memories(ctx, chunk)
		if err != nil {
			return nil, err
		}
		for _, m := range memories {
			validities[m.Serial] = m.Validity()
		}
	}
	return validities, nil
}

// retime computes the validities of relations from all their assertions.
func retime(ctx context.Context, tx graphrepo.Tx, keys []string) error {
	if len(keys) == 0 {
		return nil
	}
	assertions, err := tx.Assertions(ctx, graphrepo.Selector{Holding: keys, Limit: math.MaxInt32})
	if err != nil {
		return err
	}
	return setValidities(ctx, tx, assertions, nil)
}

func retimeRelationsOf(ctx context.Context, tx graphrepo.Tx, serials []int64) error {
	if len(serials) == 0 {
		return nil
	}
	assertions, err := tx.Assertions(ctx, graphrepo.Selector{Memories: lists.Distinct(serials)})
	if err != nil {
		return err
	}
	return retime(ctx, tx, keysOf(attesting(assertions)))
}
