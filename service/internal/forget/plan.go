package forget

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/journal"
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
	// subjects are the keys of the entities and relations that go, and loose the Seq of further assertions that do.
	subjects []string
	loose    []int64
	// forgetsNames keeps the names that the subjects' assertions have stated from passing to others.
	forgetsNames bool

	// withdrawn are the identities of the statements that Retract loses, and unasserted the assertions that go while their memory does not.
	withdrawn  []string
	unasserted []journal.Item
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
				p.weaken(r, memory.Withdrawal{Source: p.Source})
			}
		}
	}
	p.Remove = slices.DeleteFunc(p.Remove, func(r memory.Ref) bool { return spared[r.Serial] })
	return nil
}

func (p *plan) isEmpty() bool { return len(p.Remove)+len(p.Bury)+len(p.Retract)+len(p.Unassert) == 0 }

// begin stores the plan's bars as of a reading, and begins its sweep.
func (p *plan) begin(ctx context.Context, tx *record.Tx, receipt string, seq int64) error {
	if len(p.barred) > 0 {
		if err := tx.PutBars(ctx, lists.Map(lists.Distinct(p.barred), func(key string) graphrepo.Bar { return graphrepo.Bar{Key: key, Seq: seq} })); err != nil {
			return err
		}
	}
	return tx.BeginSweep(ctx, p.Sweep, receipt)
}

// weaken has a record stay after a withdrawal. The record is a copy, which is not saved.
func (p *plan) weaken(r *memory.Record, w memory.Withdrawal) {
	if p.counting == nil {
		p.counting = map[[2]int64]bool{}
	}
	if w.Everyone {
		p.Outlast = append(p.Outlast, r.Ref())
	} else {
		p.Retract = append(p.Retract, r.Ref())
	}
	before := r.Statements
	r.Withdraw(w, memory.Moment{})
	for _, s := range before {
		if !r.Trail && r.Statement(s.Seq) == nil {
			p.withdrawn = append(p.withdrawn, journal.Identity(r.ID, s.Source, s.CreatedAt))
		}
	}
	for _, s := range r.Statements {
		p.counting[[2]int64{r.Serial, s.Seq}] = r.Counts(s.Seq)
	}
}

// isLater reports whether a clock reading is one that a replay must leave alone.
func (p *plan) isLater(seq int64) bool { return p.Before != 0 && seq > p.Before }

func (p *plan) selectors() (selectors []graphrepo.Selector) {
	if p.Clear {
		return []graphrepo.Selector{{All: true}}
	}
	if p.Source != "" {
		selectors = append(selectors, graphrepo.Selector{Source: p.Source})
	}
	for _, key := range p.subjects {
		selectors = append(selectors, graphrepo.Selector{Involving: key})
	}
	for seqs := range slices.Chunk(p.loose, record.RemovalsPerStep) {
		selectors = append(selectors, graphrepo.Selector{Seqs: seqs})
	}
	for serials := range slices.Chunk(memory.Serials(slices.Concat(p.Remove, p.Bury, p.Retract, p.Outlast)), record.RemovalsPerStep) {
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
	var removed, testators []knowledge.Assertion
	seen, doomed := map[int64]bool{}, lists.Set(memory.Serials(slices.Concat(p.Remove, p.Bury)))
	for _, selector := range p.selectors() {
		assertions, err := tx.Assertions(ctx, selector)
		if err != nil {
			return 0, 0, err
		}
		ofMemories := selector.Memories != nil
		assertions = slices.DeleteFunc(assertions, func(a knowledge.Assertion) bool { return seen[a.Seq] || !ofMemories && p.isLater(a.Seq) })
		holds.Add(assertions, -1)
		removed = slices.Grow(removed, len(assertions))
		for i, a := range assertions {
			if !ofMemories {
				seen[a.Seq] = true
			}
			_, counts := p.counting[[2]int64{a.Memory, a.Statement}]
			if counts && ofMemories {
				holds.Add([]knowledge.Assertion{p.afterwards(a)}, +1)
				continue
			}
			p.Unassert, removed = append(p.Unassert, a.Seq), append(removed, a)
			if !doomed[a.Memory] {
				p.unasserted = append(p.unasserted, journal.AssertionItem(&assertions[i]))
			}
			// Deleting an entity or a relation forgets no speaker.
			if selector.Involving != "" && !doomed[a.Memory] && !p.forgetsNames {
				testators = append(testators, a)
			}
		}
	}
	if !p.Clear {
		if err := p.addRenamings(ctx, tx, removed, testators, &holds); err != nil {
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
