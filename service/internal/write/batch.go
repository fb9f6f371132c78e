package write

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/knowledge/rules"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
)

// MemoryBatch applies statements to records in memory, and saves them together.
// It saves earlier only when the store must answer a question about the links,
// so a usual batch takes as many round trips as a single write.
type MemoryBatch struct {
	tx          *record.Tx
	defaultType memory.SourceType
	rules       *rules.Rules
	catalog     *knowledge.Catalog
	facts       *record.AssertionBatch

	refs          map[string]memory.Ref
	records       map[int64]*memory.Record
	byFingerprint map[string][]*memory.Record
	revoked       map[string]bool
	created       map[int64]bool

	unsaved  map[int64]*memory.Record
	put      map[int64]*memory.Record
	affected record.Affected
	// superseding is true if an unsaved change may have superseded a memory or freed one.
	superseding bool
	// behind is true if the store has changed memories behind the records' backs.
	behind bool
}

func newMemoryBatch(tx *record.Tx, defaultType memory.SourceType, extractor *rules.Rules) *MemoryBatch {
	return &MemoryBatch{
		tx: tx, defaultType: defaultType, rules: extractor, facts: record.NewAssertionBatch(tx),
		refs: map[string]memory.Ref{}, records: map[int64]*memory.Record{}, byFingerprint: map[string][]*memory.Record{},
		created: map[int64]bool{}, unsaved: map[int64]*memory.Record{}, put: map[int64]*memory.Record{},
	}
}

// hold makes a record findable as it is now.
func (b *MemoryBatch) hold(r *memory.Record) {
	b.refs[r.ID] = r.Ref()
	b.records[r.Serial] = r
	if !slices.Contains(b.byFingerprint[r.Fingerprint], r) {
		b.byFingerprint[r.Fingerprint] = append(b.byFingerprint[r.Fingerprint], r)
	}
}

// change has a record saved after do, and all updated that follows from it.
func (b *MemoryBatch) change(r *memory.Record, do func()) {
	existed, validity, parents := r.Version > 0, r.Validity(), len(r.Parents)
	b.affected.Add(r)
	do()
	b.affected.Add(r)
	if existed && !validity.Equal(r.Validity()) {
		b.affected.Retime(r.Serial)
	}
	if existed && len(r.Parents) > parents {
		b.affected.Relink(r.Serial)
	}
	b.hold(r)
	b.unsaved[r.Serial] = r
}

// Tx returns the batch's transaction.
func (b *MemoryBatch) Tx() *record.Tx { return b.tx }

// Put has a whole record saved that the caller has made or changed. It is computed again first.
func (b *MemoryBatch) Put(r *memory.Record) {
	b.put[r.Serial] = r
	b.unsaved[r.Serial] = r
	b.affected.Add(r)
	if r.IsNew() && len(r.Links()) > 0 {
		b.affected.Relink(r.Serial)
	}
}

// Blocked reports whether a draft that Load has seen comes from a revoked source.
func (b *MemoryBatch) Blocked(d Draft) bool { return b.revoked[cmp.Or(d.Write.Source, d.ID)] }

// Repeated finds the statement that a draft repeats. It also looks at
// superseded memories, which an ordinary write without an id passes over.
func (b *MemoryBatch) Repeated(d Draft) (*memory.Record, *memory.Statement) {
	for _, r := range b.candidates(d) {
		if s := r.Statement(r.StatementOf(d.Write.Source, d.Write.Text)); s != nil {
			return r, s
		}
	}
	return nil, nil
}

// State applies drafts in order, and returns the record of each.
func (b *MemoryBatch) State(ctx context.Context, drafts []Draft) ([]*memory.Record, error) {
	if err := b.Load(ctx, drafts); err != nil {
		return nil, err
	}
	records := make([]*memory.Record, len(drafts))
	for i, d := range drafts {
		var err error
		if records[i], err = b.Apply(ctx, d); err != nil {
			return nil, problem.Within(d.Field, err)
		}
	}
	return records, nil
}

func errRevoked(source string) error {
	return problem.New(problem.SourceRevoked, "source_id: %q has been revoked; restore it before writing from it", source)
}

// CheckSource refuses a source that has been revoked.
func CheckSource(ctx context.Context, r graphrepo.SourceReader, source string) error {
	revoked, err := r.Revoked(ctx, []string{source})
	if len(revoked) > 0 {
		return errRevoked(source)
	}
	return err
}

