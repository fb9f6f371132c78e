package knowledge

import (
	"cmp"
	"slices"

	"github.com/stemma-memory/stemma/internal/text"
)

// Renaming is what an assertion says of its ends once a name that it borrowed has been forgotten.
type Renaming struct {
	Seq           int64
	Subject, Said Relation
}

// Apply changes the assertion.
func (r Renaming) Apply(a *Assertion) { a.Subject, a.Said = r.Subject, r.Said }

// borrower is an end that has its type or its name from another speaker.
type borrower struct {
	*Assertion
	end End
	// key is that of the entity which it had.
	key string
}

func (b borrower) byID() bool {
	words := b.Words(b.end)
	return words.Type == "" && Reference(words.Name).IsID()
}

// rank puts first those who said the most, so that the others can join the entity that they make.
func (b borrower) rank() int {
	switch {
	case b.byID():
		return 2
	case b.Words(b.end).Type == "":
		return 1
	}
	return 0
}

// Orphans are the entities that lose the last assertion which stated their type and name.
type Orphans struct {
	keys map[string]bool
	// heirs keep their entity, and borrowers need another.
	heirs, borrowers []borrower
}

// FindOrphans takes the keys of entities whose names removed assertions stated,
// and all remaining assertions that have one of them as an end.
//
// Testators are removed assertions whose speakers are not forgotten. What they
// stated passes to an assertion of the same speaker, or if they had none, of anybody.
func FindOrphans(keys []string, remaining, testators []Assertion) *Orphans {
	o := &Orphans{keys: map[string]bool{}}
	for _, key := range keys {
		o.keys[key] = true
	}
	for _, a := range remaining {
		for _, key := range a.Stated() {
			delete(o.keys, key)
		}
		for _, end := range a.Sides() {
			if !a.states(end) {
				o.borrowers = append(o.borrowers, borrower{&a, end, a.End(end).Key()})
			}
		}
	}
	slices.SortFunc(o.borrowers, func(a, b borrower) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.Seq, b.Seq), cmp.Compare(a.end, b.end))
	})

	wills := map[Slot]bool{}
	for _, a := range testators {
		for _, key := range a.Stated() {
			wills[Slot{a.Speaker(), key}] = true
		}
	}
	for _, b := range o.borrowers {
		if o.keys[b.key] && (wills[Slot{b.Speaker(), b.key}] || wills[Slot{Subject: b.key}]) {
			o.heirs = append(o.heirs, b)
			delete(o.keys, b.key)
		}
	}
	o.borrowers = slices.DeleteFunc(o.borrowers, func(b borrower) bool { return !o.keys[b.key] })
	return o
}

// Words returns what the remaining speakers called the orphans.
func (o *Orphans) Words() []Entity {
	words := make([]Entity, len(o.borrowers))
	for i, b := range o.borrowers {
		words[i] = b.Words(b.end)
	}
	return words
}

// Rename gives each borrowed end the entity that its speaker's words name, among
// the known ones or else a new one. An end that was named by id goes with the
// first that used a name. It returns the renamings in the order of their Seq.
func (o *Orphans) Rename(known []Name) []Renaming {
	// An alias may be one that is being forgotten, so only an entity's own name counts.
	catalog := NewCatalog(slices.DeleteFunc(slices.Clone(known), func(n Name) bool {
		return o.keys[n.Entity.Key()] || n.Folded != text.Fold(n.Entity.Name)
	}))
	for _, b := range o.heirs {
		b.SetEnd(b.end, b.End(b.end), b.End(b.end))
	}
	leaders := map[string]borrower{}
	for _, b := range o.borrowers {
		words := b.Words(b.end)
		leader, led := leaders[b.key]
		if led && b.byID() {
			b.SetEnd(b.end, leader.End(leader.end), words)
			continue
		}
		b.SetEnd(b.end, catalog.find(words), words)
		if !led || b.Active && !leader.Active {
			leaders[b.key] = b
		}
	}

	var renamings []Renaming
	for _, b := range slices.Concat(o.heirs, o.borrowers) {
		renamings = append(renamings, Renaming{b.Seq, b.Subject, b.Said})
	}
	slices.SortFunc(renamings, func(a, b Renaming) int { return cmp.Compare(a.Seq, b.Seq) })
	return slices.Compact(renamings)
}

// find returns the one entity that words name, or else the one that they create.
func (c *Catalog) find(words Entity) Entity {
	if matches, _ := c.match([]Entity{words}); len(matches) == 1 {
		return matches[0]
	}
	return c.Adopt(words.typed())
}
