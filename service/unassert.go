package service

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

// DeleteEntity removes an entity with its relations and all their assertions.
func (f *Forget) DeleteEntity(ctx context.Context, namespace, id string, dryRun bool) (api.Forgotten, error) {
	return f.carryOut(ctx, namespace, dryRun, func(ctx context.Context, c *change) (plan, error) {
		entity, err := findEntity(ctx, c, id)
		return plan{subject: entity.Key()}, err
	})
}

// DeleteRelation removes a relation with all its assertions.
func (f *Forget) DeleteRelation(ctx context.Context, namespace, id string, dryRun bool) (api.Forgotten, error) {
	return f.carryOut(ctx, namespace, dryRun, func(ctx context.Context, c *change) (plan, error) {
		edge, err := findRelation(ctx, c, id)
		return plan{subject: edge.Key()}, err
	})
}

func (p *plan) selectors() (selectors []graphrepo.Selector) {
	switch {
	case p.clear:
		return []graphrepo.Selector{{All: true}}
	case p.subject != "":
		return []graphrepo.Selector{{Involving: p.subject}}
	case p.source != "":
		selectors = append(selectors, graphrepo.Selector{Source: p.source})
	}
	for serials := range slices.Chunk(memory.Serials(slices.Concat(p.remove, p.bury, p.retract)), removalsPerStep) {
		selectors = append(selectors, graphrepo.Selector{Memories: serials})
	}
	return selectors
}

// addAssertions adds to a plan the assertions that go with it, and returns how
// many entities and relations that will leave without any.
func (p *plan) addAssertions(ctx context.Context, c *change) (entities, relations int, err error) {
	if some, err := c.HasAssertions(ctx); !some {
		return 0, 0, err
	}
	var shift holdShift
	weakened := setOf(memory.Serials(p.retract))
	for _, selector := range p.selectors() {
		assertions, err := c.Assertions(ctx, selector)
		if err != nil {
			return 0, 0, err
		}
		shift.add(assertions, -1)
		for _, a := range assertions {
			if weakened[a.Memory] && a.Source != p.source {
				a.Active = p.counting[[2]int64{a.Memory, a.Statement}]
				shift.add([]knowledge.Assertion{a}, +1)
			} else {
				p.unassert = append(p.unassert, a.Seq)
			}
		}
	}

	for keys := range slices.Chunk(shift.loosened(), removalsPerStep) {
		holds, err := c.Holds(ctx, keys)
		if err != nil {
			return 0, 0, err
		}
		for _, key := range keys {
			switch {
			case holds[key]+shift.by[key] > 0:
			case shift.isRelation[key]:
				relations++
			default:
				entities++
			}
		}
	}
	return entities, relations, nil
}

func (c *change) unassert(ctx context.Context, step graphrepo.Step) error {
	assertions, err := c.Assertions(ctx, graphrepo.Selector{Seqs: step.Serials})
	if err != nil {
		return err
	}
	return c.replaceAssertions(ctx, assertions, nil)
}

// followTexts brings the assertions of records in line with their current texts.
func (c *change) followTexts(ctx context.Context, records []*memory.Record) error {
	if len(records) == 0 {
		return nil
	}
	sheet := newFactsheet(c)
	if err := sheet.load(ctx, graphrepo.Selector{Memories: mapped(records, func(r *memory.Record) int64 { return r.Serial })}); err != nil {
		return err
	}
	for _, r := range records {
		sheet.follow(r)
	}
	return sheet.save(ctx)
}
