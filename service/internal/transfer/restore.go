package transfer

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/archive"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/index"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/write"
)

// restorer stores one lot of an import. What comes from an export keeps its
// clock readings, so links need no table that grows with the file, and a second
// run finds what the first one stored.
type restorer struct {
	*record.Tx
	batch   *write.MemoryBatch
	syncer  *index.Syncer
	earlier *findings
	findings
	// latest is the highest reading that has come in.
	latest int64
	// began and trailed are the importer's.
	began   int64
	trailed bool
}

// locate returns the serial here of one in the file, or 0 if its record was left out.
func (r *restorer) locate(serial int64) int64 {
	if here, moved := r.moved[serial]; moved {
		return here
	}
	if here, moved := r.earlier.moved[serial]; moved {
		return here
	}
	return serial
}

// restore stores the lines that come from an export.
func (r *restorer) restore(ctx context.Context, l *lot) error {
	if len(l.revoked)+len(l.records)+len(l.links)+len(l.assertions) == 0 {
		return nil
	}
	if err := r.restoreBlocks(ctx, l.revoked); err != nil {
		return err
	}
	sources := lists.Map(l.assertions, func(a *archive.Assertion) string { return a.Source })
	for _, line := range l.records {
		sources = append(sources, lists.Map(line.Statements, func(s memory.Statement) string { return s.Source })...)
	}
	revoked, err := r.Revoked(ctx, lists.Distinct(sources))
	if err != nil {
		return err
	}
	blocked := lists.Set(revoked)

	err = r.restoreRecords(ctx, l.records, blocked)
	if err == nil {
		err = r.restoreLinks(ctx, l.links)
	}
	if err == nil {
		err = r.restoreAssertions(ctx, l.assertions, blocked)
	}
	if err == nil {
		err = r.batch.Flush(ctx)
	}
	if err != nil {
		return err
	}
	// What is written from now on must come after all that has been imported.
	return r.SkipTo(ctx, r.latest)
}

