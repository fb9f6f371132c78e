package knowledge

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
)

// Concept is the type of an entity that a reference creates without naming one.
const Concept = "concept"

var (
	idPattern   = regexp.MustCompile(`^[0-9a-f]{16}$`)
	typePattern = regexp.MustCompile(`^\pL[\pL\pM\pN_-]*$`)
)

// Reference is an id, name#type or a bare name.
type Reference string

// CheckReference refuses what can't name an entity.
func CheckReference(field, reference string) error {
	return text.Check(field, reference, 2*text.MaxName+1)
}

// IsID reports whether the reference has the form of an id.
func (r Reference) IsID() bool { return idPattern.MatchString(string(r)) }

// readings returns what the reference may mean, in order. A bare name has no type.
func (r Reference) readings() []Entity {
	bare := Entity{Name: string(r)}
	i := strings.LastIndexByte(bare.Name, '#')
	if i < 0 {
		return []Entity{bare}
	}
	typed := Entity{Type: bare.Name[i+1:], Name: bare.Name[:i]}
	if strings.TrimSpace(typed.Type) == "" || strings.TrimSpace(typed.Name) == "" {
		return []Entity{bare}
	}
	return []Entity{typed, bare}
}

// Folds returns the folded names that a Catalog must hold to resolve the reference.
func (r Reference) Folds() (folds []string) {
	for _, reading := range r.readings() {
		folds = append(folds, text.Fold(reading.Name))
	}
	return folds
}

// Catalog holds some of a namespace's entities, by all that they are called.
type Catalog struct {
	byID, byKey map[string]Entity
	byFold      map[string][]Entity
	names       []Name
	// into is by the key of an entity that has been merged away.
	into map[string]Entity
}

// NewCatalog indexes names.
func NewCatalog(names []Name) *Catalog {
	c := &Catalog{byID: map[string]Entity{}, byKey: map[string]Entity{}, byFold: map[string][]Entity{}, into: map[string]Entity{}}
	// An entity has the aliases of those merged into it. A write must name the one that had the alias.
	inherited := map[Name]bool{}
	for _, name := range names {
		inherited[Name{Folded: name.Folded, Entity: name.Into}] = true
	}
	for _, name := range names {
		if !inherited[name] || name.Folded == text.Fold(name.Entity.Name) {
			c.Add(name)
		}
	}
	return c
}

// Add makes an entity findable by a name.
func (c *Catalog) Add(name Name) {
	if slices.Contains(c.byFold[name.Folded], name.Entity) {
		return
	}
	c.byID[name.Entity.ID()], c.byKey[name.Entity.Key()] = name.Entity, name.Entity
	c.byFold[name.Folded], c.names = append(c.byFold[name.Folded], name.Entity), append(c.names, name)
	if name.Into != (Entity{}) {
		c.into[name.Entity.Key()] = name.Into
	}
}

// Shown returns the entity that one has been merged into, or else that one.
func (c *Catalog) Shown(e Entity) Entity { return cmp.Or(c.into[e.Key()], e) }

// Names returns all that has been added, in that order.
func (c *Catalog) Names() []Name { return c.names }

// Adopt returns the entity in the spelling that the namespace has, adding it if it is new.
func (c *Catalog) Adopt(e Entity) Entity {
	if known, ok := c.byKey[e.Key()]; ok {
		return known
	}
	c.Add(Name{Folded: text.Fold(e.Name), Entity: e})
	return e
}

// Resolve returns the one entity that a reference names.
func (c *Catalog) Resolve(field string, r Reference) (Entity, error) {
	e, _, err := c.resolve(field, r)
	return e, err
}

// resolve also returns the reading of the reference that matched.
func (c *Catalog) resolve(field string, r Reference) (e, reading Entity, err error) {
	if e, ok := c.byID[string(r)]; ok {
		return e, Entity{Name: string(r)}, nil
	}
	matches, reading := c.match(r.readings())
	switch len(matches) {
	case 0:
		return e, reading, problem.New(problem.NotFound, "%s: this namespace has no entity %q; list the entities to find its name", field, r)
	case 1:
		return matches[0], reading, nil
	}
	return e, reading, errAmbiguous(field, r, matches)
}

// match returns the first reading that fits any entity, and all that it fits.
func (c *Catalog) match(readings []Entity) ([]Entity, Entity) {
	for _, exactly := range []bool{true, false} {
		for _, reading := range readings {
			matches := slices.DeleteFunc(slices.Clone(c.byFold[text.Fold(reading.Name)]), func(e Entity) bool { return !reading.matches(e, exactly) })
			if len(matches) > 0 {
				return c.unmerged(matches), reading
			}
		}
	}
	return nil, Entity{}
}

// unmerged keeps the first of entities that have been merged with each other.
func (c *Catalog) unmerged(entities []Entity) []Entity {
	seen := map[string]bool{}
	return slices.DeleteFunc(entities, func(e Entity) bool {
		key := c.Shown(e).Key()
		again := seen[key]
		seen[key] = true
		return again
	})
}

// matches is given an entity whose folded name or alias is the reading's folded name.
func (reading Entity) matches(e Entity, exactly bool) bool {
	if exactly {
		return text.Canonical(e.Name) == text.Canonical(reading.Name) && (reading.Type == "" || TypeKind(e.Type) == TypeKind(reading.Type))
	}
	return reading.Type == "" || TypeKind(text.Fold(e.Type)) == TypeKind(text.Fold(reading.Type))
}

func errAmbiguous(field string, r Reference, matches []Entity) error {
	const most = 20
	var listed []string
	for _, e := range matches {
		listed = append(listed, fmt.Sprintf("%s#%s (%s)", e.Name, e.Type, e.ID()))
	}
	if slices.Sort(listed); len(listed) > most {
		listed = append(listed[:most], fmt.Sprintf("and %d more", len(listed)-most))
	}
	return problem.New(problem.Ambiguous, "%s: %q could be %s; use name#type or an id", field, r, strings.Join(listed, ", "))
}

// ResolveOrCreate is Resolve for a write, which creates what is not there unless it gave an id.
func (c *Catalog) ResolveOrCreate(field string, r Reference) (Entity, error) {
	var a Assertion
	err := c.ResolveEnd(&a, SourceEnd, field, r)
	return a.Subject.Source, err
}

// ResolveEnd sets one end of an assertion as ResolveOrCreate would, and keeps the reference as its speaker's words.
func (c *Catalog) ResolveEnd(a *Assertion, end End, field string, r Reference) error {
	e, words, err := c.resolve(field, r)
	if problem.CodeOf(err) == problem.NotFound && !r.IsID() {
		if words = r.readings()[0]; !typePattern.MatchString(words.Type) {
			words = Entity{Type: Concept, Name: string(r)}
		}
		if err := cmp.Or(text.CheckName(field, words.Name), CheckType(field, words.Type)); err != nil {
			return err
		}
		e, err = c.Adopt(words), nil
	}
	if err == nil {
		a.SetEnd(end, e, words)
	}
	return err
}

// AdoptEnds spells an assertion's ends as the namespace does, and adds those that are new.
func (c *Catalog) AdoptEnds(a *Assertion) {
	for _, end := range a.Sides() {
		a.SetEnd(end, c.Adopt(a.End(end)), a.Words(end))
		if into := a.Merged.at(end); *into != (Entity{}) {
			*into = c.Adopt(*into)
		}
	}
}
