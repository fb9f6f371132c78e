package knowledge

import (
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
