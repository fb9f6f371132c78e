package knowledge

import (
	"cmp"
	"strings"

	"github.com/stemma-memory/stemma/internal/text"
)

// End is one of the entities in an assertion's subject.
type End int

// The ends. An assertion of an entity has only the first.
const (
	SourceEnd End = iota
	TargetEnd
)

func (r *Relation) at(end End) *Entity {
	if end == TargetEnd {
		return &r.Target
	}
	return &r.Source
}

// Sides lists the ends that the assertion has.
func (a *Assertion) Sides() []End {
	if a.IsRelation() {
		return []End{SourceEnd, TargetEnd}
	}
	return []End{SourceEnd}
}

// End returns the entity at an end.
func (a *Assertion) End(end End) Entity { return *a.Subject.at(end) }

// Words returns what the speaker called an end. A bare name or an id has no Type.
func (a *Assertion) Words(end End) Entity { return cmp.Or(*a.Said.at(end), a.End(end)) }

// Own returns the entity that the speaker's words for an end would create, had nobody else spoken.
func (a *Assertion) Own(end End) Entity { return a.Words(end).typed() }

// typed gives a bare name the type with which it would be created.
func (words Entity) typed() Entity { return Entity{cmp.Or(words.Type, Concept), words.Name} }

// SetEnd puts an entity at an end, which the speaker called by these words.
func (a *Assertion) SetEnd(end End, e, words Entity) {
	*a.Subject.at(end), *a.Said.at(end) = e, Entity{}
	if own := words.typed(); own != e && own.Key() != e.Key() {
		*a.Said.at(end) = words.storable()
	}
}

// storable makes words fit to name an entity. A reference matches without
// regard to width and blanks, so it can break limits that its entity keeps.
func (words Entity) storable() Entity {
	if len(words.Name) > text.MaxName {
		name := strings.TrimSpace(words.Name)
		words.Name = strings.ToValidUTF8(name[:min(len(name), text.MaxName)], "")
	}
	if words.Type != "" && CheckType("type", words.Type) != nil {
		words.Type = ""
	}
	return words
}

// states reports whether the speaker itself gave an end its type and name, in any spelling.
func (a *Assertion) states(end End) bool { return *a.Said.at(end) == Entity{} }

// Stated returns the keys of the ends to which the speaker itself gave their type and name.
func (a *Assertion) Stated() (keys []string) {
	for _, end := range a.Sides() {
		if a.states(end) && !a.Merge {
			keys = append(keys, a.End(end).Key())
		}
	}
	return keys
}

// continueFrom gives a repeat the spelling of what it repeats, so that it keeps
// its id if its text returns. A speaker who has once stated a name still has.
func (a *Assertion) continueFrom(earlier *Assertion) {
	for _, end := range a.Sides() {
		words := earlier.Words(end)
		if !earlier.states(end) && a.states(end) {
			words = a.Words(end)
		}
		a.SetEnd(end, earlier.End(end), words)
	}
	a.Subject.Rel = earlier.Subject.Rel
	if since := earlier.Validity().Since; a.Memory == 0 && a.IsRelation() && since.Before(a.At) {
		a.Since = since
	}
}
