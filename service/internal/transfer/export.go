package transfer

import (
	"context"
	"io"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/archive"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
)

// Export checks that a namespace can be read, and returns the function that
// writes it. That writes all that exists from its start to its end, each thing
// as it was at some moment between them. It holds no lock while it writes.
func (t *Transfer) Export(ctx context.Context, namespace string) (func(context.Context, io.Writer) error, error) {
	reader, err := t.recalls.Read(ctx, namespace)
	if err != nil {
		return nil, err
	}
	// From here on, a failure can only break the stream.
	if _, err := reader.LastReceipt(ctx); err != nil {
		return nil, err
	}
	return func(ctx context.Context, w io.Writer) error {
		e := &exporter{stream: newStream(t.store, namespace, w)}
		e.order.written = &e.written
		for _, part := range []func(context.Context) error{e.header, e.records, e.supersessions, e.assertions, e.merges, e.places, e.jobs, e.bars, e.recalls, e.revoked, e.end} {
			if err := part(ctx); err != nil {
				return err
			}
		}
		return e.flush()
	}, nil
}

// exporter is one run of Export. It holds no text beyond a page.
type exporter struct {
	*stream
	order   order
	written contents
	links   []archive.Supersedes
	// mergeSeqs are those of the merges that have yet to be written.
	mergeSeqs []int64
}

func (e *exporter) header(ctx context.Context) error { return e.write(ctx, archive.NewHeader()) }

func (e *exporter) end(ctx context.Context) error {
	return e.write(ctx, archive.End{Type: archive.TypeEnd})
}

// records writes memories and trails. After a forgetting, it reads the rest of the page again.
func (e *exporter) records(ctx context.Context) error {
	for !e.order.done() {
		var serials []int64
		var records map[int64]*memory.Record
		err := e.view(ctx, func(r graphrepo.Reader, clock int64) (err error) {
			if serials, err = e.order.nextPage(ctx, r, clock); err != nil {
				return err
			}
			records, err = record.RecordsBySerial(ctx, r, serials)
			return err
		})
		if err != nil {
			return err
		}
		readUnder := e.receipt
		for _, serial := range serials {
			if e.receipt != readUnder {
				break
			}
			if err := e.record(ctx, records[serial]); err != nil {
				return err
			}
		}
	}
	return nil
}

// record writes the lines of one, or cancels them if any of it is forgotten before the last.
func (e *exporter) record(ctx context.Context, r *memory.Record) error {
	for i := range r.Statements {
		// A statement may still name a parent to which the store has no link.
		s := &r.Statements[i]
		s.Parents = slices.DeleteFunc(s.Parents, e.order.unwritten)
	}
	checkedUnder := e.receipt
	for line := range archive.LinesOf(r, e.order.isLate(r.Serial)) {
		if e.receipt != checkedUnder && !r.Trail {
			intact, err := e.isIntact(ctx, r)
			if err != nil {
				return err
			}
			if !intact {
				return e.write(ctx, archive.Cancel{Type: archive.TypeCancel})
			}
			checkedUnder = e.receipt
		}
		if err := e.write(ctx, line); err != nil {
			return err
		}
	}
	e.written.add(r, e.order.after)
	e.links = append(e.links, archive.LinksOf(r)...)
	return nil
}

// isIntact reports whether a memory still has all these statements.
func (e *exporter) isIntact(ctx context.Context, r *memory.Record) (intact bool, err error) {
	seqs := lists.Map(r.Statements, func(s memory.Statement) int64 { return s.Seq })
	err = e.view(ctx, func(reader graphrepo.Reader, _ int64) error {
		voices, err := reader.Voices(ctx, map[int64][]int64{r.Serial: seqs})
		intact = len(voices) == len(seqs)
		return err
	})
	return intact, err
}

// supersessions leaves out the links to memories that the export lacks.
func (e *exporter) supersessions(ctx context.Context) error {
	for _, link := range e.links {
		link.Older = slices.DeleteFunc(link.Older, func(serial int64) bool { return !e.written.hasMemory(serial) })
		if len(link.Older) == 0 {
			continue
		}
		if err := e.write(ctx, link); err != nil {
			return err
		}
	}
	return nil
}

// assertions goes on to the very newest, since a repeat takes the place of what it repeats.
func (e *exporter) assertions(ctx context.Context) error {
	var after int64
	read := func(r graphrepo.Reader) ([]knowledge.Assertion, error) { return readAssertions(ctx, r, after) }
	return writePages(ctx, e.stream, read, func(a knowledge.Assertion) error {
		after = a.Seq
		if a.Merge {
			e.mergeSeqs = append(e.mergeSeqs, a.Seq)
			return nil
		}
		if a.Memory != 0 && !e.written.hasStatement(a.Memory, a.Statement) {
			return nil
		}
		return e.write(ctx, archive.LineOf(a))
	})
}

// merges follow the other assertions, since an import drops a merge of entities that nothing names.
func (e *exporter) merges(ctx context.Context) error {
	var after int64
	read := func(r graphrepo.Reader) (page []knowledge.Assertion, err error) {
		done, _ := slices.BinarySearch(e.mergeSeqs, after+1)
		for seqs := range slices.Chunk(e.mergeSeqs[done:], pageSize) {
			more, err := r.Assertions(ctx, graphrepo.Selector{Seqs: seqs})
			if page = append(page, more...); err != nil || len(page) >= pageSize {
				return lists.First(page, pageSize), err
			}
		}
		return page, nil
	}
	return writePages(ctx, e.stream, read, func(a knowledge.Assertion) error {
		after = a.Seq
		return e.write(ctx, archive.LineOf(a))
	})
}

// readAssertions spells each relation as it is stored, so that it keeps its id.
func readAssertions(ctx context.Context, r graphrepo.Reader, after int64) ([]knowledge.Assertion, error) {
	page, err := r.Assertions(ctx, graphrepo.Selector{All: true, After: after, Limit: pageSize})
	if err != nil {
		return nil, err
	}
	edges, err := record.EdgesOf(ctx, r, page)
	for i, a := range page {
		if edge, stored := edges[a.Key()]; stored {
			page[i].Subject.Rel = edge.Rel
		}
	}
	return page, err
}

// revoked comes last. Otherwise a source that is restored and speaks during the export would bar the memories that it spoke of.
func (e *exporter) revoked(ctx context.Context) error {
	var after string
	read := func(r graphrepo.Reader) ([]string, error) { return r.RevokedSources(ctx, after, pageSize) }
	return writePages(ctx, e.stream, read, func(source string) error {
		after = source
		return e.write(ctx, archive.Revoked{Type: archive.TypeRevoked, Source: source})
	})
}
