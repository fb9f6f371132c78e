package service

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
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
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
	drafts       []draft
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
	*Remember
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
	if err := t.remember.ledger.enter(ctx, namespace); err != nil {
		return api.Imported{}, err
	}
	run := &importer{Remember: t.remember, namespace: namespace, findings: newFindings()}
	err := run.read(ctx, body)
	if run.trailed {
		_, tidyErr := run.ledger.write(ctx, namespace, func(c *change) error { return c.oweLast(ctx, stepTidy, "") })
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
			if err := i.store(ctx, number); err != nil {
				return err
			}
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return problem.New(problem.TooLarge, "line %d: is longer than %d MiB; put each memory on a line of its own", number+1, maxLine>>20)
	} else if scanner.Err() != nil {
		return problem.New(problem.Malformed, "body: broke off after line %d; send it again", number)
	}
	if err := i.store(ctx, number); err != nil || !i.inExport {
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
		d, err := newDraft(*line.Statement, i.view.now())
		d.field = field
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

// errPurging ends a transaction that has to wait for the index.
var errPurging = problem.Down("the index is still purging what this namespace forgot; try again shortly", nil)

func (i *importer) store(ctx context.Context, lastLine int) error {
	if i.lot.lines == 0 {
		return nil
	}
	// A transaction may run twice, so it notes what it learns on the side.
	var r *restorer
	attempt := func(w *worksheet) ([]*memory.Record, error) {
		r = &restorer{worksheet: w, indexer: i.indexer, earlier: &i.findings, findings: newFindings(), began: cmp.Or(i.began, w.stamp.Revision)}
		if err := r.restore(ctx, &i.lot); err != nil {
			return nil, err
		}
		return r.stateNew(ctx, i.lot.drafts)
	}
	_, err := i.commit(ctx, i.namespace, attempt)
	for deadline := time.Now().Add(turnWait); err == errPurging && time.Now().Before(deadline) && pause(ctx, tick); {
		_, err = i.commit(ctx, i.namespace, attempt)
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
func (r *restorer) stateNew(ctx context.Context, drafts []draft) (records []*memory.Record, err error) {
	if len(drafts) == 0 {
		return nil, nil
	}
	if err := r.load(ctx, drafts); err != nil {
		return nil, err
	}
	isBarred := func(id string) bool { return r.barred[id] || r.earlier.barred[id] }
	for _, d := range drafts {
		barred := r.revoked[cmp.Or(d.write.Source, d.id)] || slices.ContainsFunc(d.parents, isBarred)
		if barred && d.id != "" {
			r.barred[d.id] = true
		}
		known, statement := r.statementOf(d)
		repeat := statement != nil && !or(d.write.ObservedAt, time.Time{}).After(statement.Trust.ObservedAt)
		// What this run has stored is not "already there": a later line may return to a text, or add to it.
		if barred || repeat && statement.Written < r.began {
			r.count(false)
			continue
		}
		var version int
		if repeat {
			version = known.Version
		}
		d.supersedes = slices.DeleteFunc(slices.Clone(d.supersedes), isBarred)
		record, err := r.apply(ctx, d)
		if err != nil {
			return nil, problem.Within(d.field, err)
		}
		r.count(!repeat || record != known || record.Version > version)
		records = append(records, record)
	}
	return records, nil
}

// statementOf finds the statement that a draft repeats. It also looks at
// superseded memories, which an ordinary write without an id passes over.
func (r *restorer) statementOf(d draft) (*memory.Record, *memory.Statement) {
	records := r.byFingerprint[d.fingerprint]
	if d.id != "" {
		records = []*memory.Record{r.records[r.refs[d.id].Serial]}
	}
	for _, record := range records {
		if record == nil || d.id == "" && !slices.Equal(distinct(mapped(record.Parents, refID)), distinct(d.parents)) {
			continue
		}
		if s := record.Statement(record.StatementOf(d.write.Source, d.write.Text)); s != nil {
			return record, s
		}
	}
	return nil, nil
}
