package knowledge

import (
	"cmp"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
)

// Testimony is what one assertion says about its subject, and who said it.
type Testimony struct {
	// Seq identifies the assertion, and orders it among the others.
	Seq int64
	At  time.Time
	// Source and MemoryID are both empty if it was asserted directly.
	Source, MemoryID string
	Meta             memory.Metadata
	Aliases          []string
	Weight           float64
}

// Size is the number of bytes in its meta and its aliases.
func (t Testimony) Size() int {
	size := len(t.Meta)
	for _, alias := range t.Aliases {
		size += len(alias)
	}
	return size
}

// Assertion is one claim that an entity or a relation exists. It spells out its
// subject, since it may outlast it: see Active.
type Assertion struct {
	Testimony
	// Memory and Statement are the serial and the Seq of the statement that made it, or 0.
	Memory, Statement int64
	// Subject is a relation, or with no Rel, the entity in its Source.
	Subject Relation
	// Said holds the speaker's own words for each end of the Subject that it called
	// something else. An end without a Type was a bare name or an id. It has no Rel.
	Said Relation
	// Active is false while its statement's text is not the current one. It then holds nothing.
	Active bool
	// Since is when its speaker first asserted the relation, if that was outside any memory and before At.
	Since time.Time
	// Merged holds, for each end that has been merged away, the entity that stands for it now. It has no Rel.
	Merged Relation
	// Merge is true if it says that the Subject's Source is its Target. It is never Active.
	Merge bool
	// Idle is true of a merge while no active assertion names one of its ends. It then has no effect.
	Idle bool
}

// Shown is the subject as reads show it, with the ends that merges have given it.
func (a *Assertion) Shown() Relation {
	return Relation{Source: cmp.Or(a.Merged.Source, a.Subject.Source), Rel: a.Subject.Rel, Target: cmp.Or(a.Merged.Target, a.Subject.Target)}
}

// Validity is that of an assertion outside any memory, which holds from when it was made.
func (a *Assertion) Validity() memory.Validity {
	since := cmp.Or(a.Since, a.At)
	return memory.Validity{Periods: memory.Periods{{From: since}}, Since: since}
}

// IsRelation reports whether the subject is a relation.
func (a *Assertion) IsRelation() bool { return a.Subject.Rel != "" }

// Key is that of the subject as it is shown.
func (a *Assertion) Key() string { return a.keyOf(a.Shown()) }

func (a *Assertion) keyOf(subject Relation) string {
	switch {
	case a.Merge:
		return subject.Source.Key() + subject.Target.Key()
	case a.IsRelation():
		return subject.Key()
	}
	return subject.Source.Key()
}

// Named returns the entities at the subject's own ends, each once.
func (a *Assertion) Named() []Entity {
	if a.IsRelation() && a.Subject.Source.Key() != a.Subject.Target.Key() {
		return []Entity{a.Subject.Source, a.Subject.Target}
	}
	return []Entity{a.Subject.Source}
}

// Ends returns the entities that the assertion keeps in existence, each once: those that it names, and then those that they are merged into.
func (a *Assertion) Ends() []Entity {
	ends := a.Named()
	for _, into := range []Entity{a.Merged.Source, a.Merged.Target} {
		if into != (Entity{}) && !slices.ContainsFunc(ends, func(e Entity) bool { return e.Key() == into.Key() }) {
			ends = append(ends, into)
		}
	}
	return ends
}

// Held returns the keys of the entities and the relation that the assertion keeps in existence now.
func (a *Assertion) Held() (keys []string) {
	if !a.Active {
		return nil
	}
	for _, e := range a.Ends() {
		keys = append(keys, e.Key())
	}
	if a.IsRelation() {
		keys = append(keys, a.Key())
	}
	return keys
}

// FoldedAliases returns the forms in which its aliases are looked up, each once.
func (a *Assertion) FoldedAliases() []string {
	folded := make([]string, len(a.Aliases))
	for i, alias := range a.Aliases {
		folded[i] = text.Fold(alias)
	}
	slices.Sort(folded)
	return slices.Compact(folded)
}

// Outdo takes from an earlier assertion of the same speaker all that a later
// one says anew, and reports whether anything is left of it. What is left keeps
// its place in time, so repeating a fact neither piles assertions up nor lifts
// old meta over what another source has said since.
func (a *Assertion) Outdo(later *Assertion) (left bool) {
	a.Meta = a.Meta.Without(later.Meta)
	repeated := make(map[string]bool, len(later.Aliases))
	for _, alias := range later.Aliases {
		repeated[text.Canonical(alias)] = true
	}
	a.Aliases = slices.DeleteFunc(slices.Clone(a.Aliases), func(alias string) bool { return repeated[text.Canonical(alias)] })
	return a.Meta != "" || len(a.Aliases) > 0
}

// Edge is a stored relation.
type Edge struct {
	Relation
	// Serial orders edges by their creation.
	Serial int64
}

// Direction is which way a walk follows edges.
type Direction string

// The directions.
const (
	Out  Direction = "out"
	In   Direction = "in"
	Both Direction = "both"
)
