package service

import (
	"context"
	"reflect"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

// speaker is who makes an assertion: a memory's statement, a source, or with neither, the caller.
type speaker struct {
	memory, statement int64
	memoryID, source  string
}

// slot holds one speaker's assertions of one subject.
type slot struct {
	memory, statement int64
	source, subject   string
}

func slotOf(a *knowledge.Assertion) slot { return slot{a.Memory, a.Statement, a.Source, a.Key()} }

// factsheet changes assertions in memory, and saves them together.
type factsheet struct {
	*change
	bySlot   map[slot][]*knowledge.Assertion
	byMemory map[int64][]*knowledge.Assertion
	// stored holds the assertions as the store has them, and held as they are now.
	stored map[int64]knowledge.Assertion
	held   map[int64]*knowledge.Assertion
}

func newFactsheet(c *change) *factsheet {
	return &factsheet{
		change: c, bySlot: map[slot][]*knowledge.Assertion{}, byMemory: map[int64][]*knowledge.Assertion{},
		stored: map[int64]knowledge.Assertion{}, held: map[int64]*knowledge.Assertion{},
	}
}

func (f *factsheet) hold(a *knowledge.Assertion) {
	f.held[a.Seq], f.bySlot[slotOf(a)], f.byMemory[a.Memory] = a, append(f.bySlot[slotOf(a)], a), append(f.byMemory[a.Memory], a)
}

func (f *factsheet) load(ctx context.Context, selector graphrepo.Selector) error {
	assertions, err := f.Assertions(ctx, selector)
	for _, a := range assertions {
		if _, loaded := f.stored[a.Seq]; !loaded {
			f.stored[a.Seq] = a
			f.hold(&a)
		}
	}
	return err
}

// assert adds assertions, and reports whether the speaker says anything that it had not.
func (f *factsheet) assert(by speaker, assertions []knowledge.Assertion) (news bool) {
	for _, a := range assertions {
		a.Seq, a.At, a.Active = f.tick().Seq, f.now, true
		a.Memory, a.Statement, a.MemoryID, a.Source = by.memory, by.statement, by.memoryID, by.source
		s := slotOf(&a)
		before := said(f.bySlot[s])
		if before != nil {
			a.Subject = f.bySlot[s][0].Subject // In its first spelling, so that it keeps its id if its text returns.
		}
		f.bySlot[s] = slices.DeleteFunc(f.bySlot[s], func(earlier *knowledge.Assertion) bool {
			if !earlier.Outdo(&a) {
				delete(f.held, earlier.Seq)
			}
			return f.held[earlier.Seq] == nil
		})
		f.hold(&a)
		news = news || !reflect.DeepEqual(before, said(f.bySlot[s]))
	}
	return news
}

// said is what assertions add up to, in a form that can be compared.
func said(assertions []*knowledge.Assertion) *knowledge.Evidence {
	if len(assertions) == 0 {
		return nil
	}
	e := knowledge.Merge(mapped(assertions, func(a *knowledge.Assertion) knowledge.Testimony { return a.Testimony }))
	return &knowledge.Evidence{Meta: memory.Metadata(e.Meta.Canonical()), Aliases: distinct(e.Aliases), Weight: e.Weight}
}

// follow makes a record's assertions count while their text is the current one.
func (f *factsheet) follow(r *memory.Record) {
	for _, a := range f.byMemory[r.Serial] {
		a.Active = r.Counts(a.Statement)
	}
}

// save writes the difference. A changed assertion is removed and added again.
func (f *factsheet) save(ctx context.Context) error {
	var removed, added []knowledge.Assertion
	for _, seq := range sortedKeys(f.stored) {
		if now := f.held[seq]; now == nil || !reflect.DeepEqual(*now, f.stored[seq]) {
			removed = append(removed, f.stored[seq])
			delete(f.stored, seq)
		}
	}
	for _, seq := range sortedKeys(f.held) {
		if _, same := f.stored[seq]; !same {
			added, f.stored[seq] = append(added, *f.held[seq]), *f.held[seq]
		}
	}
	return f.replaceAssertions(ctx, removed, added)
}

// replaceAssertions releases subjects last, so one that changes hands keeps its id and its place in lists.
func (c *change) replaceAssertions(ctx context.Context, removed, added []knowledge.Assertion) error {
	if len(removed) > 0 {
		if err := c.Unassert(ctx, mapped(removed, assertionSeq)); err != nil {
			return err
		}
	}
	if len(added) > 0 {
		if err := respell(ctx, c, added); err != nil {
			return err
		}
		if err := c.Assert(ctx, added); err != nil {
			return err
		}
	}

	var shift holdShift
	shift.add(removed, -1)
	shift.add(added, +1)
	if loosened := shift.loosened(); len(loosened) > 0 {
		if err := c.Release(ctx, loosened); err != nil {
			return err
		}
	}
	return c.coverTicks(ctx)
}

func assertionSeq(a knowledge.Assertion) int64 { return a.Seq }

// holdShift is how the number of assertions that hold each subject changes.
type holdShift struct {
	by         map[string]int
	isRelation map[string]bool
}

func (s *holdShift) add(assertions []knowledge.Assertion, n int) {
	if s.by == nil {
		s.by, s.isRelation = map[string]int{}, map[string]bool{}
	}
	for _, a := range assertions {
		if !a.Active {
			continue
		}
		for _, e := range a.Ends() {
			s.by[e.Key()] += n
		}
		if a.IsRelation() {
			s.by[a.Key()] += n
			s.isRelation[a.Key()] = true
		}
	}
}

// loosened returns the subjects that are left with fewer holds.
func (s *holdShift) loosened() []string {
	return slices.DeleteFunc(sortedKeys(s.by), func(key string) bool { return s.by[key] >= 0 })
}
