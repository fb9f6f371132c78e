package forget

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
)

// plan is all that a request will forget.
type plan struct {
	record.Sweep
	// counting has the statements that Retract keeps, by serial and Seq. It is true of those whose text will be the current one.
	counting map[[2]int64]bool
	// barred are the keys of the facts that are themselves forgotten, and not for the sake of their turns.
	barred []string
	// subject is the key of an entity or a relation that goes.
	subject string
}

// spareCorroborated sorts out the memories that other sources stated too. So
// far p.Remove holds all that lose a text and all that descend from those. A
// shared memory stays unless another source derived it from one of them.
func (p *plan) spareCorroborated(ctx context.Context, tx *record.Tx, shared []int64) error {
	tainted, spared := lists.Set(memory.Serials(p.Remove)), map[int64]bool{}
	for chunk := range slices.Chunk(lists.Distinct(shared), record.RecordsPerStep) {
		records, err := tx.Records(ctx, chunk)
		if err != nil {
			return err
		}
		for _, r := range records {
			if !slices.ContainsFunc(r.Links(), func(l memory.Link) bool { return l.SoleSource != p.Source && tainted[l.Parent] }) {
				spared[r.Serial] = true
				p.weaken(r, nil)
			}
		}
	}
	p.Remove = slices.DeleteFunc(p.Remove, func(r memory.Ref) bool { return spared[r.Serial] })
	return nil
}

// weaken has a record stay without the source's statements, and without what the turns that are gone have given it.
func (p *plan) weaken(r *memory.Record, gone map[int64]bool) {
	if p.counting == nil {
		p.counting = map[[2]int64]bool{}
	}
	p.Retract = append(p.Retract, r.Ref())
	r.Withdraw(p.Source, gone, memory.Moment{}) // On a copy that is not saved.
	for _, s := range r.Statements {
		p.counting[[2]int64{r.Serial, s.Seq}] = r.Counts(s.Seq)
	}
}

func (p *plan) selectors() (selectors []graphrepo.Selector) {
	switch {
	case p.Clear:
		return []graphrepo.Selector{{All: true}}
	case p.subject != "":
		return []graphrepo.Selector{{Involving: p.subject}}
	case p.Source != "":
		selectors = append(selectors, graphrepo.Selector{Source: p.Source})
	}
	for serials := range slices.Chunk(memory.Serials(slices.Concat(p.Remove, p.Bury, p.Retract)), record.RemovalsPerStep) {
		selectors = append(selectors, graphrepo.Selector{Memories: serials})
	}
	return selectors
}

// addAssertions adds to a plan the assertions that go with it, and returns how
// many entities and relations that will leave without any.
func (p *plan) addAssertions(ctx context.Context, tx *record.Tx) (entities, relations int, err error) {
	if some, err := tx.HasAssertions(ctx); !some {
		return 0, 0, err
	}
	var holds record.HoldChanges
	var removed []knowledge.Assertion
	for _, selector := range p.selectors() {
		assertions, err := tx.Assertions(ctx, selector)
		if err != nil {
			return 0, 0, err
		}
		holds.Add(assertions, -1)
		removed = slices.Grow(removed, len(assertions))
		for _, a := range assertions {
			if _, stays := p.counting[[2]int64{a.Memory, a.Statement}]; stays {
				holds.Add([]knowledge.Assertion{p.afterwards(a)}, +1)
			} else {
				p.Unassert = append(p.Unassert, a.Seq)
				removed = append(removed, a)
			}
		}
	}
	if !p.Clear {
		if err := p.addRenamings(ctx, tx, removed, &holds); err != nil {
			return 0, 0, err
		}
	}
	return holds.Vanishing(ctx, tx)
}

// afterwards returns an assertion that stays, as active as it will be once the plan is carried out.
func (p *plan) afterwards(a knowledge.Assertion) knowledge.Assertion {
	if counts, weakened := p.counting[[2]int64{a.Memory, a.Statement}]; weakened {
		a.Active = counts
	}
	return a
}
