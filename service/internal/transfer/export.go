// Package transfer moves a namespace out and in, as JSON Lines. An export reads
// the record without a lock, and an import stores through package write.
package transfer

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/archive"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/index"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/view"
	"github.com/stemma-memory/stemma/service/internal/write"
)

const exportPage = 250

// Transfer moves a namespace out and in.
type Transfer struct {
	store    *record.Store
	syncer   *index.Syncer
	memories *write.Memories
}

// New returns a Transfer that imports through a writer of memories.
func New(store *record.Store, syncer *index.Syncer, memories *write.Memories) *Transfer {
	return &Transfer{store: store, syncer: syncer, memories: memories}
}

// Export checks that a namespace can be read, and returns the function that
// writes it. It takes no lock, so what is written meanwhile may be left out.
func (t *Transfer) Export(ctx context.Context, namespace string) (func(context.Context, io.Writer) error, error) {
	reader, err := t.store.Read(ctx, namespace)
	if err != nil {
		return nil, err
	}
	trails, err := reader.Trails(ctx)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, w io.Writer) error {
		buffer := bufio.NewWriterSize(w, 64<<10)
		e := &exporter{reader: reader, lines: json.NewEncoder(buffer), waiting: map[int64][]int64{}}
		e.trails = lists.Distinct(lists.Map(trails, func(t graphrepo.Trail) int64 { return t.Serial }))
		e.lines.SetEscapeHTML(false)
		if err := e.lines.Encode(archive.NewHeader()); err != nil {
			return err
		}
		for _, part := range []func(context.Context) error{e.revoked, e.records, e.latecomers, e.supersessions, e.assertions} {
			if err := part(ctx); err != nil {
				return err
			}
		}
		return cmp.Or(e.lines.Encode(archive.End{Type: archive.TypeEnd}), buffer.Flush())
	}, nil
}

// exporter holds no text beyond a page, and serials only of trails and of links that point forwards.
type exporter struct {
	reader graphrepo.Reader
	lines  *json.Encoder
	trails []int64
	// waiting holds the parents of the records that must wait for a later one.
	waiting map[int64][]int64
	links   []archive.Supersedes
}

func (e *exporter) revoked(ctx context.Context) error {
	for after := ""; ; {
		sources, err := e.reader.Sources(ctx, after, exportPage)
		if err != nil || len(sources) == 0 {
			return err
		}
		for _, s := range sources {
			if after = s.ID; s.Revoked {
				if err := e.lines.Encode(archive.Revoked{Type: archive.TypeRevoked, Source: s.ID}); err != nil {
					return err
				}
			}
		}
	}
}

// records writes memories and trails in the order of their serials, which puts
// parents first unless a memory gained a parent that is younger than itself.
func (e *exporter) records(ctx context.Context) error {
	for after := int64(0); ; {
		page, err := e.reader.List(ctx, graphrepo.ListFilter{After: after, Limit: exportPage})
		if err != nil {
			return err
		}
		serials, trails := lists.Map(page, func(m memory.Memory) int64 { return m.Serial }), len(e.trails)
		if len(page) > 0 {
			after = serials[len(serials)-1]
			trails, _ = slices.BinarySearch(e.trails, after)
		}
		serials, e.trails = lists.Distinct(append(serials, e.trails[:trails]...)), e.trails[trails:]
		err = e.write(ctx, serials, func(r *memory.Record) bool {
			parents := lists.Map(r.Links(), func(l memory.Link) int64 { return l.Parent })
			if slices.ContainsFunc(parents, func(p int64) bool { return p > r.Serial || e.waiting[p] != nil }) {
				e.waiting[r.Serial] = parents
			}
			return e.waiting[r.Serial] == nil
		})
		if err != nil || len(page) == 0 {
			return err
		}
	}
}

func (e *exporter) latecomers(ctx context.Context) error {
	var order []int64
	var place func(serial int64)
	place = func(serial int64) {
		if parents := e.waiting[serial]; parents != nil {
			delete(e.waiting, serial)
			for _, parent := range parents {
				place(parent)
			}
			order = append(order, serial)
		}
	}
	for _, serial := range lists.SortedKeys(e.waiting) {
		place(serial)
	}
	return e.write(ctx, order, func(*memory.Record) bool { return true })
}

// write writes, in the given order, the records that are ready.
func (e *exporter) write(ctx context.Context, serials []int64, ready func(*memory.Record) bool) error {
	for chunk := range slices.Chunk(serials, exportPage) {
		records, err := record.RecordsBySerial(ctx, e.reader, chunk)
		if err != nil {
			return err
		}
		for _, serial := range chunk {
			if r := records[serial]; r != nil && len(r.Statements) > 0 && ready(r) {
				line, links := archive.LinesOf(r)
				if e.links = append(e.links, links...); err == nil {
					err = e.lines.Encode(line)
				}
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// supersessions leaves out the links to memories that have gone.
func (e *exporter) supersessions(ctx context.Context) error {
	for chunk := range slices.Chunk(e.links, exportPage) {
		var older []int64
		for _, link := range chunk {
			older = append(older, link.Older...)
		}
		found, err := e.reader.Memories(ctx, lists.Distinct(older))
		exists := lists.Set(lists.Map(found, func(m memory.Memory) int64 { return m.Serial }))
		for _, link := range chunk {
			if link.Older = slices.DeleteFunc(link.Older, func(serial int64) bool { return !exists[serial] }); len(link.Older) > 0 && err == nil {
				err = e.lines.Encode(link)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// assertions spells each relation as it is stored, so that it keeps its id.
func (e *exporter) assertions(ctx context.Context) error {
	for after := int64(0); ; {
		page, err := e.reader.Assertions(ctx, graphrepo.Selector{All: true, After: after, Limit: exportPage})
		if err != nil || len(page) == 0 {
			return err
		}
		var keys []string
		for _, a := range page {
			if a.IsRelation() {
				keys = append(keys, a.Key())
			}
		}
		edges, err := view.ReadEdges(ctx, e.reader, keys)
		for _, a := range page {
			if after, a.Subject.Rel = a.Seq, cmp.Or(edges[a.Key()].Rel, a.Subject.Rel); err == nil {
				err = e.lines.Encode(archive.LineOf(a))
			}
		}
		if err != nil {
			return err
		}
	}
}
