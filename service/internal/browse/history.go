package browse

import (
	"context"
	"math"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// History lists a memory's versions, oldest first.
func (b *Memories) History(ctx context.Context, namespace, id string, paging api.Paging) (api.Page[api.Event], error) {
	p, after, err := view.NewNumberPager("history", paging)
	if err != nil {
		return api.Page[api.Event]{}, err
	}
	return b.history(ctx, namespace, id, p, graphrepo.HistoryPage{After: after, Before: math.MaxInt64, Limit: p.Fetch()})
}

// HistoryNewestFirst is History in the other order.
func (b *Memories) HistoryNewestFirst(ctx context.Context, namespace, id string, paging api.Paging) (api.Page[api.Event], error) {
	p, before, err := view.NewNumberPager("history-newest-first", paging)
	if err != nil {
		return api.Page[api.Event]{}, err
	}
	if p.After == "" {
		before = math.MaxInt64
	}
	return b.history(ctx, namespace, id, p, graphrepo.HistoryPage{Before: before, Limit: p.Fetch(), NewestFirst: true})
}

func (b *Memories) history(ctx context.Context, namespace, id string, p view.Pager, wanted graphrepo.HistoryPage) (page api.Page[api.Event], err error) {
	r, err := b.store.Read(ctx, namespace)
	if err != nil {
		return page, err
	}
	serial, err := record.FindSerial(ctx, r, id)
	if err != nil {
		return page, err
	}
	entries, err := r.History(ctx, serial, wanted)
	return view.PageOf(p, entries, func(e memory.HistoryEntry) string { return view.NumberKey(int64(e.Version)) }, eventOf), err
}

func eventOf(e memory.HistoryEntry) api.Event {
	return api.Event{Version: e.Version, Event: string(e.Kind), At: e.At, SourceID: e.Source, Text: e.Text}
}
