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

// Assertion is one claim that an entity or a relation exists. It spells out its
// subject, since it may outlast it: see Active.
type Assertion struct {
	Testimony
	// Memory and Statement are the serial and the Seq of the statement that made it, or 0.
	Memory, Statement int64
	// Subject is a relation, or with no Rel, the entity in its Source.
	Subject Relation
	// Active is false while its statement's text is not the current one. It then holds nothing.
	Active bool
}

// IsRelation reports whether the subject is a relation.
func (a *Assertion) IsRelation() bool { return a.Subject.Rel != "" }

// Key is the subject's.
func (a *Assertion) Key() string {
	if a.IsRelation() {
		return a.Subject.Key()
	}
	return a.Subject.Source.Key()
}

// Ends returns the entities that the assertion keeps in existence, each once.
func (a *Assertion) Ends() []Entity {
	if a.IsRelation() && a.Subject.Source.Key() != a.Subject.Target.Key() {
		return []Entity{a.Subject.Source, a.Subject.Target}
	}
	return []Entity{a.Subject.Source}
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
	a.Aliases = slices.DeleteFunc(slices.Clone(a.Aliases), func(alias string) bool {
		return slices.ContainsFunc(later.Aliases, func(other string) bool { return text.Canonical(alias) == text.Canonical(other) })
	})
	return a.Meta != "" || len(a.Aliases) > 0
}

// Evidence is what a subject's assertions add up to.
type Evidence struct {
	Sources, Memories []string
	Meta              memory.Metadata
	Aliases           []string
	Weight            float64
	UpdatedAt         time.Time
}

// Merge joins testimonies, later over earlier.
func Merge(testimonies []Testimony) Evidence {
	e := Evidence{Sources: []string{}, Memories: []string{}}
	var metas []memory.Metadata
	for _, t := range slices.SortedFunc(slices.Values(testimonies), func(a, b Testimony) int { return cmp.Compare(a.Seq, b.Seq) }) {
		if t.Source != "" {
			e.Sources = append(e.Sources, t.Source)
		}
		if t.MemoryID != "" {
			e.Memories = append(e.Memories, t.MemoryID)
		}
		if t.At.After(e.UpdatedAt) {
			e.UpdatedAt = t.At
		}
		metas, e.Aliases, e.Weight = append(metas, t.Meta), append(e.Aliases, t.Aliases...), t.Weight
	}
	slices.Sort(e.Sources)
	slices.Sort(e.Memories)
	e.Sources, e.Memories = slices.Compact(e.Sources), slices.Compact(e.Memories)
	e.Meta, e.Aliases = memory.MergeMetadata(metas), text.Distinct(e.Aliases)
	return e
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
