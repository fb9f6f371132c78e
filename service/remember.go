package service

import (
	"context"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge/rules"
	"github.com/stemma-memory/stemma/memory"
)

// Remember writes memories.
type Remember struct {
	ledger      *ledger
	indexer     *indexer
	view        presenter
	defaultType memory.SourceType
	rules       *rules.Rules
}

// State makes one statement, and reports whether it created its memory.
func (r *Remember) State(ctx context.Context, namespace string, s api.Statement) (m api.Memory, created bool, err error) {
	d, err := newDraft(s, r.view.now())
	if err != nil {
		return m, false, err
	}
	views, err := r.commit(ctx, namespace, func(w *worksheet) ([]*memory.Record, error) {
		records, err := w.state(ctx, []draft{d})
		created = err == nil && w.created[records[0].Serial]
		return records, err
	})
	if err != nil {
		return m, false, err
	}
	return views[0], created, nil
}

// Batch makes all the statements or none.
func (r *Remember) Batch(ctx context.Context, namespace string, b api.Batch) (result api.BatchResult, err error) {
	now := r.view.now()
	drafts, err := parseEach("memories", b.Memories, func(field string, s api.Statement) (draft, error) {
		d, err := newDraft(s, now)
		d.field = field
		return d, problem.Within(field, err)
	})
	if err != nil {
		return result, err
	}
	result.Items, err = r.commit(ctx, namespace, func(w *worksheet) ([]*memory.Record, error) { return w.state(ctx, drafts) })
	return result, err
}

// Corroborate states a memory's current text from a source.
func (r *Remember) Corroborate(ctx context.Context, namespace, id string, o api.Origin) (api.Memory, error) {
	if o.SourceID == nil {
		return api.Memory{}, problem.Invalidf("source_id", "is required; name the source that confirms the memory")
	}
	write, err := parseOrigin(o, r.view.now())
	if err != nil {
		return api.Memory{}, err
	}
	return r.change(ctx, namespace, id, func(w *worksheet, record *memory.Record) error {
		write.Text = record.Text
		_, err := w.state(ctx, []draft{{id: id, write: write}})
		return err
	})
}

// Patch replaces a memory's tags or metadata.
func (r *Remember) Patch(ctx context.Context, namespace, id string, p api.Patch) (api.Memory, error) {
	tags, metadata, err := parseDetails(p)
	if err != nil {
		return api.Memory{}, err
	}
	if tags == nil && metadata == nil {
		return api.Memory{}, problem.Invalidf("body", "changes nothing; send tags, metadata or both")
	}
	return r.change(ctx, namespace, id, func(w *worksheet, record *memory.Record) error {
		if err := record.CheckVersion(p.ExpectedVersion); err != nil {
			return err
		}
		record.Amend(tags, metadata, w.tick())
		w.changed(record)
		return nil
	})
}

// change applies do to a memory that must exist.
func (r *Remember) change(ctx context.Context, namespace, id string, do func(*worksheet, *memory.Record) error) (api.Memory, error) {
	views, err := r.commit(ctx, namespace, func(w *worksheet) ([]*memory.Record, error) {
		record, err := findRecord(ctx, w, id)
		if err != nil {
			return nil, err
		}
		w.hold(record)
		return []*memory.Record{record}, do(w, record)
	})
	if err != nil {
		return api.Memory{}, err
	}
	return views[0], nil
}

// commit runs a transaction, indexes what it changed, and presents the records that do returns.
func (r *Remember) commit(ctx context.Context, namespace string, do func(*worksheet) ([]*memory.Record, error)) ([]api.Memory, error) {
	var w *worksheet
	var records []*memory.Record
	owed, err := r.ledger.write(ctx, namespace, func(c *change) (err error) {
		w = newWorksheet(c, r.defaultType, r.rules)
		if records, err = do(w); err != nil {
			return err
		}
		return w.finish(ctx)
	})
	if err != nil {
		return nil, err
	}
	r.indexer.settle(ctx, namespace, owed, mapped(records, func(r *memory.Record) *memory.Memory { return &r.Memory }))
	return mapped(records, func(record *memory.Record) api.Memory { return r.view.memory(&record.Memory, w.now) }), nil
}

func findMemory(ctx context.Context, r graphrepo.MemoryReader, id string) (*memory.Memory, error) {
	if err := text.CheckID("id", id); err != nil {
		return nil, err
	}
	found, err := r.Named(ctx, []string{id}, nil)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, errNoSuch("memory", id)
	}
	return &found[0], nil
}

func findRecord(ctx context.Context, r graphrepo.MemoryReader, id string) (*memory.Record, error) {
	m, err := findMemory(ctx, r, id)
	if err != nil {
		return nil, err
	}
	records, err := r.Records(ctx, []int64{m.Serial})
	if err != nil {
		return nil, err
	}
	if len(records) == 0 || records[0].Trail {
		return nil, errNoSuch("memory", id)
	}
	return records[0], nil
}
