package service

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/knowledge/rules"
	"github.com/stemma-memory/stemma/memory"
)

// worksheet applies statements to records in memory, and saves them together.
// It saves earlier only when the store must answer a question about the links,
// so a usual batch takes as many round trips as a single write.
type worksheet struct {
	*change
	defaultType memory.SourceType
	rules       *rules.Rules
	catalog     *knowledge.Catalog
	facts       *factsheet

	refs          map[string]memory.Ref
	records       map[int64]*memory.Record
	byFingerprint map[string][]*memory.Record
	revoked       map[string]bool
	created       map[int64]bool

	unsaved  map[int64]*memory.Record
	unjudged standing
	// superseding is true if an unsaved change may have superseded a memory or freed one.
	superseding bool
	// staled is true if the store has marked descendants behind the records' backs.
	staled bool
}

func newWorksheet(c *change, defaultType memory.SourceType, extractor *rules.Rules) *worksheet {
	return &worksheet{
		change: c, defaultType: defaultType, rules: extractor, facts: newFactsheet(c),
		refs: map[string]memory.Ref{}, records: map[int64]*memory.Record{}, byFingerprint: map[string][]*memory.Record{},
		created: map[int64]bool{}, unsaved: map[int64]*memory.Record{},
	}
}

// hold makes a record findable as it is now.
func (w *worksheet) hold(r *memory.Record) {
	w.refs[r.ID], w.records[r.Serial] = refOf(&r.Memory), r
	if !slices.Contains(w.byFingerprint[r.Fingerprint], r) {
		w.byFingerprint[r.Fingerprint] = append(w.byFingerprint[r.Fingerprint], r)
	}
}

func (w *worksheet) changed(r *memory.Record) {
	w.hold(r)
	w.unsaved[r.Serial] = r
}

// state applies drafts in order, and returns the record of each.
func (w *worksheet) state(ctx context.Context, drafts []draft) ([]*memory.Record, error) {
	if err := w.load(ctx, drafts); err != nil {
		return nil, err
	}
	records := make([]*memory.Record, len(drafts))
	for i, d := range drafts {
		var err error
		if records[i], err = w.apply(ctx, d); err != nil {
			return nil, problem.Within(d.field, err)
		}
	}
	return records, nil
}

// load fetches all that the drafts name.
func (w *worksheet) load(ctx context.Context, drafts []draft) error {
	var targets, linked, fingerprints, sources []string
	for _, d := range drafts {
		if d.id != "" {
			targets = append(targets, d.id)
		} else {
			fingerprints = append(fingerprints, d.fingerprint)
		}
		linked = append(append(linked, d.parents...), d.supersedes...)
		sources = append(sources, cmp.Or(d.write.Source, d.id))
	}
	found, err := w.Named(ctx, distinct(append(linked, targets...)), distinct(fingerprints))
	if err != nil {
		return err
	}

	var wanted []int64
	isTarget, isMatch := setOf(targets), setOf(fingerprints)
	for i, m := range found {
		w.refs[m.ID] = refOf(&found[i])
		if (isTarget[m.ID] || isMatch[m.Fingerprint]) && w.records[m.Serial] == nil {
			wanted, sources = append(wanted, m.Serial), append(sources, m.ID)
		}
	}
	if len(wanted) > 0 {
		records, err := w.Records(ctx, distinct(wanted))
		if err != nil {
			return err
		}
		for _, r := range records {
			w.hold(r)
		}
	}
	revoked, err := w.Revoked(ctx, distinct(sources))
	if err != nil {
		return err
	}
	w.revoked = setOf(revoked)
	return w.loadFacts(ctx, drafts)
}

// loadFacts fetches the entities that the drafts may name, and what their memories have asserted.
func (w *worksheet) loadFacts(ctx context.Context, drafts []draft) (err error) {
	var names lookup
	for _, d := range drafts {
		names.facts(d.facts)
	}
	if w.catalog, err = names.catalog(ctx, w); err != nil || len(w.records) == 0 {
		return err
	}
	return w.facts.load(ctx, graphrepo.Selector{Memories: sortedKeys(w.records)})
}

func errRevoked(source string) error {
	return problem.New(problem.SourceRevoked, "source_id: %q has been revoked; restore it before writing from it", source)
}