// restoreBlocks leaves alone a source that is in use here, since an import deletes nothing.
func (r *restorer) restoreBlocks(ctx context.Context, sources []string) error {
	for _, id := range sources {
		known, err := r.Source(ctx, id)
		if r.count(known == nil); err == nil && known == nil {
			err = r.SetRevoked(ctx, id, true)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *restorer) restoreRecords(ctx context.Context, lines []*archive.Record, blocked map[string]bool) error {
	if len(lines) == 0 {
		return nil
	}
	var memories []*memory.Record
	var serials []int64
	for _, line := range lines {
		serials = append(serials, line.Serial)
		for _, s := range line.Statements {
			serials = append(serials, lists.Map(s.Parents, r.locate)...)
		}
	}
	here, err := record.RecordsBySerial(ctx, r, serials)
	if err != nil {
		return err
	}
	named, err := r.Named(ctx, lists.Distinct(lists.Map(lines, func(l *archive.Record) string { return l.ID })), nil)
	if err != nil {
		return err
	}
	byID, exists := map[string]*memory.Memory{}, lists.Set(lists.SortedKeys(here))
	for i, m := range named {
		byID[m.ID], exists[m.Serial] = &named[i], true
	}

	for _, line := range lines {
		occupant, serial, isNew := here[line.Serial], line.Serial, false
		// A memory whose id is taken leaves a trail, so that revoking its sources still reaches its descendants.
		namesake := byID[line.ID]
		switch {
		case slices.ContainsFunc(line.Statements, func(s memory.Statement) bool {
			return blocked[s.Source] || slices.ContainsFunc(s.Parents, func(parent int64) bool { return !exists[r.locate(parent)] })
		}):
			serial = 0
		case namesake != nil && standsFor(namesake, line):
			serial = namesake.Serial
		case (line.Type == archive.TypeTrail || namesake != nil) && occupant != nil && occupant.Statement(line.Statements[0].Seq) != nil:
		case exists[serial]:
			serial, isNew = r.Next().Seq, true
		default:
			isNew = true
		}
		if r.count(isNew && namesake == nil); isNew {
			rec := line.Restore(serial, r.locate)
			if namesake != nil {
				rec.Bury()
				r.trailed = true
			}
			r.batch.Put(rec)
			exists[serial] = true
			r.latest = max(r.latest, line.Latest())
			if !rec.Trail {
				byID[line.ID], memories = &rec.Memory, append(memories, rec)
			}
		}
		if serial != line.Serial {
			r.moved[line.Serial] = serial
		}
	}
	if err := r.clearPlaces(ctx, memories); err != nil {
		return err
	}
	return r.batch.Flush(ctx)
}

// standsFor reports whether a memory here is that of a line, or at least goes when any of the line's sources is revoked.
func standsFor(m *memory.Memory, line *archive.Record) bool {
	return m.Serial == line.Serial || !slices.ContainsFunc(line.Statements, func(s memory.Statement) bool { return !slices.Contains(m.Sources, s.Source) })
}

// clearPlaces removes the tombstones that would keep out memories which this
// namespace once had and forgot. A purge that is still owed would put them back.
func (r *restorer) clearPlaces(ctx context.Context, memories []*memory.Record) error {
	receipts, err := r.Receipts(ctx, 0, 1)
	if err != nil || len(receipts) == 0 || len(memories) == 0 {
		return err
	}
	return r.syncer.ClearTombstones(ctx, r.Namespace, lists.Map(memories, func(m *memory.Record) int64 { return m.Serial }))
}

func (r *restorer) restoreLinks(ctx context.Context, lines []*archive.Supersedes) error {
	var serials []int64
	for _, line := range lines {
		serials = append(append(serials, r.locate(line.Memory)), lists.Map(line.Older, r.locate)...)
	}
	records, err := record.RecordsBySerial(ctx, r, serials)
	for _, line := range lines {
		rec := records[r.locate(line.Memory)]
		if rec == nil || rec.Trail || rec.Statement(line.Statement) == nil {
			continue
		}
		s := rec.Statement(line.Statement)
		for _, older := range lists.Map(line.Older, r.locate) {
			if records[older] != nil && older != rec.Serial && !slices.Contains(s.Supersedes, older) {
				s.Supersedes = append(slices.Clip(s.Supersedes), older)
				r.batch.Put(rec)
			}
		}
	}
	return err
}

func (r *restorer) restoreAssertions(ctx context.Context, lines []*archive.Assertion, blocked map[string]bool) error {
	if len(lines) == 0 {
		return nil
	}
	records, err := record.RecordsBySerial(ctx, r, lists.Map(lines, func(a *archive.Assertion) int64 { return r.locate(a.Memory) }))
	if err != nil {
		return err
	}
	stored, err := r.Assertions(ctx, graphrepo.Selector{Seqs: lists.Distinct(lists.Map(lines, func(a *archive.Assertion) int64 { return a.Seq }))})
	if err != nil {
		return err
	}
	occupants := map[int64]string{}
	for _, a := range stored {
		occupants[a.Seq] = a.Key()
	}

	var added []knowledge.Assertion
	for _, line := range lines {
		a := line.Restore()
		welcome := !blocked[a.Source] && occupants[a.Seq] != a.Key()
		if a.Memory != 0 {
			rec := records[r.locate(a.Memory)]
			if welcome = welcome && rec != nil && !rec.Trail && rec.Statement(a.Statement) != nil; welcome {
				a.Memory, a.MemoryID, a.Source, a.Active = rec.Serial, rec.ID, rec.Statement(a.Statement).Source, rec.Counts(a.Statement)
			}
		}
		if r.count(welcome); !welcome {
			continue
		}
		if occupants[a.Seq] != "" {
			a.Seq = r.Next().Seq
		}
		added, occupants[a.Seq], r.latest = append(added, a), a.Key(), max(r.latest, a.Seq)
	}
	return r.ReplaceAssertions(ctx, nil, added)
}
