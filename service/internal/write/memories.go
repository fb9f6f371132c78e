// Package write stores what callers say: memories, and entities and relations.
// It checks a request, applies it in one transaction of the record, and then
// has the index catch up. It forgets nothing.
package write

import (
	"cmp"
	"context"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/fields"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/knowledge/rules"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/index"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// Memories writes memories.
type Memories struct {
	store       *record.Store
	syncer      *index.Syncer
	policy      memory.Policy
	defaultType memory.SourceType
	rules       *rules.Rules
}

// NewMemories returns a writer. A first statement without a source type gets defaultType.
func NewMemories(store *record.Store, syncer *index.Syncer, policy memory.Policy, extractor *rules.Rules, defaultType memory.SourceType) *Memories {
	return &Memories{store: store, syncer: syncer, policy: policy, rules: extractor, defaultType: defaultType}
}

// State makes one statement, and reports whether it created its memory.
func (m *Memories) State(ctx context.Context, namespace string, s api.Statement) (_ api.Memory, created bool, err error) {
	d, err := NewDraft(s, m.store.Now())
	if err != nil {
		return api.Memory{}, false, err
	}
	views, err := m.Commit(ctx, namespace, func(b *MemoryBatch) ([]*memory.Record, error) {
		records, err := b.State(ctx, []Draft{d})
		created = err == nil && b.created[records[0].Serial]
		return records, err
	})
	if err != nil {
		return api.Memory{}, false, err
	}
	return views[0], created, nil
}

// Batch makes all the statements or none.
func (m *Memories) Batch(ctx context.Context, namespace string, batch api.Batch) (result api.BatchResult, err error) {
	drafts, err := m.parse(batch.Memories)
	if err != nil {
		return result, err
	}
	result.Items, err = m.Commit(ctx, namespace, func(b *MemoryBatch) ([]*memory.Record, error) { return b.State(ctx, drafts) })
	return result, err
}

func (m *Memories) parse(statements []api.Statement) ([]Draft, error) {
	now := m.store.Now()
	return fields.ParseEach("memories", statements, func(field string, s api.Statement) (Draft, error) {
		d, err := NewDraft(s, now)
		d.Field = field
		return d, problem.Within(field, err)
	})
}

// Rehearse makes statements in a transaction that will be rolled back.
func Rehearse(ctx context.Context, m *Memories, tx *record.Tx, statements []api.Statement) ([]*memory.Record, error) {
	drafts, err := m.parse(statements)
	if err != nil {
		return nil, err
	}
	return m.apply(ctx, tx, func(b *MemoryBatch) ([]*memory.Record, error) { return b.State(ctx, drafts) })
}

// apply runs do on a new batch, and stores what it has changed.
func (m *Memories) apply(ctx context.Context, tx *record.Tx, do func(*MemoryBatch) ([]*memory.Record, error)) ([]*memory.Record, error) {
	b := newMemoryBatch(tx, m.defaultType, m.rules)
	records, err := do(b)
	if err != nil {
		return nil, err
	}
	return records, b.finish(ctx)
}

// Corroborate states a memory's current text from a source.
func (m *Memories) Corroborate(ctx context.Context, namespace, id string, o api.Origin) (api.Memory, error) {
	if o.SourceID == nil {
		return api.Memory{}, problem.Invalidf("source_id", "is required; name the source that confirms the memory")
	}
	write, err := fields.ParseOrigin(o, m.store.Now())
	if err != nil {
		return api.Memory{}, err
	}
	return m.change(ctx, namespace, id, func(b *MemoryBatch, found *memory.Memory) ([]*memory.Record, error) {
		write.Text = found.Text
		return b.State(ctx, []Draft{{ID: id, Write: write}})
	})
}

// Patch replaces a memory's tags or metadata, or the lifetime of its statements.
func (m *Memories) Patch(ctx context.Context, namespace, id string, p api.Patch) (api.Memory, error) {
	tags, metadata, err := fields.ParsePatch(p)
	lifetime, lifetimeErr := fields.ParseLifetime(p.Lifetime)
	if err := cmp.Or(err, lifetimeErr); err != nil {
		return api.Memory{}, err
	}
	retimes := lifetime != memory.Lifetime{}
	if tags == nil && metadata == nil && !retimes {
		return api.Memory{}, problem.Invalidf("body", "changes nothing; send tags, metadata, durable or expires_at")
	}
	return m.change(ctx, namespace, id, func(b *MemoryBatch, found *memory.Memory) ([]*memory.Record, error) {
		open := b.open
		if retimes {
			open = b.openWhole
		}
		if err := open(ctx, []int64{found.Serial}); err != nil {
			return nil, err
		}
		rec := b.records[found.Serial]
		if err := rec.CheckVersion(p.ExpectedVersion); err != nil {
			return nil, err
		}
		if err := b.complete(ctx, rec, rec.NeedToAmend); err != nil {
			return nil, err
		}
		if retimes {
			b.change(rec, func() { rec.SetLifetime(lifetime) })
		}
		rec.Amend(tags, metadata, b.tx.Next())
		b.unsaved[rec.Serial] = rec
		return []*memory.Record{rec}, nil
	})
}

// change applies do to a memory that must exist.
func (m *Memories) change(ctx context.Context, namespace, id string, do func(*MemoryBatch, *memory.Memory) ([]*memory.Record, error)) (api.Memory, error) {
	views, err := m.Commit(ctx, namespace, func(b *MemoryBatch) ([]*memory.Record, error) {
		found, err := record.FindMemory(ctx, b.tx, id)
		if err != nil {
			return nil, err
		}
		return do(b, found)
	})
	if err != nil {
		return api.Memory{}, err
	}
	return views[0], nil
}

// Commit runs a transaction, indexes what it changed, and presents the records that do returns.
func (m *Memories) Commit(ctx context.Context, namespace string, do func(*MemoryBatch) ([]*memory.Record, error)) ([]api.Memory, error) {
	var now time.Time
	var memories []*memory.Memory
	var quotes view.Quotes
	work, err := m.store.Write(ctx, namespace, func(tx *record.Tx) error {
		now = tx.Now
		records, err := m.apply(ctx, tx, do)
		if err != nil {
			return err
		}
		memories = lists.Map(records, func(r *memory.Record) *memory.Memory { return &r.Memory })
		quotes, err = view.ReadQuotes(ctx, tx, memories)
		return err
	})
	if err != nil {
		return nil, err
	}
	m.syncer.Sync(ctx, namespace, work, memories)
	return quotes.Memories(m.policy, memories, memory.Viewpoint{Now: now}), nil
}
