package transfer

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/archive"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/ptr"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/index"
	"github.com/stemma-memory/stemma/service/internal/jobs"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/write"
)

const (
	// maxLine leaves room for a memory with a long history.
	maxLine = 64 << 20
	// A lot is what one transaction imports.
	lotLines = text.MaxItems
	lotBytes = 4 << 20
)

type lot struct {
	lines, bytes int
	revoked      []string
	records      []*archive.Record
	links        []*archive.Supersedes
	assertions   []*archive.Assertion
	drafts       []write.Draft
}

// findings is what an import has learnt. It has an entry only for what did not come in as it was.
type findings struct {
	api.Imported
	// moved maps a serial of the file to another here, or to 0 if the record was left out.
	moved map[int64]int64
	// barred are the ids of plain lines that were left out for their source or their parents.
	barred map[string]bool
}

func newFindings() findings { return findings{moved: map[int64]int64{}, barred: map[string]bool{}} }

func (f *findings) count(imported bool) {
	if imported {
		f.Imported.Imported++
	} else {
		f.Skipped++
	}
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
	// trailed is true if a memory has come in as a trail, which nothing may derive from.
	trailed bool
	// inExport is true between a header and its end.
	inExport bool
}

// Import reads JSON Lines in lots, each of which is stored whole or not at all.
func (t *Transfer) Import(ctx context.Context, namespace string, body io.Reader) (api.Imported, error) {
	if err := t.store.Enter(ctx, namespace); err != nil {
		return api.Imported{}, err
	}
	run := &importer{Transfer: t, namespace: namespace, findings: newFindings()}
	err := run.read(ctx, body)
	if run.trailed {
		_, tidyErr := run.store.Write(ctx, namespace, func(tx *record.Tx) error { return tx.QueueTidy(ctx) })
		err = cmp.Or(err, tidyErr)
	}
	if refusal, ok := errors.AsType[*problem.Error](err); ok && run.stored > 0 {
		err = &problem.Error{Code: refusal.Code, Cause: refusal.Cause,
			Detail: fmt.Sprintf("%s. Lines up to %d have been imported, and are skipped when the import is run again", refusal.Detail, run.stored)}
	}
	return run.Imported, err
}

func (i *importer) read(ctx context.Context, body io.Reader) error {
	scanner := bufio.NewScanner(body)
	scanner.Buffer(nil, maxLine)
	number := 0
	for scanner.Scan() && scanner.Err() == nil {
		number++
		data := bytes.TrimSpace(bytes.TrimPrefix(scanner.Bytes(), []byte("\ufeff")))
		if len(data) == 0 {
			continue
		}
		field := fmt.Sprintf("line %d: ", number)
		if err := i.add(field, data); err != nil {
			return problem.Within(field, err)
		}
		if i.lot.lines, i.lot.bytes = i.lot.lines+1, i.lot.bytes+len(data); i.lot.lines == lotLines || i.lot.bytes >= lotBytes {
			if err := i.storeLot(ctx, number); err != nil {
				return err
			}
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return problem.New(problem.TooLarge, "line %d: is longer than %d MiB; put each memory on a line of its own", number+1, maxLine>>20)
	} else if scanner.Err() != nil {
		return problem.New(problem.Malformed, "body: broke off after line %d; send it again", number)
	}
	if err := i.storeLot(ctx, number); err != nil || !i.inExport {
		return err
	}
	return problem.Invalidf("body", "the export has no end line, so it was cut short; import a whole one")
}

func (i *importer) add(field string, data []byte) error {
	line, err := archive.Parse(data)
	switch {
	case err != nil:
		return err
	case line.Statement != nil:
		d, err := write.NewDraft(*line.Statement, i.store.Now())
		d.Field = field
		i.lot.drafts = append(i.lot.drafts, d)
		return err
	case line.Header != nil:
		i.inExport = true
	case !i.inExport:
		return problem.Invalidf("type", "this line belongs to an export, whose header is missing; import the whole file")
	case line.End != nil:
		i.inExport = false
	case line.Revoked != nil:
		i.lot.revoked = append(i.lot.revoked, line.Revoked.Source)
	case line.Record != nil:
		i.lot.records = append(i.lot.records, line.Record)
	case line.Supersedes != nil:
		i.lot.links = append(i.lot.links, line.Supersedes)
	default:
		i.lot.assertions = append(i.lot.assertions, line.Assertion)
	}
	return nil
}

func (i *importer) storeLot(ctx context.Context, lastLine int) error {
	if i.lot.lines == 0 {
		return nil
	}
	// A transaction may run twice, so it notes what it learns on the side.
	var r *restorer
	attempt := func(batch *write.MemoryBatch) ([]*memory.Record, error) {
		r = &restorer{Tx: batch.Tx(), batch: batch, syncer: i.syncer, earlier: &i.findings, findings: newFindings(), began: cmp.Or(i.began, batch.Tx().Stamp.Revision)}
		if err := r.restore(ctx, &i.lot); err != nil {
			return nil, err
		}
		return r.stateNew(ctx, i.lot.drafts)
	}
	_, err := i.memories.Commit(ctx, i.namespace, attempt)
	for deadline := time.Now().Add(record.LockWait); err == index.ErrPurging && time.Now().Before(deadline) && jobs.Sleep(ctx, jobs.PollInterval); {
		_, err = i.memories.Commit(ctx, i.namespace, attempt)
	}
	if err != nil {
		return err
	}
	i.Imported.Imported, i.Skipped = i.Imported.Imported+r.Imported.Imported, i.Skipped+r.Skipped
	maps.Copy(i.moved, r.moved)
	maps.Copy(i.barred, r.barred)
	i.lot, i.stored, i.began, i.trailed = lot{}, lastLine, r.began, i.trailed || r.trailed
	return nil
}

// stateNew applies the plain lines that say something new and may come in.
func (r *restorer) stateNew(ctx context.Context, drafts []write.Draft) (records []*memory.Record, err error) {
	if len(drafts) == 0 {
		return nil, nil
	}
	if err := r.batch.Load(ctx, drafts); err != nil {
		return nil, err
	}
	isBarred := func(id string) bool { return r.barred[id] || r.earlier.barred[id] }
	for _, d := range drafts {
		barred := r.batch.Blocked(d) || slices.ContainsFunc(d.Parents, isBarred)
		if barred && d.ID != "" {
			r.barred[d.ID] = true
		}
		known, statement := r.batch.Repeated(d)
		repeat := statement != nil && !ptr.Or(d.Write.ObservedAt, time.Time{}).After(statement.Trust.ObservedAt)
		// What this run has stored is not "already there": a later line may return to a text, or add to it.
		if barred || repeat && statement.Written < r.began {
			r.count(false)
			continue
		}
		var version int
		if repeat {
			version = known.Version
		}
		d.Supersedes = slices.DeleteFunc(slices.Clone(d.Supersedes), isBarred)
		rec, err := r.batch.Apply(ctx, d)
		if err != nil {
			return nil, problem.Within(d.Field, err)
		}
		r.count(!repeat || rec != known || rec.Version > version)
		records = append(records, rec)
	}
	return records, nil
}
