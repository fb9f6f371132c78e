package service

import (
	"context"
	"fmt"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

// How much one transaction forgets; every namespace feels a large commit. A removal needs only serials; the other steps load statements.
const (
	removalsPerStep   = 1000
	recordsPerStep    = 500
	assertionsPerStep = 2000
)

// The kinds of step. They are stored, so their names are part of the format.
const (
	stepUnassert = "unassert"
	stepRemove   = "remove"
	stepBury     = "bury"
	stepRetract  = "retract"
	stepTidy     = "tidy"
	stepClear    = "clear"
)

// plan is all that a request will forget.
type plan struct {
	// remove go entirely, bury leave a trail if they have children, and retract lose the statements of source.
	remove, bury, retract []memory.Ref
	source                string
	// counting are the statements of retract, by serial and Seq, whose text will be the current one.
	counting map[[2]int64]bool
	// subject is the key of an entity or a relation that goes, and unassert are all assertions that do.
	subject  string
	unassert []int64
	// clear takes all else in the namespace.
	clear bool
}

func (p plan) steps(receipt string) []graphrepo.Step {
	var steps []graphrepo.Step
	add := func(kind string, serials []int64, size int) {
		for chunk := range slices.Chunk(distinct(serials), size) {
			steps = append(steps, graphrepo.Step{Seq: int64(len(steps)), Receipt: receipt, Kind: kind, Source: p.source, Serials: chunk})
		}
	}
	add(stepUnassert, p.unassert, assertionsPerStep)
	add(stepRemove, memory.Serials(p.remove), removalsPerStep)
	add(stepBury, memory.Serials(p.bury), recordsPerStep)
	add(stepRetract, memory.Serials(p.retract), recordsPerStep)
	if p.clear {
		steps = append(steps, graphrepo.Step{Seq: int64(len(steps)), Receipt: receipt, Kind: stepClear})
	}
	return steps
}

// begin takes a small plan's steps at once. It stores those of a large one, and
// until they have been taken the ledger lets nobody into the namespace.
func (c *change) begin(ctx context.Context, p plan, receipt string) error {
	steps := p.steps(receipt)
	if len(p.remove) > removalsPerStep || len(p.bury)+len(p.retract) > recordsPerStep || len(p.unassert) > assertionsPerStep {
		return c.owe(ctx, steps...)
	}
	for _, step := range steps {
		if err := c.take(ctx, step); err != nil {
			return err
		}
	}
	return nil
}

func (c *change) owe(ctx context.Context, steps ...graphrepo.Step) error {
	c.storedSteps = true
	return c.AddSteps(ctx, steps)
}

// oweLast stores a step that comes after those of any plan, whose Seq counts from 0.
func (c *change) oweLast(ctx context.Context, kind, receipt string) error {
	return c.owe(ctx, graphrepo.Step{Seq: c.tick().Seq, Receipt: receipt, Kind: kind})
}

func (c *change) takeStep(ctx context.Context) error {
	step, err := c.TakeStep(ctx)
	if step == nil {
		return err
	}
	return c.take(ctx, *step)
}

func (c *change) take(ctx context.Context, step graphrepo.Step) error {
	var affected standing
	var err error
	switch step.Kind {
	case stepUnassert:
		return c.unassert(ctx, step)
	case stepRemove:
		err = c.remove(ctx, step, step.Serials, &affected)
	case stepBury:
		err = c.bury(ctx, step, &affected)
	case stepRetract:
		err = c.retract(ctx, step, &affected)
	case stepTidy:
		err = c.tidy(ctx, step)
	case stepClear:
		err = c.clear(ctx, step)
	default:
		err = fmt.Errorf("unknown kind of step %q", step.Kind)
	}
	if err != nil {
		return err
	}
	if _, err := c.judge(ctx, affected); err != nil || len(step.Serials) == 0 {
		return err
	}
	purge := graphrepo.Purge{
		Namespace: c.namespace, Seq: c.tick().Seq, Receipt: step.Receipt,
		Serials: step.Serials, Gone: step.Kind != stepRetract, Due: c.stamp.Due,
	}
	c.debts.purges = append(c.debts.purges, purge)
	return c.AddPurge(ctx, purge)
}

func (c *change) remove(ctx context.Context, step graphrepo.Step, serials []int64, affected *standing) error {
	fallout, err := c.Remove(ctx, serials)
	affected.serials, affected.topics = append(affected.serials, fallout.Superseded...), append(affected.topics, fallout.Topics...)
	if err != nil || !fallout.Trails {
		return err
	}
	return c.oweLast(ctx, stepTidy, step.Receipt)
}

func (c *change) bury(ctx context.Context, step graphrepo.Step, affected *standing) error {
	records, err := c.Records(ctx, step.Serials)
	if err != nil {
		return err
	}
	var trails []*memory.Record
	var childless []int64
	for _, r := range records {
		if r.HasChildren {
			affected.note(r)
			r.Bury()
			trails = append(trails, r)
		} else {
			childless = append(childless, r.Serial)
		}
	}
	if err := c.save(ctx, trails); err != nil || len(childless) == 0 {
		return err
	}
	return c.remove(ctx, step, childless, affected)
}

func (c *change) retract(ctx context.Context, step graphrepo.Step, affected *standing) error {
	records, err := c.Records(ctx, step.Serials)
	if err != nil {
		return err
	}
	at, unlinked := c.tick(), false
	var edited []*memory.Record
	for _, r := range records {
		links := len(r.Links())
		affected.note(r)
		if r.Retract(step.Source, at) {
			edited = append(edited, r)
		}
		affected.note(r)
		unlinked = unlinked || len(r.Links()) < links
	}
	if err := c.save(ctx, records); err != nil {
		return err
	}
	if err := c.followTexts(ctx, edited); err != nil {
		return err
	}
	for _, r := range edited {
		if !r.HasChildren {
			continue
		}
		if err := c.MarkStale(ctx, r.Serial, at.Seq); err != nil {
			return err
		}
	}
	if unlinked {
		return c.oweLast(ctx, stepTidy, step.Receipt)
	}
	return nil
}

// tidy removes the trails that no longer lead to a memory.
func (c *change) tidy(ctx context.Context, step graphrepo.Step) error {
	trails, err := c.Trails(ctx)
	if err != nil {
		return err
	}
	unneeded := make(map[int64][]int64, len(trails))
	var needed []int64
	for _, t := range trails {
		if unneeded[t.Serial] = t.Parents; t.Followed {
			needed = append(needed, t.Serial)
		}
	}
	for i := 0; i < len(needed); i++ {
		needed = append(needed, unneeded[needed[i]]...)
		delete(unneeded, needed[i])
	}
	serials := sortedKeys(unneeded)
	if len(serials) == 0 {
		return nil
	}
	if _, err := c.Remove(ctx, serials[:min(len(serials), removalsPerStep)]); err != nil || len(serials) <= removalsPerStep {
		return err
	}
	return c.oweLast(ctx, stepTidy, step.Receipt)
}

func (c *change) clear(ctx context.Context, step graphrepo.Step) error {
	cleared, err := c.Clear(ctx, step.Receipt, removalsPerStep)
	if err != nil || cleared < removalsPerStep {
		return err
	}
	return c.oweLast(ctx, stepClear, step.Receipt)
}
