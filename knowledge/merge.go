package knowledge

import (
	"cmp"
	"slices"

	"github.com/stemma-memory/stemma/internal/lists"
)

// NewMerge returns the assertion that one entity is another. It lacks its speaker.
func NewMerge(from, into Entity) Assertion {
	return Assertion{Subject: Relation{Source: from, Rel: "merged into", Target: into}, Merge: true}
}

// Merges is what some merges add up to. They apply in the order of their Seq: each
// puts all that its source has been merged with under the entity that stands for its target.
type Merges struct {
	all []Assertion
	// under is by the key of an entity that has been merged away, and cause is the Seq of the merge that did it.
	under map[string]Entity
	cause map[string]int64
}

// NewMerges takes every merge that is linked to any of the others.
func NewMerges(merges []Assertion) *Merges {
	m := &Merges{under: map[string]Entity{}, cause: map[string]int64{}}
	m.all = slices.SortedFunc(slices.Values(merges), func(a, b Assertion) int { return cmp.Compare(a.Seq, b.Seq) })
	for _, a := range m.all {
		if from, into := m.Shown(a.Subject.Source), m.Shown(a.Subject.Target); from.Key() != into.Key() && !a.Idle {
			m.under[from.Key()], m.cause[from.Key()] = into, a.Seq
		}
	}
	return m
}

// All returns the merges, oldest first.
func (m *Merges) All() []Assertion { return m.all }

// Shown returns the entity that stands for one, which is itself unless it has been merged away.
func (m *Merges) Shown(e Entity) Entity {
	if len(m.under) == 0 {
		return e
	}
	key := e.Key()
	if into, merged := m.under[key]; merged {
		e = m.Shown(into)
		m.under[key] = e
	}
	return e
}

// IsAway reports whether the entity with a key has been merged away.
func (m *Merges) IsAway(key string) bool { return m.cause[key] != 0 }

// Place sets Merged for those of an assertion's ends that selected reports.
func (m *Merges) Place(a *Assertion, selected func(Entity) bool) {
	for _, end := range a.Sides() {
		named := a.End(end)
		if a.Merge || !selected(named) {
			continue
		}
		*a.Merged.at(end) = Entity{}
		if shown := m.Shown(named); shown != named {
			*a.Merged.at(end) = shown
		}
	}
}

// Undo returns the merges that must go for an entity to stand alone again, with
// those that were merged into it. There are none unless it has been merged away.
func (m *Merges) Undo(e Entity) []Assertion {
	cause, merged := m.cause[e.Key()]
	if !merged {
		return nil
	}
	effective := map[int64]bool{}
	for _, seq := range m.cause {
		effective[seq] = true
	}
	own := func(a Assertion) bool { return a.Seq == cause || a.Subject.Source.Key() == e.Key() }
	kept := slices.DeleteFunc(slices.Clone(m.all), func(a Assertion) bool { return !effective[a.Seq] || own(a) })
	apart := NewMerges(kept)
	// A merge that changed nothing when it was made still says that its ends are one, unless one of them is now on the entity's side.
	leaves := func(other Entity) bool { return apart.Shown(other).Key() == apart.Shown(e).Key() }
	for _, a := range m.all {
		if !effective[a.Seq] && !own(a) && !leaves(a.Subject.Source) && !leaves(a.Subject.Target) {
			kept = append(kept, a)
		}
	}
	stays := lists.Set(lists.Map(kept, func(a Assertion) int64 { return a.Seq }))
	return slices.DeleteFunc(slices.Clone(m.all), func(a Assertion) bool {
		return stays[a.Seq] || leaves(a.Subject.Source) && leaves(a.Subject.Target)
	})
}

// Review takes all assertions that name the ends of some merges, and returns those merges that
// are left, each with Idle set. A merge keeps no name alive: it goes when nothing else names an end.
func Review(merges, assertions []Assertion) (left []Assertion) {
	named, active := map[string]bool{}, map[string]bool{}
	for _, a := range assertions {
		for _, key := range lists.Map(a.Named(), Entity.Key) {
			named[key], active[key] = named[key] || !a.Merge, active[key] || a.Active
		}
	}
	for _, a := range merges {
		if from, into := a.Subject.Source.Key(), a.Subject.Target.Key(); named[from] && named[into] && from != into {
			a.Idle = !active[from] || !active[into]
			left = append(left, a)
		}
	}
	return left
}
