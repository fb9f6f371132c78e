package record

import (
	"cmp"
	"context"
	"maps"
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

// unsettled returns the keys of the entities whose merges a change may have altered: those of a merge
// that comes or goes, those of an idle one that it names, and merged ones that may have lost their last assertion.
func (tx *Tx) unsettled(ctx context.Context, before *knowledge.Merges, removed, added []knowledge.Assertion) ([]string, error) {
	isMerge := func(a knowledge.Assertion) bool { return a.Merge }
	only := func(assertions []knowledge.Assertion, keep func(knowledge.Assertion) bool) []string {
		return namedKeys(slices.DeleteFunc(slices.Clone(assertions), func(a knowledge.Assertion) bool { return !keep(a) }))
	}
	keys := only(slices.Concat(removed, added), isMerge)
	if len(before.All()) == 0 {
		return keys, nil
	}
	gained, lost := only(added, func(a knowledge.Assertion) bool { return a.Active }), lists.Set(namedKeys(removed))
	idle := lists.Set(only(before.All(), func(a knowledge.Assertion) bool { return a.Idle }))
	keys = append(keys, slices.DeleteFunc(slices.Clone(gained), func(key string) bool { return !idle[key] })...)

	doubtful := slices.DeleteFunc(lists.Without(namedKeys(before.All()), gained), func(key string) bool { return !lost[key] })
	if len(doubtful) == 0 {
		return lists.Distinct(keys), nil
	}
	// A recent assertion that still names an entity spares loading a hub.
	recent, err := tx.Assertions(ctx, graphrepo.Selector{Holding: doubtful, Limit: glance})
	return lists.Distinct(append(keys, lists.Without(doubtful, namedKeys(recent))...)), err
}

// regroup reviews the merges around some entities, and stores each assertion of those entities where it now belongs.
// If those are many, it leaves the rest to steps, which close the namespace as a large forgetting does.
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
	slices.SortFunc(assertions, bySeq)

	merges := knowledge.NewMerges(knowledge.Review(around.All(), assertions))
	reviewed, isMember := map[int64]knowledge.Assertion{}, lists.Set(keys)
	for _, a := range merges.All() {
		reviewed[a.Seq] = a
	}
	var removed, moved []knowledge.Assertion
	var later []int64
	for _, a := range assertions {
		now, stays := a, true
		if a.Merge {
			now, stays = reviewed[a.Seq]
		}
		merges.Place(&now, func(e knowledge.Entity) bool { return isMember[e.Key()] })
		switch {
		case !stays:
			removed = append(removed, a)
		case now.Merged != a.Merged && len(moved) >= placingsPerStep:
			later = append(later, a.Seq)
		case now.Merged != a.Merged || now.Idle != a.Idle:
			removed, moved = append(removed, a), append(moved, now)
		}
	}
	for seqs := range slices.Chunk(later, placingsPerStep) {
		if err := tx.queueLast(ctx, stepPlace, "", seqs...); err != nil {
			return err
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

func bySeq(a, b knowledge.Assertion) int { return cmp.Compare(a.Seq, b.Seq) }

// placeAgain stores those of some assertions that are left under the entities that now stand for their ends.
func (tx *Tx) placeAgain(ctx context.Context, seqs []int64) error {
	old, err := tx.Assertions(ctx, graphrepo.Selector{Seqs: seqs})
	if err != nil {
		return err
	}
	slices.SortFunc(old, bySeq)
	placed := slices.Clone(old)
	if err := Place(ctx, tx, placed); err != nil {
		return err
	}
	return tx.writeAssertions(ctx, old, placed)
}

// renumberLeft keeps the serials of relations distinct. A serial is the Seq of the assertion that created the
// relation. If that one has moved to another relation, the one that it left takes the Seq of one that stayed.
func (tx *Tx) renumberLeft(ctx context.Context, removed, added []knowledge.Assertion) error {
	if len(removed) == 0 {
		return nil
	}
	keyNow := map[int64]string{}
	for _, a := range added {
		if a.IsRelation() {
			keyNow[a.Seq] = a.Key()
		}
	}
	hasLeft := func(seq int64, key string) bool { return keyNow[seq] != "" && keyNow[seq] != key }
	left, err := EdgesOf(ctx, tx, slices.DeleteFunc(slices.Clone(removed), func(a knowledge.Assertion) bool { return !hasLeft(a.Seq, a.Key()) }))
	maps.DeleteFunc(left, func(key string, e knowledge.Edge) bool { return !hasLeft(e.Serial, key) })
	if err != nil || len(left) == 0 {
		return err
	}
	stayed, err := tx.Assertions(ctx, graphrepo.Selector{Holding: lists.SortedKeys(left), Limit: 1})
	if err != nil {
		return err
	}
	serials := map[string]int64{}
	for _, a := range stayed {
		serials[a.Key()] = a.Seq
	}
	return tx.SetRelationSerials(ctx, serials)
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
