package knowledge

import (
	"cmp"
	"slices"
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
		if from, into := m.Shown(a.Subject.Source), m.Shown(a.Subject.Target); from.Key() != into.Key() {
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
		effective[seq] = seq != cause
	}
	apart := NewMerges(slices.DeleteFunc(slices.Clone(m.all), func(a Assertion) bool { return !effective[a.Seq] || a.Subject.Source.Key() == e.Key() }))
	return slices.DeleteFunc(slices.Clone(m.all), func(a Assertion) bool {
		return apart.Shown(a.Subject.Source).Key() == apart.Shown(a.Subject.Target).Key()
	})
}

// Moot returns the merges that have an end which none of the other assertions names. A merge keeps no name alive.
func Moot(assertions []Assertion) []Assertion {
	named := map[string]bool{}
	for _, a := range assertions {
		for _, e := range a.Named() {
			named[e.Key()] = named[e.Key()] || !a.Merge
		}
	}
	return slices.DeleteFunc(slices.Clone(assertions), func(a Assertion) bool {
		return !a.Merge || named[a.Subject.Source.Key()] && named[a.Subject.Target.Key()]
	})
}
