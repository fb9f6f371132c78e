package transfer

import (
	"cmp"
	"context"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/archive"
	"github.com/stemma-memory/stemma/internal/lists"
)

// recalls writes them oldest first, so that an import keeps their order. It holds their ids meanwhile.
func (e *exporter) recalls(ctx context.Context) error {
	var ids []string
	by := graphrepo.RecallFilter{Limit: pageSize}
	list := func(r graphrepo.Reader) ([]graphrepo.Recall, error) { return r.Recalls(ctx, by) }
	err := writePages(ctx, e.stream, list, func(r graphrepo.Recall) error {
		ids, by.Before = append(ids, r.ID), r.Seq
		return nil
	})
	if err != nil {
		return err
	}
	slices.Reverse(ids)
	for chunk := range slices.Chunk(ids, pageSize) {
		page, err := e.store.Committed(e.namespace).Recalls(ctx, graphrepo.RecallFilter{IDs: chunk})
		slices.SortFunc(page, func(a, b graphrepo.Recall) int { return cmp.Compare(a.Seq, b.Seq) })
		for i := 0; i < len(page) && err == nil; i++ {
			r := page[i]
			hits := lists.Map(r.Hits, func(h graphrepo.RecallHit) archive.RecallHit { return archive.RecallHit(h) })
			err = e.write(ctx, archive.Recall{Type: archive.TypeRecall, ID: r.ID, At: r.At, Reference: r.Reference, Hits: hits})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *restorer) restoreRecalls(ctx context.Context, l *lot) error {
	return r.StoreRecalls(ctx, lists.Map(l.recalls, func(line archive.Line) graphrepo.Recall {
		hits := lists.Map(line.Recall.Hits, func(h archive.RecallHit) graphrepo.RecallHit {
			h.Serial = r.locate(h.Serial)
			return graphrepo.RecallHit(h)
		})
		return graphrepo.Recall{ID: line.Recall.ID, At: line.Recall.At.UTC(), Reference: line.Recall.Reference, Hits: hits}
	}))
}