func (w *worksheet) apply(ctx context.Context, d draft) (*memory.Record, error) {
	if source := cmp.Or(d.write.Source, d.id); w.revoked[source] {
		return nil, errRevoked(source)
	}
	parents, err := w.links("derived_from", d.parents, d.id)
	if err != nil {
		return nil, err
	}
	superseded, err := w.links("supersedes", d.supersedes, d.id)
	if err != nil {
		return nil, err
	}
	d.write.Parents, d.write.Supersedes = parents, memory.Serials(superseded)

	at := w.tick()
	r, err := w.target(ctx, d, at)
	if err != nil {
		return nil, err
	}
	if d.write.Source == "" && w.revoked[r.ID] {
		return nil, errRevoked(r.ID)
	}
	if err := r.CheckVersion(d.expectedVersion); err != nil {
		return nil, err
	}

	if !d.facts.empty() {
		assertions, err := resolve(w.catalog, w.rules, d.facts)
		if err != nil {
			return nil, err
		}
		statement := cmp.Or(r.StatementOf(d.write.Source, d.write.Text), at.Seq)
		d.write.NewFacts = w.facts.assert(speaker{r.Serial, statement, r.ID, cmp.Or(d.write.Source, r.ID)}, assertions)
	}

	hadParents, hadSuperseded := memory.Serials(r.Parents), r.Supersedes()
	w.unjudged.note(r)
	event := r.Apply(d.write, w.defaultType, at)
	w.unjudged.note(r)
	w.changed(r)
	w.facts.follow(r)
	w.superseding = w.superseding || !slices.Equal(hadSuperseded, r.Supersedes())
	for _, parent := range parents {
		if held := w.records[parent.Serial]; held != nil {
			held.HasChildren = true
		}
	}
	if event == memory.Created {
		w.created[r.Serial] = true
		return r, nil
	}

	if err := w.refuseCycle(ctx, r, "derived_from", graphrepo.DerivedFrom, without(memory.Serials(r.Parents), hadParents)); err != nil {
		return nil, err
	}
	if err := w.refuseCycle(ctx, r, "supersedes", graphrepo.Supersedes, without(r.Supersedes(), hadSuperseded)); err != nil {
		return nil, err
	}
	if event == memory.Edited && r.HasChildren {
		w.staled = true
		if err := w.flush(ctx); err != nil {
			return nil, err
		}
		return r, w.MarkStale(ctx, r.Serial, at.Seq)
	}
	return r, nil
}

// links looks up the ids of a link field, and returns each memory once.
func (w *worksheet) links(field string, ids []string, self string) ([]memory.Ref, error) {
	var refs []memory.Ref
	for i, id := range ids {
		ref, exists := w.refs[id]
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
func (w *worksheet) target(ctx context.Context, d draft, at memory.Moment) (*memory.Record, error) {
	if ref, exists := w.refs[d.id]; exists {
		return w.records[ref.Serial], nil
	}
	if d.id != "" {
		return memory.New(d.id, at), nil
	}
	matches := w.byFingerprint[d.fingerprint]
	if len(matches) > 0 && w.superseding {
		if err := w.flush(ctx); err != nil {
			return nil, err
		}
	}
	for _, r := range matches {
		// A statement that replaces a memory is not about that memory.
		if r.Absorbs(d.fingerprint, memory.Serials(d.write.Parents)) && !slices.Contains(d.write.Supersedes, r.Serial) {
			return r, nil
		}
	}
	return memory.New(uuid.NewString(), at), nil
}

func errCycle(field string) error {
	return problem.New(problem.Cycle, "%s: would lead back to this memory; leave that link out", field)
}

// refuseCycle checks the links that an existing memory has just gained.
func (w *worksheet) refuseCycle(ctx context.Context, r *memory.Record, field string, tie graphrepo.Tie, gained []int64) error {
	if len(gained) == 0 || tie == graphrepo.DerivedFrom && !r.HasChildren {
		return nil
	}
	if err := w.flush(ctx); err != nil {
		return err
	}
	closing, err := w.Leading(ctx, tie, gained, r.Serial)
	if len(closing) > 0 {
		return errCycle(field)
	}
	return err
}

func (w *worksheet) flush(ctx context.Context) error {
	if err := w.save(ctx, inSerialOrder(w.unsaved)); err != nil {
		return err
	}
	statuses, err := w.judge(ctx, w.unjudged)
	for serial, status := range statuses {
		if r := w.records[serial]; r != nil {
			r.Status = status
		}
	}
	clear(w.unsaved)
	w.unjudged, w.superseding = standing{}, false
	return err
}

// finish saves what is left, after which the records are as the store has them.
func (w *worksheet) finish(ctx context.Context) error {
	if err := w.flush(ctx); err != nil {
		return err
	}
	if err := w.facts.save(ctx); err != nil || !w.staled {
		return err
	}
	stored, err := w.Memories(ctx, sortedKeys(w.records))
	for _, m := range stored {
		w.records[m.Serial].StaleSince = m.StaleSince
	}
	return err
}

func inSerialOrder(records map[int64]*memory.Record) []*memory.Record {
	return mapped(sortedKeys(records), func(serial int64) *memory.Record { return records[serial] })
}
