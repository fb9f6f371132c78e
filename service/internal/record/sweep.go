package record

import (
	"context"
	"fmt"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

// How much one transaction forgets; every namespace feels a large commit. A removal needs only serials; the other steps load statements.
const (
	RemovalsPerStep   = 1000
	RecordsPerStep    = 500
	assertionsPerStep = 2000
	renamingsPerStep  = 1000
	// placingsPerStep is small because Neo4j's time to delete and add in one transaction grows with the square.
	placingsPerStep = 500
)

// The kinds of step. They are stored, so their names are part of the format.
const (
	stepUnassert = "unassert"
	stepRename   = "rename"
	stepPlace    = "place"
	stepRemove   = "remove"
	stepBury     = "bury"
	stepRetract  = "retract"
	stepOutlast  = "outlast"
	stepTidy     = "tidy"
	stepClear    = "clear"
)

// Sweep is all that one request removes from the record.
type Sweep struct {
	// Remove go entirely, Bury leave a trail if they have children, and Retract lose the
	// statements of Source, if any, and what the turns in Remove have given them.
	Remove, Bury, Retract []memory.Ref
	Source                string
	// Before, unless 0, spares the statements that were written after it. Outlast lose all others.
	Before  int64
	Outlast []memory.Ref
	// Unassert are the assertions that go.
	Unassert []int64
	// Rename are those that stay, but lose a name which they had from one that goes.
	Rename []knowledge.Renaming
	// Clear takes all else in the namespace.
	Clear bool
}

func (s Sweep) steps(receipt string) []graphrepo.Step {
	var steps []graphrepo.Step
	add := func(kind string, serials []int64, size int) {
		for chunk := range slices.Chunk(lists.Distinct(serials), size) {
			steps = append(steps, graphrepo.Step{Seq: int64(len(steps)), Receipt: receipt, Kind: kind, Source: s.Source, Serials: chunk, Before: s.Before})
		}
	}
	add(stepUnassert, s.Unassert, assertionsPerStep)
	for chunk := range slices.Chunk(s.Rename, renamingsPerStep) {
		steps = append(steps, graphrepo.Step{Seq: int64(len(steps)), Receipt: receipt, Kind: stepRename, Renamings: chunk})
	}
	add(stepRemove, memory.Serials(s.Remove), RemovalsPerStep)
	add(stepBury, memory.Serials(s.Bury), RecordsPerStep)
	add(stepRetract, memory.Serials(s.Retract), RecordsPerStep)
	add(stepOutlast, memory.Serials(s.Outlast), RecordsPerStep)
	if s.Clear {
		steps = append(steps, graphrepo.Step{Seq: int64(len(steps)), Receipt: receipt, Kind: stepClear})
	}
	return steps
}

// BeginSweep takes a small sweep's steps at once. It stores those of a large one, and
// until they have been taken nobody gets into the namespace.
func (tx *Tx) BeginSweep(ctx context.Context, s Sweep, receipt string) error {
	steps := s.steps(receipt)
	if len(s.Remove) > RemovalsPerStep || len(s.Bury)+len(s.Retract)+len(s.Outlast) > RecordsPerStep || len(s.Unassert) > assertionsPerStep || len(s.Rename) > renamingsPerStep {
		return tx.queue(ctx, steps...)
	}
	for _, step := range steps {
		if err := tx.take(ctx, step); err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) queue(ctx context.Context, steps ...graphrepo.Step) error {
	tx.queuedSteps = true
	return tx.AddSteps(ctx, steps)
}

// queueLast stores a step that comes after those of any sweep, whose Seq counts from 0.
func (tx *Tx) queueLast(ctx context.Context, kind, receipt string, serials ...int64) error {
	return tx.queue(ctx, graphrepo.Step{Seq: tx.Next().Seq, Receipt: receipt, Kind: kind, Serials: serials})
}

// HasQueuedSteps reports whether the transaction leaves work to later ones, so that what it reads is not final.
func (tx *Tx) HasQueuedSteps() bool { return tx.queuedSteps }

// QueueTidy has the trails removed that no longer lead to a memory.
func (tx *Tx) QueueTidy(ctx context.Context) error { return tx.queueLast(ctx, stepTidy, "") }

func (tx *Tx) takeNextStep(ctx context.Context) error {
	step, err := tx.TakeStep(ctx)
	if step == nil {
		return err
	}
	return tx.take(ctx, *step)
}

func (tx *Tx) take(ctx context.Context, step graphrepo.Step) error {
	var affected Affected
	var err error
	switch step.Kind {
	case stepUnassert:
		return tx.unassert(ctx, step)
	case stepRename:
		return tx.rename(ctx, step)
	case stepPlace:
		return tx.placeAgain(ctx, step.Serials)
	case stepRemove:
		err = tx.remove(ctx, step, step.Serials, &affected)
	case stepBury:
		err = tx.bury(ctx, step, &affected)
	case stepRetract, stepOutlast:
		err = tx.retract(ctx, step, &affected)
	case stepTidy:
		err = tx.tidy(ctx, step)
	case stepClear:
		err = tx.clear(ctx, step)
	default:
		err = fmt.Errorf("unknown kind of step %q", step.Kind)
	}
	if err != nil {
		return err
	}
	if _, err := tx.UpdateStatuses(ctx, affected); err != nil || len(step.Serials) == 0 {
		return err
	}
	gone := step.Kind == stepRemove || step.Kind == stepBury
	if gone {
		if err := tx.DeleteJobs(ctx, step.Serials); err != nil {
			return err
		}
	}
	purge := graphrepo.Purge{
		Namespace: tx.Namespace, Seq: tx.Next().Seq, Receipt: step.Receipt,
		Serials: step.Serials, Gone: gone, Due: tx.Stamp.Due,
	}
	tx.work.Purges = append(tx.work.Purges, purge)
	return tx.AddPurge(ctx, purge)
}

func (tx *Tx) remove(ctx context.Context, step graphrepo.Step, serials []int64, affected *Affected) error {
	removal, err := tx.Remove(ctx, serials)
	affected.AddRemoval(removal)
	if err != nil || !removal.Trails {
		return err
	}
	return tx.queueLast(ctx, stepTidy, step.Receipt)
}

func (tx *Tx) bury(ctx context.Context, step graphrepo.Step, affected *Affected) error {
	records, err := tx.Records(ctx, step.Serials)
	if err != nil {
		return err
	}
	var trails []*memory.Record
	var childless []int64
	for _, r := range records {
		if r.HasChildren {
			affected.Add(r)
			if r.Status != memory.Current {
				affected.Relink(r.Serial)
			}
			r.Bury()
			trails = append(trails, r)
		} else {
			childless = append(childless, r.Serial)
		}
	}
	if err := tx.SaveRecords(ctx, trails); err != nil || len(childless) == 0 {
		return err
	}
	return tx.remove(ctx, step, childless, affected)
}

func (tx *Tx) retract(ctx context.Context, step graphrepo.Step, affected *Affected) error {
	records, err := tx.Records(ctx, step.Serials)
	if err != nil {
		return err
	}
	gone, err := tx.GoneTurns(ctx, records)
	if err != nil {
		return err
	}
	at := tx.Next()
	unlinked := false
	var edited []*memory.Record
	for _, r := range records {
		links := len(r.Links())
		affected.Add(r)
		if r.Withdraw(memory.Withdrawal{Source: step.Source, Everyone: step.Kind == stepOutlast, Before: step.Before, Gone: gone}, at) {
			edited = append(edited, r)
		}
		affected.Add(r)
		affected.Retime(r.Serial)
		if len(r.Links()) < links {
			unlinked = true
			affected.Relink(r.Serial)
		}
	}
	if err := tx.SaveRecords(ctx, records); err != nil {
		return err
	}
	if err := tx.followTexts(ctx, edited); err != nil {
		return err
	}
	for _, r := range edited {
		if !r.HasChildren {
			continue
		}
		if err := tx.MarkStale(ctx, r.Serial, at.Seq); err != nil {
			return err
		}
	}
	if unlinked {
		return tx.queueLast(ctx, stepTidy, step.Receipt)
	}
	return nil
}

// tidy removes the trails that no longer lead to a memory.
func (tx *Tx) tidy(ctx context.Context, step graphrepo.Step) error {
	trails, err := tx.Trails(ctx)
	if err != nil {
		return err
	}
	unneeded := make(map[int64][]int64, len(trails))
	var needed []int64
	for _, t := range trails {
		unneeded[t.Serial] = t.Parents
		if t.Followed {
			needed = append(needed, t.Serial)
		}
	}
	for i := 0; i < len(needed); i++ {
		needed = append(needed, unneeded[needed[i]]...)
		delete(unneeded, needed[i])
	}
	serials := lists.SortedKeys(unneeded)
	if len(serials) == 0 {
		return nil
	}
	if _, err := tx.Remove(ctx, serials[:min(len(serials), RemovalsPerStep)]); err != nil || len(serials) <= RemovalsPerStep {
		return err
	}
	return tx.queueLast(ctx, stepTidy, step.Receipt)
}

func (tx *Tx) clear(ctx context.Context, step graphrepo.Step) error {
	cleared, err := tx.Clear(ctx, step.Receipt, RemovalsPerStep)
	if err != nil || cleared < RemovalsPerStep {
		return err
	}
	return tx.queueLast(ctx, stepClear, step.Receipt)
}
