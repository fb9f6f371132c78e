package record

import (
	"context"
	"reflect"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/graphrepo/derive"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

// AssertionBatch changes assertions in memory, and saves them together. It loads only those that it may change.
type AssertionBatch struct {
	tx     *Tx
	bySlot map[knowledge.Slot]*knowledge.Repeats
	// stored holds the assertions as the store has them, and held as they are now.
	stored map[int64]knowledge.Assertion
	held   map[int64]*knowledge.Assertion
	// loaded are the statements of which it holds all assertions.
	loaded   map[statementKey]bool
	followed map[int64]followedRecord
}

// statementKey is a memory's serial and a statement's Seq.
type statementKey struct{ memory, statement int64 }

// followedRecord is a record with the text that it had before it changed.
type followedRecord struct {
	*memory.Record
	textID int64
}

// NewAssertionBatch returns an empty batch.
func NewAssertionBatch(tx *Tx) *AssertionBatch {
	return &AssertionBatch{
		tx: tx, bySlot: map[knowledge.Slot]*knowledge.Repeats{},
		stored: map[int64]knowledge.Assertion{}, held: map[int64]*knowledge.Assertion{},
		loaded: map[statementKey]bool{}, followed: map[int64]followedRecord{},
	}
}

func (b *AssertionBatch) repeatsOf(a *knowledge.Assertion) *knowledge.Repeats {
	slot := a.Slot()
	if b.bySlot[slot] == nil {
		b.bySlot[slot] = &knowledge.Repeats{}
	}
	return b.bySlot[slot]
}

// Load adds stored assertions to those that the batch may change.
func (b *AssertionBatch) Load(ctx context.Context, selector graphrepo.Selector) error {
	assertions, err := b.tx.Assertions(ctx, selector)
	for _, a := range assertions {
		if _, loaded := b.stored[a.Seq]; !loaded {
			b.stored[a.Seq] = a
			b.held[a.Seq] = &a
			b.repeatsOf(&a).Keep(&a)
		}
	}
	return err
}

// LoadStatements loads the assertions of the speakers' statements, unless it has them.
func (b *AssertionBatch) LoadStatements(ctx context.Context, speakers ...knowledge.Speaker) error {
	var missing []knowledge.Speaker
	for _, s := range speakers {
		if key := (statementKey{s.Memory, s.Statement}); s.Statement != 0 && !b.loaded[key] {
			b.loaded[key] = true
			missing = append(missing, s)
		}
	}
	if len(missing) == 0 {
		return nil
	}
	return b.Load(ctx, graphrepo.Selector{Speakers: missing})
}

// Assert adds assertions, and reports whether the speaker says anything that it
// had not. What the speaker said of their subjects before must have been loaded.
func (b *AssertionBatch) Assert(by knowledge.Speaker, memoryID string, assertions []knowledge.Assertion) (news bool) {
	b.loaded[statementKey{by.Memory, by.Statement}] = true
	for _, a := range assertions {
		a.Seq, a.At, a.Active = b.tx.Next().Seq, b.tx.Now, true
		a.Memory, a.Statement, a.Source, a.MemoryID = by.Memory, by.Statement, by.Source, memoryID
		gone, isNew := b.repeatsOf(&a).Add(&a)
		for _, earlier := range gone {
			delete(b.held, earlier.Seq)
		}
		b.held[a.Seq] = &a
		news = news || isNew
	}
	return news
}

// Follow has Save make a record's assertions count while their text is the current one. Call it before the record changes.
func (b *AssertionBatch) Follow(r *memory.Record) {
	if _, known := b.followed[r.Serial]; !known {
		b.followed[r.Serial] = followedRecord{r, r.TextID}
	}
}

func countingStatements(r *memory.Record) map[int64]bool {
	counting := map[int64]bool{}
	for _, s := range r.Statements {
		counting[s.Seq] = s.TextID == r.TextID
	}
	return counting
}

// catchUp wakes and lays to rest the assertions of the followed records.
func (b *AssertionBatch) catchUp(ctx context.Context) error {
	counting := map[int64]map[int64]bool{}
	var turned []knowledge.Speaker
	for serial, r := range b.followed {
		counting[serial] = countingStatements(r.Record)
		if r.textID == 0 || r.textID == r.TextID {
			continue
		}
		for _, s := range r.Statements {
			if s.TextID == r.textID || s.TextID == r.TextID {
				turned = append(turned, knowledge.Speaker{Memory: serial, Statement: s.Seq})
			}
		}
	}
	clear(b.followed)
	if err := b.LoadStatements(ctx, turned...); err != nil {
		return err
	}
	for _, a := range b.held {
		if statements, followed := counting[a.Memory]; followed {
			a.Active = statements[a.Statement]
		}
	}
	return nil
}

// Save writes the difference. A changed assertion is removed and added again.
func (b *AssertionBatch) Save(ctx context.Context) error {
	if err := b.catchUp(ctx); err != nil {
		return err
	}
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
		}
	}
	err := b.tx.ReplaceAssertions(ctx, removed, added)
	for _, a := range added {
		b.stored[a.Seq], *b.held[a.Seq] = a, a
	}
	return err
}

// ReplaceAssertions removes some and adds others, which it spells and places as the namespace has their ends.
func (tx *Tx) ReplaceAssertions(ctx context.Context, removed, added []knowledge.Assertion) error {
	if len(removed)+len(added) == 0 {
		return tx.ExtendLease(ctx)
	}
	merges, err := MergesAround(ctx, tx, namedKeys(slices.Concat(removed, added)))
	if err != nil {
		return err
	}
	for i := range added {
		merges.Place(&added[i], everyEntity)
	}
	if err := tx.writeAssertions(ctx, removed, added); err != nil {
		return err
	}
	keys, err := tx.unsettled(ctx, merges, removed, added)
	if err != nil {
		return err
	}
	return tx.regroup(ctx, keys)
}

// writeAssertions releases subjects last, so one that changes hands keeps its id and its place in lists.
func (tx *Tx) writeAssertions(ctx context.Context, removed, added []knowledge.Assertion) error {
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
		if err := tx.linkMerged(ctx, added); err != nil {
			return err
		}
	}

	if err := tx.CountWitnesses(ctx, graphrepo.WitnessChanges(removed, added)); err != nil {
		return err
	}

	var holds HoldChanges
	holds.Add(removed, -1)
	holds.Add(added, +1)
	if loosened := holds.Loosened(); len(loosened) > 0 {
		if err := tx.Release(ctx, loosened); err != nil {
			return err
		}
	}
	if err := tx.renumberLeft(ctx, removed, added); err != nil {
		return err
	}
	if err := derive.UpdateRelations(ctx, tx.Tx, removed, added); err != nil {
		return err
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

func (tx *Tx) rename(ctx context.Context, step graphrepo.Step) error {
	renamings := map[int64]knowledge.Renaming{}
	for _, r := range step.Renamings {
		renamings[r.Seq] = r
	}
	old, err := tx.Assertions(ctx, graphrepo.Selector{Seqs: lists.SortedKeys(renamings)})
	if err != nil {
		return err
	}
	slices.SortFunc(old, bySeq)
	renamed := slices.Clone(old)
	for i, a := range old {
		renamings[a.Seq].Apply(&renamed[i])
	}
	return tx.ReplaceAssertions(ctx, old, renamed)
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
		// All its assertions are loaded, so it does not matter which counted before.
		batch.Follow(r)
	}
	return batch.Save(ctx)
}
