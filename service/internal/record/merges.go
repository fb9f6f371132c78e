package record

import (
	"cmp"
	"context"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
)

// An assertion keeps the ends that it named, and is stored under the entities
// that stand for those. So a walk needs to know nothing of merges, and undoing
// one only stores the assertions again.

func everyEntity(knowledge.Entity) bool { return true }

func namedKeys(assertions []knowledge.Assertion) (keys []string) {
	for _, a := range assertions {
		keys = append(keys, lists.Map(a.Named(), knowledge.Entity.Key)...)
	}
	return lists.Distinct(keys)
}

// MergesAround returns the merges that link some entities to others, directly or not.
func MergesAround(ctx context.Context, r graphrepo.GraphReader, keys []string) (*knowledge.Merges, error) {
	var merges []knowledge.Assertion
	asked, found := lists.Set(keys), map[int64]bool{}
	for len(keys) > 0 {
		more, err := r.Assertions(ctx, graphrepo.Selector{Merging: keys})
		if err != nil {
			return nil, err
		}
		keys = nil
		for _, a := range more {
			if !found[a.Seq] {
				found[a.Seq], merges = true, append(merges, a)
			}
		}
		for _, key := range namedKeys(more) {
			if !asked[key] {
				asked[key], keys = true, append(keys, key)
			}
		}
	}
	return knowledge.NewMerges(merges), nil
}

// Place gives assertions the ends under which they are stored.
func Place(ctx context.Context, r graphrepo.GraphReader, assertions []knowledge.Assertion) error {
	merges, err := MergesAround(ctx, r, namedKeys(assertions))
	for i := 0; i < len(assertions) && err == nil; i++ {
		merges.Place(&assertions[i], everyEntity)
	}
	return err
}

// unsettled returns the keys of the entities whose merges a change may have altered:
// those of a merge that comes or goes, and merged ones that fewer assertions now name.
func unsettled(before *knowledge.Merges, removed, added []knowledge.Assertion) (keys []string) {
	gained := map[string]int{}
	for by, assertions := range map[int][]knowledge.Assertion{-1: removed, +1: added} {
		for _, a := range assertions {
			for _, key := range lists.Map(a.Named(), knowledge.Entity.Key) {
				if gained[key] += by; a.Merge {
					keys = append(keys, key)
				}
			}
		}
	}
	return lists.Distinct(append(keys, slices.DeleteFunc(namedKeys(before.All()), func(key string) bool { return gained[key] >= 0 })...))
}

// regroup drops the merges around some entities that have become moot, and stores each assertion of those entities where it now belongs.
func (tx *Tx) regroup(ctx context.Context, keys []string) error {
	if len(keys) == 0 {
		return nil
	}
	around, err := MergesAround(ctx, tx, keys)
	if err != nil {
		return err
	}
	keys = lists.Distinct(append(keys, namedKeys(around.All())...))
	assertions, err := tx.Assertions(ctx, graphrepo.Selector{Naming: keys})
	if err != nil {
		return err
	}
	slices.SortFunc(assertions, func(a, b knowledge.Assertion) int { return cmp.Compare(a.Seq, b.Seq) })

	removed := knowledge.Moot(assertions)
	moot, isMember := lists.Set(lists.Map(removed, assertionSeq)), lists.Set(keys)
	merges := knowledge.NewMerges(slices.DeleteFunc(around.All(), func(a knowledge.Assertion) bool { return moot[a.Seq] }))
	var moved []knowledge.Assertion
	for _, a := range assertions {
		placed := a
		merges.Place(&placed, func(e knowledge.Entity) bool { return isMember[e.Key()] })
		if placed.Merged != a.Merged {
			removed, moved = append(removed, a), append(moved, placed)
		}
	}
	if err := tx.writeAssertions(ctx, removed, moved); err != nil {
		return err
	}
	alone := map[string]string{}
	for _, key := range keys {
		if !merges.IsAway(key) {
			alone[key] = ""
		}
	}
	return tx.SetMergedInto(ctx, alone)
}

// linkMerged ties each entity that the assertions name, and that is merged away, to the one that stands for it.
func (tx *Tx) linkMerged(ctx context.Context, assertions []knowledge.Assertion) error {
	into := map[string]string{}
	for _, a := range assertions {
		for named, shown := range map[knowledge.Entity]knowledge.Entity{a.Subject.Source: a.Merged.Source, a.Subject.Target: a.Merged.Target} {
			if a.Active && shown != (knowledge.Entity{}) {
				into[named.Key()] = shown.Key()
			}
		}
	}
	if len(into) == 0 {
		return nil
	}
	return tx.SetMergedInto(ctx, into)
}
