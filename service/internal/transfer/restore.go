package transfer

import (
	"cmp"
	"context"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/archive"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/write"
)

// restorer stores one lot of an import. What comes from an export keeps its
// clock readings, so links need no table that grows with the file, and a second
// run finds what the first one stored.
type restorer struct {
	*record.Tx
	batch      *write.MemoryBatch
	tombstones *tombstones
	earlier    *findings
	findings
	// blocked holds those of the lot's sources that the namespace has revoked.
	blocked map[string]bool
	// latest is the highest reading that has come in.
	latest int64
	// began is the importer's.
	began int64

	withholding withholding
	// resurrected are the identities that the lot brings back.
	resurrected []string
}

// fateOf takes a serial of the file.
func (r *restorer) fateOf(serial int64) fate {
	if f, known := r.fates[serial]; known {
		return f
	}
	if f, known := r.earlier.fates[serial]; known {
		return f
	}
	return fate{serial: serial}
}

// locate returns the serial here of one in the file, or 0 if its record was left out.
func (r *restorer) locate(serial int64) int64 { return r.fateOf(serial).serial }

// restore stores the lines that come from an export.
func (r *restorer) restore(ctx context.Context, l *lot) error {
	if l.lines == len(l.plain) {
		return nil
	}
	for _, step := range []func(context.Context, *lot) error{r.findBlocked, r.restoreRecords, r.restoreLinks, r.restoreAssertions, r.restorePlaces, r.restoreJobs, r.restoreRecalls, r.restoreBlocks} {
		if err := step(ctx, l); err != nil {
			return err
		}
	}
	// What is written from now on must come after all that has been imported.
	return r.SkipTo(ctx, r.latest)
}

func (r *restorer) findBlocked(ctx context.Context, l *lot) error {
	sources := lists.Map(l.assertions, func(line archive.Line) string { return line.Assertion.Source })
	for _, line := range l.records {
		for _, s := range line.Record.Statements {
			sources = append(sources, s.Source)
		}
	}
	revoked, err := r.Revoked(ctx, lists.Distinct(sources))
	r.blocked = lists.Set(revoked)
	return err
}

// restoreBlocks leaves alone a source that is in use here, since an import deletes nothing.
func (r *restorer) restoreBlocks(ctx context.Context, l *lot) error {
	for _, line := range l.revoked {
		id := line.Revoked.Source
		known, err := r.Source(ctx, id)
		var reason api.SkipReason
		switch {
		case err != nil:
		case known == nil:
			err = r.SetRevoked(ctx, id, true)
		case known.Revoked:
			reason = api.SkipExists
		default:
			reason = api.SkipSourceInUse
		}
		if err != nil {
			return err
		}
		r.count(line.Number, archive.TypeRevoked, id, reason)
	}
	return nil
}

// existing returns those of the serials that a memory or a trail has.
func (r *restorer) existing(ctx context.Context, serials []int64) (map[int64]bool, error) {
	outlines, err := r.Outlines(ctx, lists.Distinct(serials))
	return lists.Set(lists.Map(outlines, func(o graphrepo.Outline) int64 { return o.Serial })), err
}

// restoreLinks counts a line only if it can't be placed, and no skipped memory is the cause.
func (r *restorer) restoreLinks(ctx context.Context, l *lot) error {
	if len(l.links) == 0 {
		return nil
	}
	var newer, older []int64
	for _, line := range l.links {
		newer = append(newer, r.locate(line.Supersedes.Memory))
		older = append(older, lists.Map(line.Supersedes.Older, r.locate)...)
	}
	records, err := record.RecordsBySerial(ctx, r, newer)
	if err != nil {
		return err
	}
	exists, err := r.existing(ctx, older)
	if err != nil {
		return err
	}
	for _, line := range l.links {
		link := line.Supersedes
		rec := records[r.locate(link.Memory)]
		if rec == nil || rec.Trail || rec.Statement(link.Statement) == nil {
			if r.fateOf(link.Memory).reason == "" {
				r.count(line.Number, archive.TypeSupersedes, "", api.SkipMissing)
			}
			continue
		}
		if slices.ContainsFunc(link.Older, func(serial int64) bool { return !exists[r.locate(serial)] && r.fateOf(serial).reason == "" }) {
			r.count(line.Number, archive.TypeSupersedes, rec.ID, api.SkipMissing)
		}
		s := rec.Statement(link.Statement)
		older := slices.DeleteFunc(lists.Map(link.Older, r.locate), func(serial int64) bool { return !exists[serial] || serial == rec.Serial })
		s.Supersede(older, cmp.Or(link.Since, s.FirstObservation()))
		// It is saved even if it named them all: one that was deleted and has come back has lost its link.
		r.batch.Put(rec)
	}
	return r.batch.Flush(ctx)
}

