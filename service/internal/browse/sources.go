package browse

import (
	"context"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// Sources lists sources in the order of their ids.
func (b *Memories) Sources(ctx context.Context, namespace string, paging api.Paging) (page api.Page[api.Source], err error) {
	p, err := view.NewPager("sources", paging)
	if err != nil {
		return page, err
	}
	r, err := b.store.Read(ctx, namespace)
	if err != nil {
		return page, err
	}
	sources, err := r.Sources(ctx, p.After, p.Fetch())
	return view.PageOf(p, sources, func(s graphrepo.Source) string { return s.ID }, func(s graphrepo.Source) api.Source { return api.Source(s) }), err
}

// SourcesOf lists a memory's sources in the order of their ids.
func (b *Memories) SourcesOf(ctx context.Context, namespace, id string, paging api.Paging) (page api.Page[api.MemorySource], err error) {
	p, err := view.NewPager("memory-sources", paging)
	if err != nil {
		return page, err
	}
	r, err := b.store.Read(ctx, namespace)
	if err != nil {
		return page, err
	}
	serial, err := record.FindSerial(ctx, r, id)
	if err != nil {
		return page, err
	}
	sources, err := r.SourcesOf(ctx, serial, p.After, p.Fetch())
	return view.PageOf(p, sources, lists.Itself, func(id string) api.MemorySource { return api.MemorySource{ID: id} }), err
}

// Source reads one source.
func (b *Memories) Source(ctx context.Context, namespace, id string) (api.Source, error) {
	r, err := b.store.Read(ctx, namespace)
	if err != nil {
		return api.Source{}, err
	}
	source, err := record.FindSource(ctx, r, id)
	return api.Source(source), err
}