// Apply makes a statement that Load has seen, and returns its record.
func (b *MemoryBatch) Apply(ctx context.Context, d Draft) (*memory.Record, error) {
	if b.Blocked(d) {
		return nil, errRevoked(cmp.Or(d.Write.Source, d.ID))
	}
	parents, err := b.links("derived_from", d.Parents, d.ID)
	if err != nil {
		return nil, err
	}
	superseded, err := b.links("supersedes", d.Supersedes, d.ID)
	if err != nil {
		return nil, err
	}
	d.Write.Parents, d.Write.Supersedes = parents, memory.Serials(superseded)

	at := b.tx.Next()
	r, err := b.target(ctx, d, at)
	if err != nil {
		return nil, err
	}
	if d.Write.Source == "" && b.revoked[r.ID] {
		return nil, errRevoked(r.ID)
	}
	if err := r.CheckVersion(d.expectedVersion); err != nil {
		return nil, err
	}

	if err := b.complete(ctx, r, func() memory.Need { return r.NeedToApply(d.Write, at) }); err != nil {
		return nil, err
	}

	if !d.facts.empty() {
		assertions, err := resolve(b.catalog, b.rules, d.facts)
		if err != nil {
			return nil, err
		}
		by := knowledge.Speaker{Memory: r.Serial, Statement: r.StatementOf(d.Write.Source, d.Write.Text), Source: cmp.Or(d.Write.Source, r.ID)}
		if err := b.facts.LoadStatements(ctx, by); err != nil {
			return nil, err
		}
		by.Statement = cmp.Or(by.Statement, at.Seq)
		d.Write.NewFacts = b.facts.Assert(by, r.ID, assertions)
	}
	b.facts.Follow(r)

	hadParents, hadSuperseded, expired := memory.Serials(r.Parents), r.Supersedes(), r.Belief.ExpiresAt
	var event memory.EventKind
	b.change(r, func() { event = r.Apply(d.Write, b.defaultType, at) })
	b.superseding = b.superseding || !slices.Equal(hadSuperseded, r.Supersedes()) || r.Version > 1 && !expired.Equal(r.Belief.ExpiresAt)
	for _, parent := range parents {
		if held := b.records[parent.Serial]; held != nil {
			held.HasChildren = true
		}
	}
	if event == memory.Created {
		b.created[r.Serial] = true
		return r, nil
	}

	if err := b.refuseCycle(ctx, r, "derived_from", graphrepo.DerivedFrom, lists.Without(memory.Serials(r.Parents), hadParents)); err != nil {
		return nil, err
	}
	if err := b.refuseCycle(ctx, r, "supersedes", graphrepo.Supersedes, lists.Without(r.Supersedes(), hadSuperseded)); err != nil {
		return nil, err
	}
	if event == memory.Edited && r.HasChildren {
		b.behind = true
		if err := b.Flush(ctx); err != nil {
			return nil, err
		}
		return r, b.tx.MarkStale(ctx, r.Serial, at.Seq)
	}
	return r, nil
}

// links looks up the ids of a link field, and returns each memory once.
func (b *MemoryBatch) links(field string, ids []string, self string) ([]memory.Ref, error) {
	var refs []memory.Ref
	for i, id := range ids {
		ref, exists := b.refs[id]
		switch {
		case id == self:
			return nil, errCycle(fmt.Sprintf("%s[%d]", field, i))
		case !exists:
			return nil, problem.New(problem.UnknownParent, "%s[%d]: this namespace has no memory %q; write it first", field, i, id)
		case !slices.Contains(refs, ref):
			refs = append(refs, ref)
		}
	}
	return refs, nil
}

// target returns the record that a draft is about, which may be a new one.
func (b *MemoryBatch) target(ctx context.Context, d Draft, at memory.Moment) (*memory.Record, error) {
	if ref, exists := b.refs[d.ID]; exists {
		return b.records[ref.Serial], nil
	}
	if d.ID != "" {
		return memory.New(d.ID, at), nil
	}
	matches := b.byFingerprint[d.fingerprint]
	if len(matches) > 0 && b.superseding {
		if err := b.Flush(ctx); err != nil {
			return nil, err
		}
	}
	for _, r := range matches {
		// A statement that replaces a memory is not about that memory.
		if r.Absorbs(d.fingerprint, memory.Serials(d.Write.Parents)) && !slices.Contains(d.Write.Supersedes, r.Serial) {
			return r, nil
		}
	}
	return memory.New(uuid.NewString(), at), nil
}

func errCycle(field string) error {
	return problem.New(problem.Cycle, "%s: would lead back to this memory; leave that link out", field)
}

// refuseCycle checks the links that an existing memory has just gained.
func (b *MemoryBatch) refuseCycle(ctx context.Context, r *memory.Record, field string, tie graphrepo.Tie, gained []int64) error {
	if len(gained) == 0 || tie == graphrepo.DerivedFrom && !r.HasChildren {
		return nil
	}
	if err := b.Flush(ctx); err != nil {
		return err
	}
	closing, err := b.tx.Leading(ctx, tie, gained, r.Serial)
	if len(closing) > 0 {
		return errCycle(field)
	}
	return err
}

// Flush saves the records that have changed, and updates the statuses that depend on them.
func (b *MemoryBatch) Flush(ctx context.Context) error {
	for _, r := range b.put {
		r.Compute()
	}
	clear(b.put)
	if err := b.tx.SaveRecords(ctx, inSerialOrder(b.unsaved)); err != nil {
		return err
	}
	b.behind = b.behind || !b.affected.Empty()
	verdicts, err := b.tx.UpdateStatuses(ctx, b.affected)
	for serial, verdict := range verdicts {
		if r := b.records[serial]; r != nil {
			r.Status, r.Timeline = verdict.Status, verdict.Timeline
		}
	}
	clear(b.unsaved)
	b.affected = record.Affected{}
	b.superseding = false
	return err
}

// finish saves what is left, after which the records are as the store has them.
func (b *MemoryBatch) finish(ctx context.Context) error {
	if err := b.Flush(ctx); err != nil {
		return err
	}
	if err := b.facts.Save(ctx); err != nil || !b.behind {
		return err
	}
	stored, err := b.tx.Memories(ctx, lists.SortedKeys(b.records))
	for _, m := range stored {
		r := b.records[m.Serial]
		r.StaleSince, r.UnderminedSince, r.Replacing, r.Replacements = m.StaleSince, m.UnderminedSince, m.Replacing, m.Replacements
	}
	return err
}

func inSerialOrder(records map[int64]*memory.Record) []*memory.Record {
	return lists.Map(lists.SortedKeys(records), func(serial int64) *memory.Record { return records[serial] })
}