func (r *restorer) restoreAssertions(ctx context.Context, l *lot) error {
	if len(l.assertions) == 0 {
		return nil
	}
	voices, err := r.voicesOf(ctx, l.assertions)
	if err != nil {
		return err
	}
	seqs := lists.Map(l.assertions, func(line archive.Line) int64 { return line.Assertion.Seq })
	stored, err := r.Assertions(ctx, graphrepo.Selector{Seqs: lists.Distinct(seqs)})
	if err != nil {
		return err
	}
	occupants := map[int64]*knowledge.Assertion{}
	for i, a := range stored {
		occupants[a.Seq] = &stored[i]
	}

	var added []knowledge.Assertion
	for _, line := range l.assertions {
		a := line.Assertion.Restore()
		voice, spoken := voices[[2]int64{r.locate(a.Memory), a.Statement}]
		var reason api.SkipReason
		switch occupant := occupants[a.Seq]; {
		case r.blocked[a.Source]:
			reason = api.SkipRevoked
		case occupant != nil && isSameAssertion(occupant, &a):
			reason = api.SkipExists
		case a.Memory != 0 && !spoken:
			reason = r.whyUnspoken(a.Memory)
		case r.withholdsAssertion(&a):
			reason = api.SkipWithheld
		}
		r.count(line.Number, archive.TypeAssertion, voice.Memory.ID, reason)
		if reason != "" && reason != api.SkipExists {
			r.unstated = append(r.unstated, a.Stated()...)
		}
		if reason != "" {
			continue
		}
		if spoken {
			a.Memory, a.MemoryID = voice.Memory.Serial, voice.Memory.ID
			a.Source, a.Active = voice.Source, voice.Current
		}
		if occupants[a.Seq] != nil {
			a.Seq = r.Next().Seq
		}
		added = append(added, a)
		occupants[a.Seq] = &a
		r.latest = max(r.latest, a.Seq)
	}
	return r.ReplaceAssertions(ctx, nil, added)
}

// voicesOf returns the statements here that made assertions, by serial and Seq.
func (r *restorer) voicesOf(ctx context.Context, lines []archive.Line) (map[[2]int64]graphrepo.Voice, error) {
	asked := map[int64][]int64{}
	for _, line := range lines {
		if serial := r.locate(line.Assertion.Memory); serial != 0 {
			asked[serial] = append(asked[serial], line.Assertion.Statement)
		}
	}
	found, err := r.Voices(ctx, asked)
	voices := map[[2]int64]graphrepo.Voice{}
	for _, v := range found {
		voices[[2]int64{v.Memory.Serial, v.Seq}] = v
	}
	return voices, err
}

// isSameAssertion compares two of one Seq. The subject may have been renamed since the export.
func isSameAssertion(a, b *knowledge.Assertion) bool {
	return a.Slot().Subject == b.Slot().Subject || a.At.Equal(b.At) && a.Source == b.Source && a.Statement == b.Statement && a.Own(knowledge.SourceEnd) == b.Own(knowledge.SourceEnd)
}

// whyUnspoken says why the namespace lacks the statement that made an assertion.
func (r *restorer) whyUnspoken(serial int64) api.SkipReason {
	reason := r.fateOf(serial).reason
	if reason == api.SkipExists {
		return api.SkipIDTaken // Another memory with the same id and text stands for its own.
	}
	return cmp.Or(reason, api.SkipMissing)
}
