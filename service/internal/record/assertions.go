package record

import (
	"context"
	"reflect"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

// Speaker is who makes an assertion: a memory's statement, a source, or with neither, the caller.
type Speaker struct {
	Memory, Statement int64
	MemoryID, Source  string
}

// slot holds one speaker's assertions of one subject.
type slot struct {
	memory, statement int64
	source, subject   string
}

func slotOf(a *knowledge.Assertion) slot { return slot{a.Memory, a.Statement, a.Source, a.Key()} }

// AssertionBatch changes assertions in memory, and saves them together.
type AssertionBatch struct {
	tx       *Tx
	bySlot   map[slot][]*knowledge.Assertion
	byMemory map[int64][]*knowledge.Assertion
	// stored holds the assertions as the store has them, and held as they are now.
	stored map[int64]knowledge.Assertion
	held   map[int64]*knowledge.Assertion
}

// NewAssertionBatch returns an empty batch.
func NewAssertionBatch(tx *Tx) *AssertionBatch {
	return &AssertionBatch{
		tx: tx, bySlot: map[slot][]*knowledge.Assertion{}, byMemory: map[int64][]*knowledge.Assertion{},
		stored: map[int64]knowledge.Assertion{}, held: map[int64]*knowledge.Assertion{},
	}
}

func (b *AssertionBatch) hold(a *knowledge.Assertion) {
	b.held[a.Seq] = a
	b.bySlot[slotOf(a)] = append(b.bySlot[slotOf(a)], a)
	b.byMemory[a.Memory] = append(b.byMemory[a.Memory], a)
}

// Load adds stored assertions to those that the batch may change.
func (b *AssertionBatch) Load(ctx context.Context, selector graphrepo.Selector) error {
	assertions, err := b.tx.Assertions(ctx, selector)
	for _, a := range assertions {
		if _, loaded := b.stored[a.Seq]; !loaded {
			b.stored[a.Seq] = a
			b.hold(&a)
		}
	}
	return err
}

// Assert adds assertions, and reports whether the speaker says anything that it had not.
func (b *AssertionBatch) Assert(by Speaker, assertions []knowledge.Assertion) (news bool) {
	for _, a := range assertions {
		a.Seq, a.At, a.Active = b.tx.Next().Seq, b.tx.Now, true
		a.Memory, a.Statement, a.MemoryID, a.Source = by.Memory, by.Statement, by.MemoryID, by.Source
		s := slotOf(&a)
		before := said(b.bySlot[s])
		if before != nil {
			a.Subject = b.bySlot[s][0].Subject // In its first spelling, so that it keeps its id if its text returns.
		}
		b.bySlot[s] = slices.DeleteFunc(b.bySlot[s], func(earlier *knowledge.Assertion) bool {
			if !earlier.Outdo(&a) {
				delete(b.held, earlier.Seq)
			}
			return b.held[earlier.Seq] == nil
		})
		b.hold(&a)
		news = news || !reflect.DeepEqual(before, said(b.bySlot[s]))
	}
	return news
}

// said is what assertions add up to, in a form that can be compared.
func said(assertions []*knowledge.Assertion) *knowledge.Evidence {
	if len(assertions) == 0 {
		return nil
	}
	e := knowledge.Merge(lists.Map(assertions, func(a *knowledge.Assertion) knowledge.Testimony { return a.Testimony }))
	return &knowledge.Evidence{Meta: memory.Metadata(e.Meta.Canonical()), Aliases: lists.Distinct(e.Aliases), Weight: e.Weight}
}

// Follow makes a record's assertions count while their text is the current one.
func (b *AssertionBatch) Follow(r *memory.Record) {
	for _, a := range b.byMemory[r.Serial] {
		a.Active = r.Counts(a.Statement)
	}
}

// Save writes the difference. A changed assertion is removed and added again.
func (b *AssertionBatch) Save(ctx context.Context) error {
	var removed, added []knowledge.Assertion
	for _, seq := range lists.SortedKeys(b.stored) {
		if now := b.held[seq]; now == nil || !reflect.DeepEqual(*now, b.stored[seq]) {
			removed = append(removed, b.stored[seq])
			delete(b.stored, seq)
		}
	}
	for _, seq := range lists.SortedKeys(b.held) {
		if _, same := b.stored[seq]; !same {
			added = append(added, *b.held[seq])
			b.stored[seq] = *b.held[seq]
		}
	}
	return b.tx.ReplaceAssertions(ctx, removed, added)
}

// ReplaceAssertions removes some and adds others. It releases subjects last, so one that changes hands keeps its id and its place in lists.
func (tx *Tx) ReplaceAssertions(ctx context.Context, removed, added []knowledge.Assertion) error {
	if len(removed) > 0 {
		if err := tx.Unassert(ctx, lists.Map(removed, assertionSeq)); err != nil {
			return err
		}
	}
	if len(added) > 0 {
		if err := Respell(ctx, tx, added); err != nil {
			return err
		}
		if err := tx.Assert(ctx, added); err != nil {
			return err
		}
	}

	var holds HoldChanges
	holds.Add(removed, -1)
	holds.Add(added, +1)
	if loosened := holds.Loosened(); len(loosened) > 0 {
		if err := tx.Release(ctx, loosened); err != nil {
			return err
		}
	}
	return tx.ExtendLease(ctx)
}

func assertionSeq(a knowledge.Assertion) int64 { return a.Seq }

func (tx *Tx) unassert(ctx context.Context, step graphrepo.Step) error {
	assertions, err := tx.Assertions(ctx, graphrepo.Selector{Seqs: step.Serials})
	if err != nil {
		return err
	}
	return tx.ReplaceAssertions(ctx, assertions, nil)
}

// followTexts brings the assertions of records in line with their current texts.
func (tx *Tx) followTexts(ctx context.Context, records []*memory.Record) error {
	if len(records) == 0 {
		return nil
	}
	batch := NewAssertionBatch(tx)
	if err := batch.Load(ctx, graphrepo.Selector{Memories: lists.Map(records, func(r *memory.Record) int64 { return r.Serial })}); err != nil {
		return err
	}
	for _, r := range records {
		batch.Follow(r)
	}
	return batch.Save(ctx)
}
