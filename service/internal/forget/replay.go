package forget

import (
	"cmp"
	"context"
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/journal"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
)

// replay applies an entry to the record, and reports whether that lacked it.
func (j *Journal) replay(ctx context.Context, e journal.Entry) (applied bool, err error) {
	stored := graphrepo.Entry{ID: e.ID, Seq: e.Seq, Body: e.Encode()}
	if e.Operation == journal.Adopt {
		known, err := j.entries.Entries(ctx, []string{e.ID}, false)
		return len(known) == 0, cmp.Or(err, j.entries.AddEntry(ctx, stored))
	}
	// What this leaves for the index is in the outbox, and every hit is checked against the record meanwhile.
	_, err = j.store.WriteInBackground(ctx, e.Namespace, func(tx *record.Tx) error {
		known, err := tx.HasEntry(ctx, e.ID)
		applied = !known
		if known || err != nil {
			return err
		}
		if err := tx.SkipTo(ctx, e.Seq); err != nil {
			return err
		}
		if err := (&replayer{Entry: e, tx: tx, index: j.index}).apply(ctx); err != nil {
			return err
		}
		return tx.AddEntry(ctx, stored)
	})
	return applied, err
}

// replayer makes a plan of what an entry names, as far as the record has it and it was written before the entry.
type replayer struct {
	journal.Entry
	tx    *record.Tx
	index *journal.Index
	plan  plan
}

func (r *replayer) apply(ctx context.Context) error {
	if r.Source != "" && r.index.IsLastWord(r.Entry) {
		if err := r.tx.SetRevoked(ctx, r.Source, r.Operation != journal.Restore); err != nil {
			return err
		}
	}
	if r.Operation == journal.Restore || r.Operation == journal.Resurrect {
		return nil
	}
	r.plan = plan{Sweep: record.Sweep{Source: r.Source, Before: r.Seq}, subjects: r.Subjects, barred: r.Bars, forgetsNames: r.Operation == bySelector}
	for _, step := range []func(context.Context) error{r.planMemories, r.planWeakened, r.planAssertions, r.planErasure, r.takePlaces, r.addReceipt} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	if _, _, err := r.plan.addAssertions(ctx, r.tx); err != nil {
		return err
	}
	return r.plan.begin(ctx, r.tx, r.Receipt, r.Seq)
}

// records returns the memories that items name. Another memory under the same serial or id is none of them.
func (r *replayer) records(ctx context.Context, items []journal.Item) ([]*memory.Record, error) {
	named := lists.Set(items)
	found, err := r.tx.Records(ctx, lists.Map(items, func(item journal.Item) int64 { return item.Serial }))
	return slices.DeleteFunc(found, func(m *memory.Record) bool { return m.Trail || !named[journal.ItemOf(&m.Memory)] }), err
}

func (r *replayer) planMemories(ctx context.Context) error {
	for refs, items := range map[*[]memory.Ref][]journal.Item{&r.plan.Remove: r.Removed, &r.plan.Bury: r.Buried} {
		records, err := r.records(ctx, items)
		if err != nil {
			return err
		}
		for _, m := range records {
			if r.index.FateOf(r.Namespace, journal.ItemOf(&m.Memory).Identity) != journal.Kept {
				r.withdraw(m, memory.Withdrawal{Everyone: true, Before: r.Seq}, refs)
			}
		}
	}
	return nil
}

// withdraw weakens a record, or if nothing would be left of it, adds it to those that go.
func (r *replayer) withdraw(m *memory.Record, w memory.Withdrawal, going *[]memory.Ref) {
	switch left := w.Leaves(m.Statements); {
	case len(left) == 0:
		*going = append(*going, m.Ref())
	case !reflect.DeepEqual(left, m.Statements):
		r.plan.weaken(m, w)
	}
}

func (r *replayer) planWeakened(ctx context.Context) error {
	records, err := r.records(ctx, r.Weakened)
	if err != nil {
		return err
	}
	gone, err := r.tx.GoneTurns(ctx, records)
	if err != nil {
		return err
	}
	maps.Copy(gone, lists.Set(memory.Serials(r.plan.Remove)))
	for _, m := range records {
		r.withdraw(m, memory.Withdrawal{Source: r.Source, Before: r.Seq, Gone: gone}, &r.plan.Remove)
	}
	return nil
}

func (r *replayer) planAssertions(ctx context.Context) error {
	named := lists.Set(r.Assertions)
	found, err := r.tx.Assertions(ctx, graphrepo.Selector{Seqs: lists.Map(r.Assertions, func(item journal.Item) int64 { return item.Serial })})
	for i, a := range found {
		if named[journal.AssertionItem(&found[i])] && r.index.Withholds(r.Namespace, &found[i]) {
			r.plan.loose = append(r.plan.loose, a.Seq)
		}
	}
	return err
}

// planErasure adds all else from before an erasure. It clears the namespace only if that has nothing later.
func (r *replayer) planErasure(ctx context.Context) error {
	if r.Operation != erasure || r.Counts == nil {
		return nil
	}
	all, err := everything(ctx, r.tx)
	if err != nil {
		return err
	}
	planned := lists.Set(memory.Serials(slices.Concat(r.plan.Remove, r.plan.Outlast)))
	hasLater := len(r.plan.Outlast) > 0
	rest := slices.DeleteFunc(memory.Serials(all), func(serial int64) bool { return planned[serial] })
	for chunk := range slices.Chunk(rest, record.RecordsPerStep) {
		records, err := r.tx.Records(ctx, chunk)
		if err != nil {
			return err
		}
		for _, m := range records {
			removed := len(r.plan.Remove)
			if m.Trail || !r.index.IsResurrected(r.Namespace, journal.ItemOf(&m.Memory).Identity, r.Seq) {
				r.withdraw(m, memory.Withdrawal{Everyone: true, Before: r.Seq}, &r.plan.Remove)
			}
			hasLater = hasLater || len(r.plan.Remove) == removed
		}
	}
	assertions, err := r.tx.Assertions(ctx, graphrepo.Selector{All: true})
	if err != nil {
		return err
	}
	for i, a := range assertions {
		if a.Seq > r.Seq || r.index.IsResurrected(r.Namespace, journal.AssertionItem(&assertions[i]).Identity, r.Seq) {
			hasLater = true
		} else if a.Memory == 0 {
			r.plan.loose = append(r.plan.loose, a.Seq)
		}
	}
	receipts, err := r.tx.Receipts(ctx, 0, math.MaxInt32)
	r.plan.Clear = !hasLater && !slices.ContainsFunc(receipts, func(receipt graphrepo.Receipt) bool { return receipt.At.After(r.At) })
	return err
}

func (r *replayer) takePlaces(ctx context.Context) error { return r.tx.TakePlaces(ctx, r.Places) }

// addReceipt stores it with a new Seq, since an export that is under way looks for one.
func (r *replayer) addReceipt(ctx context.Context) error {
	if r.Counts == nil {
		return nil
	}
	return r.tx.AddReceipt(ctx, graphrepo.Receipt{
		ID: r.Receipt, Seq: r.tx.Next().Seq, At: r.At, Operation: r.Operation, Actor: r.Actor, Reason: r.Reason,
		Deleted: r.Counts.Deleted, Weakened: r.Counts.Weakened, Entities: r.Counts.Entities, Relations: r.Counts.Relations,
	})
}
