package write

import (
	"cmp"
	"context"
	"slices"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
)

// Load fetches all that the drafts name. Of a memory it fetches only the statements that they bear on.
func (b *MemoryBatch) Load(ctx context.Context, drafts []Draft) error {
	var targets, linked, fingerprints, sources []string
	for _, d := range drafts {
		if d.ID != "" {
			targets = append(targets, d.ID)
		} else {
			fingerprints = append(fingerprints, d.fingerprint)
		}
		linked = append(append(linked, d.Parents...), d.Supersedes...)
		sources = append(sources, cmp.Or(d.Write.Source, d.ID))
	}
	found, err := b.tx.Named(ctx, lists.Distinct(append(linked, targets...)), lists.Distinct(fingerprints))
	if err != nil {
		return err
	}

	var wanted []int64
	isTarget, isMatch := lists.Set(targets), lists.Set(fingerprints)
	for i, m := range found {
		b.refs[m.ID] = found[i].Ref()
		if (isTarget[m.ID] || isMatch[m.Fingerprint]) && b.records[m.Serial] == nil {
			wanted = append(wanted, m.Serial)
			sources = append(sources, m.ID)
		}
	}
	if err := b.open(ctx, lists.Distinct(wanted)); err != nil {
		return err
	}
	if err := b.prefetch(ctx, drafts); err != nil {
		return err
	}
	revoked, err := b.tx.Revoked(ctx, lists.Distinct(sources))
	if err != nil {
		return err
	}
	b.revoked = lists.Set(revoked)
	return b.loadFacts(ctx, drafts)
}

// open holds memories as partial records.
func (b *MemoryBatch) open(ctx context.Context, serials []int64) error {
	if len(serials) == 0 {
		return nil
	}
	heads, err := b.tx.Heads(ctx, serials)
	for _, head := range heads {
		b.hold(head.Open())
	}
	return err
}

// openWhole holds memories with all their statements.
func (b *MemoryBatch) openWhole(ctx context.Context, serials []int64) error {
	records, err := b.tx.Records(ctx, serials)
	for _, r := range records {
		b.hold(r)
	}
	return err
}

// candidates returns the records that a draft may be about, superseded or not.
func (b *MemoryBatch) candidates(d Draft) (records []*memory.Record) {
	if d.ID != "" {
		if r := b.records[b.refs[d.ID].Serial]; r != nil {
			records = append(records, r)
		}
		return records
	}
	parents := lists.Distinct(d.Parents)
	for _, r := range b.byFingerprint[d.fingerprint] {
		if len(r.Parents) == len(parents) && slices.Equal(lists.Distinct(memory.IDs(r.Parents)), parents) {
			records = append(records, r)
		}
	}
	return records
}

// prefetch supplies the records with what the drafts are likely to need, in two round trips at most.
func (b *MemoryBatch) prefetch(ctx context.Context, drafts []Draft) error {
	for {
		needs := map[int64]memory.Need{}
		for _, d := range drafts {
			for _, r := range b.candidates(d) {
				if need := r.NeedToApply(d.Write, memory.Moment{Time: b.tx.Now}); !need.Empty() {
					needs[r.Serial] = needs[r.Serial].Join(need)
				}
			}
		}
		if len(needs) == 0 {
			return nil
		}
		if err := b.supply(ctx, needs); err != nil {
			return err
		}
	}
}

// complete supplies a record until it needs nothing more.
func (b *MemoryBatch) complete(ctx context.Context, r *memory.Record, lacking func() memory.Need) error {
	for need := lacking(); !need.Empty(); need = lacking() {
		if err := b.supply(ctx, map[int64]memory.Need{r.Serial: need}); err != nil {
			return err
		}
	}
	return nil
}

// supply fetches statements for partial records.
func (b *MemoryBatch) supply(ctx context.Context, needs map[int64]memory.Need) error {
	for serial, need := range needs {
		needs[serial] = need.Distinct()
	}
	statements, err := b.tx.Statements(ctx, needs)
	if err != nil {
		return err
	}
	for serial, need := range needs {
		if err := b.records[serial].Supply(need, statements[serial]); err != nil {
			return err
		}
	}
	return nil
}

// loadFacts fetches the entities that the drafts may name, and what the statements that they repeat have asserted.
func (b *MemoryBatch) loadFacts(ctx context.Context, drafts []Draft) (err error) {
	var names record.NameLookup
	for _, d := range drafts {
		d.facts.addNamesTo(&names)
	}
	if b.catalog, err = names.Catalog(ctx, b.tx); err != nil || len(b.records) == 0 {
		return err
	}
	var repeated []knowledge.Speaker
	for _, d := range drafts {
		if d.facts.empty() {
			continue
		}
		if r, s := b.Repeated(d); s != nil {
			repeated = append(repeated, knowledge.Speaker{Memory: r.Serial, Statement: s.Seq})
		}
	}
	return b.facts.LoadStatements(ctx, repeated...)
}
