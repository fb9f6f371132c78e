package transfer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/archive"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/write"
)

const (
	lotLines = text.MaxItems
	lotBytes = 4 << 20
)

// lot is what one transaction imports.
type lot struct {
	lines, bytes int
	// last is the number of its last line.
	last int

	records, links, assertions, revoked []archive.Line
	places, jobs, bars, recalls         []archive.Line
	plain                               []plainLine
}

// importer is one run of Import.
type importer struct {
	*Transfer
	namespace string
	findings
	lot lot
	// stored is the number of the last line that is in the record.
	stored int
	// began is the revision of the first lot, or 0.
	began int64
	// inExport is true between a header and its end.
	inExport    bool
	withholding withholding
}

// Import is ImportWithReport without the reasons.
func (t *Transfer) Import(ctx context.Context, namespace string, body io.Reader) (api.Imported, error) {
	report, err := t.ImportWithReport(ctx, namespace, body)
	return report.Imported, err
}

// ImportWithReport reads JSON Lines in lots, each of which is stored whole or not at all.
func (t *Transfer) ImportWithReport(ctx context.Context, namespace string, body io.Reader) (api.ImportReport, error) {
	return t.importLines(ctx, namespace, body, false)
}

// Resurrect is ImportWithReport that also brings back what the journal says has been forgotten.
func (t *Transfer) Resurrect(ctx context.Context, namespace string, body io.Reader) (api.ImportReport, error) {
	report, err := t.importLines(ctx, namespace, body, true)
	return report, cmp.Or(err, t.journal.Flush(ctx))
}

func (t *Transfer) importLines(ctx context.Context, namespace string, body io.Reader, resurrect bool) (api.ImportReport, error) {
	if err := t.store.Enter(ctx, namespace); err != nil {
		return api.ImportReport{}, err
	}
	// That also fetches what other replicas have just forgotten.
	if err := t.journal.Check(ctx); err != nil {
		return api.ImportReport{}, err
	}
	run := &importer{Transfer: t, namespace: namespace, findings: newFindings(), withholding: withholding{t.journal.Index(), resurrect, map[int64]bool{}}}
	err := run.read(ctx, body)
	if run.trailed {
		_, tidyErr := run.store.Write(ctx, namespace, func(tx *record.Tx) error { return tx.QueueTidy(ctx) })
		err = cmp.Or(err, tidyErr)
	}
	if len(run.unstated) > 0 {
		// Lines that did come in may have borrowed those names. This goes on if the caller has hung up.
		ctx := context.WithoutCancel(ctx)
		_, renameErr := run.store.Write(ctx, namespace, func(tx *record.Tx) error { return tx.QueueRenamings(ctx, run.unstated) })
		err = cmp.Or(err, renameErr)
	}
	if refusal, ok := errors.AsType[*problem.Error](err); ok && run.stored > 0 {
		err = &problem.Error{Code: refusal.Code, Cause: refusal.Cause,
			Detail: fmt.Sprintf("%s. Lines up to %d have been imported, and are skipped when the import is run again", refusal.Detail, run.stored)}
	}
	return run.report, err
}

func (i *importer) read(ctx context.Context, body io.Reader) error {
	room := reservation{room: i.room}
	defer room.release()
	err := archive.Read(body, room.resize, func(line archive.Line) error {
		if err := i.add(line); err != nil {
			return problem.Within(fieldOf(line), err)
		}
		if i.lot.lines < lotLines && i.lot.bytes < lotBytes && line.End == nil {
			return nil
		}
		return i.storeLot(ctx)
	})
	if err != nil {
		return err
	}
	if err := i.storeLot(ctx); err != nil || !i.inExport {
		return err
	}
	return problem.Invalidf("body", "the export has no end line, so it was cut short; import a whole one")
}

func fieldOf(line archive.Line) string { return fmt.Sprintf("line %d: ", line.Number) }

func (i *importer) add(line archive.Line) error {
	i.lot.lines++
	i.lot.bytes += line.Size
	i.lot.last = line.Number
	switch {
	case line.Statement != nil:
		d, err := write.NewDraft(*line.Statement, i.store.Now())
		d.Field = fieldOf(line)
		i.lot.plain = append(i.lot.plain, plainLine{d, line.Number})
		return err
	case line.Header != nil:
		i.inExport = true
	case !i.inExport:
		return problem.Invalidf("type", "this line belongs to an export, whose header is missing; import the whole file")
	case line.End != nil:
		i.inExport = false
	case line.Revoked != nil:
		i.lot.revoked = append(i.lot.revoked, line)
	case line.Recall != nil:
		i.lot.recalls = append(i.lot.recalls, line)
	case line.Place != nil:
		i.lot.places = append(i.lot.places, line)
	case line.Job != nil:
		i.lot.jobs = append(i.lot.jobs, line)
	case line.Bar != nil:
		i.lot.bars = append(i.lot.bars, line)
	case line.Record != nil:
		i.lot.records = append(i.lot.records, line)
	case line.Supersedes != nil:
		i.lot.links = append(i.lot.links, line)
	default:
		i.lot.assertions = append(i.lot.assertions, line)
	}
	return nil
}

func (i *importer) storeLot(ctx context.Context) error {
	if i.lot.lines == 0 {
		return nil
	}
	// A transaction may run twice, so it notes what it learns on the side.
	var r *restorer
	tombstones := newTombstones(i.syncer, i.namespace)
	attempt := func(batch *write.MemoryBatch) ([]*memory.Record, error) {
		r = &restorer{
			Tx: batch.Tx(), batch: batch, tombstones: tombstones, withholding: i.withholding,
			earlier: &i.findings, findings: newFindings(), began: cmp.Or(i.began, batch.Tx().Stamp.Revision),
		}
		if err := r.restore(ctx, &i.lot); err != nil {
			return nil, err
		}
		if err := i.journal.NoteResurrection(ctx, r.Tx, r.resurrected); err != nil {
			return nil, err
		}
		return r.stateNew(ctx, i.lot.plain)
	}
	err := tombstones.clearFor(ctx, func() error {
		_, err := i.memories.Commit(ctx, i.namespace, attempt)
		return err
	})
	if err != nil {
		return err
	}
	i.findings.add(r.findings)
	i.stored = i.lot.last
	i.began = r.began
	i.lot = lot{}
	return nil
}
