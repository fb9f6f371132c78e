package write

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

// FactDraft returns the draft of one saying of a fact. The write has its Speech, Support and ObservedAt.
// turns are the ids of those of the support. The fact asserts its speaker, or its relations if it has any.
func FactDraft(w memory.Write, turns []string, speaker knowledge.Entity, relations []knowledge.Relation) Draft {
	d := Draft{Write: w, Parents: turns, fingerprint: w.Speech.Key}
	d.facts.list = lists.Map(relations, literalRelation)
	if !slices.ContainsFunc(relations, func(r knowledge.Relation) bool { return r.Source == speaker }) {
		d.facts.list = append(d.facts.list, literalEntity(speaker))
	}
	return d
}

// Learn applies drafts of facts in order, and returns the facts that they have made or added to, each once.
func (b *MemoryBatch) Learn(ctx context.Context, drafts []Draft) (learnt []*memory.Record, err error) {
	if len(drafts) == 0 {
		return nil, nil
	}
	if err := b.Load(ctx, drafts); err != nil {
		return nil, err
	}
	seen := map[*memory.Record]bool{}
	for _, d := range drafts {
		r, err := b.learn(ctx, d)
		if err != nil {
			return nil, err
		}
		if !seen[r] {
			seen[r], learnt = true, append(learnt, r)
		}
	}
	return learnt, nil
}

// learn gives a saying to its episode, and ties that to the opposite ones before and after it.
func (b *MemoryBatch) learn(ctx context.Context, d Draft) (*memory.Record, error) {
	episodes := b.byFingerprint[d.fingerprint]
	if len(episodes) > 0 && b.superseding {
		if err := b.Flush(ctx); err != nil {
			return nil, err
		}
	}
	at := *d.Write.ObservedAt
	place := memory.Saying{Text: d.Write.Text, Denied: d.Write.Speech.Denied, At: at}.Place(episodes)
	d.ID = uuid.NewString()
	if r := place.Target; r != nil {
		d.ID, d.Write.Text = r.ID, r.Text
		if err := b.complete(ctx, r, func() memory.Need { return r.NeedToApply(d.Write, memory.Moment{Time: b.tx.Now}) }); err != nil {
			return nil, err
		}
		if s := r.Statement(r.StatementOf(d.Write.Source, r.Text)); s != nil && !s.Needs(*d.Write.Support, r.Status) {
			return r, nil
		}
	}
	var err error
	if d.Supersedes, err = b.supersedable(ctx, place.Target, place.Earlier); err != nil {
		return nil, err
	}
	r, err := b.Apply(ctx, d)
	if err != nil {
		return nil, err
	}
	for _, later := range place.Later {
		if err := b.supersedeFrom(ctx, later, r); err != nil {
			return nil, err
		}
	}
	for _, interrupted := range place.Interrupted {
		if err := b.relearnAfter(ctx, interrupted, at); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// supersedable returns the ids of those that newer can supersede without closing a cycle. It is nil for a new memory.
func (b *MemoryBatch) supersedable(ctx context.Context, newer *memory.Record, older []*memory.Record) ([]string, error) {
	refs := lists.Map(older, (*memory.Record).Ref)
	if newer == nil || len(refs) == 0 {
		return memory.IDs(refs), nil
	}
	if err := b.Flush(ctx); err != nil {
		return nil, err
	}
	closing, err := b.tx.Leading(ctx, graphrepo.Supersedes, memory.Serials(refs), newer.Serial)
	return memory.IDs(slices.DeleteFunc(refs, func(r memory.Ref) bool { return slices.Contains(closing, r.Serial) })), err
}

// sayings returns the statements that conversations have made of a fact's current text.
func (b *MemoryBatch) sayings(ctx context.Context, fact *memory.Record) ([]memory.Statement, error) {
	if err := b.Flush(ctx); err != nil {
		return nil, err
	}
	whole, err := b.tx.Records(ctx, []int64{fact.Serial})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(whole[0].Statements, func(s memory.Statement) bool { return len(s.Supports) == 0 || s.TextID != fact.TextID }), nil
}

// supersedeFrom has each conversation behind an episode supersede an older one that has arrived late.
func (b *MemoryBatch) supersedeFrom(ctx context.Context, newer, older *memory.Record) error {
	if slices.Contains(memory.Serials(newer.Replacing), older.Serial) {
		return nil
	}
	ids, err := b.supersedable(ctx, newer, []*memory.Record{older})
	if err != nil || len(ids) == 0 {
		return err
	}
	statements, err := b.sayings(ctx, newer)
	for i := 0; i < len(statements) && err == nil; i++ {
		s := statements[i]
		_, err = b.Apply(ctx, Draft{ID: newer.ID, Supersedes: ids, Write: memory.Write{Text: s.Text, Source: s.Source, ObservedAt: new(s.FirstObservation().At)}})
	}
	return err
}

// relearnAfter starts a new episode with what was said for an old one after a time.
func (b *MemoryBatch) relearnAfter(ctx context.Context, old *memory.Record, at time.Time) error {
	statements, err := b.sayings(ctx, old)
	if err != nil {
		return err
	}
	if err := b.facts.Save(ctx); err != nil {
		return err
	}
	assertions, err := b.tx.Assertions(ctx, graphrepo.Selector{Memories: []int64{old.Serial}})
	if err != nil {
		return err
	}
	asserted := map[int64][]fact{}
	for _, a := range assertions {
		asserted[a.Statement] = append(asserted[a.Statement], fact{Assertion: knowledge.Assertion{Subject: a.Subject, Testimony: knowledge.Testimony{Weight: a.Weight}}})
	}
	ids := map[int64]string{}
	for _, parent := range old.Parents {
		ids[parent.Serial] = parent.ID
	}
	var drafts []Draft
	for _, s := range statements {
		for _, support := range s.Supports {
			turns := lists.Map(support.Turns, func(serial int64) string { return ids[serial] })
			if support.At.After(at) && !slices.Contains(turns, "") {
				drafts = append(drafts, Draft{Write: s.Repeat(support), Parents: turns, fingerprint: s.Speech.Key, facts: facts{list: asserted[s.Seq]}})
			}
		}
	}
	_, err = b.Learn(ctx, drafts)
	return err
}
