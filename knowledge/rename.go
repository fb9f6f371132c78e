package knowledge

import (
	"cmp"
	"slices"

	"github.com/stemma-memory/stemma/internal/text"
)

// Place is one end of one assertion.
type Place struct {
	Seq int64
	End End
}

// Remedy says what becomes of an end whose name was only said by somebody who is forgotten.
type Remedy int

// The remedies. Their numbers are stored.
const (
	// OwnWords gives the end the entity that its speaker's words name.
	OwnWords Remedy = iota
	// FollowLeader gives an end that was named by id the entity of another end.
	FollowLeader
	// Inherit keeps the entity, and counts its name as said by this speaker.
	Inherit
)

// Renaming is the remedy for one end.
type Renaming struct {
	Place
	Remedy Remedy
	Leader Place
}

// Orphans describes an entity whose name may have lost all who stated it.
type Orphans struct {
	Key string
	// Remaining are its assertions, and its relations', that are not forgotten.
	Remaining []Assertion
	// Stated are spellings that are known to be stated by assertions other than those.
	Stated []Entity
	// Testators are removed assertions whose speakers are not forgotten. What they
	// stated passes to an assertion of the same speaker, or if they had none, of anybody.
	Testators []Assertion
}

// borrower is an end that has its name from somebody else.
type borrower struct {
	*Assertion
	end End
}

func (b borrower) place() Place { return Place{b.Seq, b.end} }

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

// Renamings returns the remedies for the ends whose name nobody states any more, in the order in which to apply them.
func (o Orphans) Renamings() []Renaming {
	stated := map[Entity]bool{}
	for _, e := range o.Stated {
		stated[e] = true
	}
	var borrowers []borrower
	for i := range o.Remaining {
		a := &o.Remaining[i]
		for _, e := range a.Stated() {
			stated[e] = true
		}
		for _, end := range a.Sides() {
			if a.Own(end) != a.End(end) && a.End(end).Key() == o.Key {
				borrowers = append(borrowers, borrower{a, end})
			}
		}
	}
	slices.SortFunc(borrowers, func(a, b borrower) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.Seq, b.Seq), cmp.Compare(a.end, b.end))
	})

	renamings := o.inheritances(borrowers, stated)
	borrowers = slices.DeleteFunc(borrowers, func(b borrower) bool { return stated[b.End(b.end)] })
	leader := leaderOf(borrowers)
	for _, b := range borrowers {
		if b.byID() && leader != nil {
			renamings = append(renamings, Renaming{b.place(), FollowLeader, leader.place()})
		} else {
			renamings = append(renamings, Renaming{Place: b.place(), Remedy: OwnWords})
		}
	}
	return renamings
}

// inheritances finds an heir for each spelling that has one, and adds that spelling to stated.
func (o Orphans) inheritances(borrowers []borrower, stated map[Entity]bool) []Renaming {
	type will struct {
		Entity
		Speaker
	}
	wills := map[will]bool{}
	for _, a := range o.Testators {
		for _, e := range a.Stated() {
			wills[will{e, a.Speaker()}] = true
		}
	}
	var renamings []Renaming
	for _, b := range borrowers {
		e := b.End(b.end)
		if !stated[e] && (wills[will{e, b.Speaker()}] || wills[will{e, Speaker{}}]) {
			stated[e] = true
			renamings = append(renamings, Renaming{Place: b.place(), Remedy: Inherit})
		}
	}
	return renamings
}

// leaderOf returns the first that used a name, an active one if there is any, or nil.
func leaderOf(borrowers []borrower) *borrower {
	var leader *borrower
	for i, b := range borrowers {
		if !b.byID() && (leader == nil || b.Active && !leader.Active) {
			leader = &borrowers[i]
		}
	}
	return leader
}

// RenamingFolds returns the folded names that the Catalog of Rename must hold.
func RenamingFolds(renamings []Renaming, assertions map[int64]*Assertion) []string {
	var folds []string
	for _, r := range renamings {
		if a := assertions[r.Seq]; a != nil {
			folds = append(folds, text.Fold(a.Words(r.End).Name))
		}
	}
	return folds
}

// Rename applies renamings to the assertions that they name, given by Seq. The
// catalog must hold only entities that somebody states. It returns the entities
// that keep their key and take another spelling.
func (c *Catalog) Rename(renamings []Renaming, assertions map[int64]*Assertion) (respelt []Entity) {
	for _, r := range renamings {
		a, leader := assertions[r.Seq], assertions[r.Leader.Seq]
		if a == nil {
			continue
		}
		old, words := a.End(r.End), a.Words(r.End)
		switch {
		case r.Remedy == Inherit:
			a.SetEnd(r.End, old, old)
		case r.Remedy == FollowLeader && leader != nil:
			a.SetEnd(r.End, leader.End(r.Leader.End), words)
		case a.states(r.End):
			a.SetEnd(r.End, c.Adopt(words.typed()), words)
		default:
			a.SetEnd(r.End, c.find(words), words)
		}
		if e := a.End(r.End); e != old && !slices.Contains(respelt, e) && e.Key() == old.Key() {
			respelt = append(respelt, e)
		}
	}
	return respelt
}

// find returns the one entity that words name, or else the one that they create.
func (c *Catalog) find(words Entity) Entity {
	if matches, _ := c.match([]Entity{words}); len(matches) == 1 {
		return matches[0]
	}
	return c.Adopt(words.typed())
}
