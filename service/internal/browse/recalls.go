package browse

import (
	"cmp"
	"context"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// replyHits is about the most hits that a page of recalls holds. It then ends early.
const replyHits = 50_000

// Recalls reads the records of searches.
type Recalls struct{ recalls *record.Recalls }

// NewRecalls returns a reader of those that a collector has noted.
func NewRecalls(recalls *record.Recalls) *Recalls { return &Recalls{recalls} }

// Recall reads one.
func (b *Recalls) Recall(ctx context.Context, namespace, id string) (api.Recall, error) {
	r, err := b.recalls.Read(ctx, namespace)
	if err = cmp.Or(err, text.CheckID("id", id)); err != nil {
		return api.Recall{}, err
	}
	found, err := r.Recalls(ctx, graphrepo.RecallFilter{IDs: []string{id}})
	if err != nil {
		return api.Recall{}, err
	}
	replies, err := b.show(ctx, r, found)
	if len(replies) == 0 {
		return api.Recall{}, cmp.Or(err, problem.New(problem.NotFound, "id: this namespace has no recall %q; it may have expired", id))
	}
	return replies[0], err
}

// Recalls lists them, newest first. A memory that is unknown or forgotten has none.
func (b *Recalls) Recalls(ctx context.Context, namespace string, f api.RecallFilter, paging api.Paging) (api.Page[api.Recall], error) {
	page := api.Page[api.Recall]{Items: []api.Recall{}}
	p, before, err := view.NewNumberPager("recalls", paging)
	if err := cmp.Or(err, text.CheckUnlessEmpty("reference", f.Reference, text.CheckName), text.CheckUnlessEmpty("memory_id", f.MemoryID, text.CheckID)); err != nil {
		return page, err
	}
	r, err := b.recalls.Read(ctx, namespace)
	if err != nil {
		return page, err
	}
	filter := graphrepo.RecallFilter{Reference: f.Reference, Before: before, Limit: p.Fetch()}
	if f.MemoryID != "" {
		named, err := r.Refs(ctx, []string{f.MemoryID}, nil)
		if len(named) == 0 {
			return page, err
		}
		filter.Serial = named[0].Serial
	}
	found, err := r.Recalls(ctx, filter)
	if err != nil {
		return page, err
	}
	shown := 0
	for hits := 0; shown < min(len(found), paging.Limit) && hits < replyHits; shown++ {
		hits += len(found[shown].Hits)
	}
	if shown < len(found) {
		page.NextCursor = p.CursorAfter(view.NumberKey(found[shown-1].Seq))
	}
	page.Items, err = b.show(ctx, r, found[:shown])
	return page, err
}

// show leaves out the expired.
func (b *Recalls) show(ctx context.Context, r graphrepo.MemoryReader, recalls []graphrepo.Recall) ([]api.Recall, error) {
	recalls = slices.DeleteFunc(recalls, b.recalls.Expired)
	var serials []int64
	for _, recall := range recalls {
		serials = append(serials, lists.Map(recall.Hits, func(h graphrepo.RecallHit) int64 { return h.Serial })...)
	}
	living, err := r.Refs(ctx, nil, lists.Distinct(serials))
	if err != nil {
		return nil, err
	}
	ids := map[int64]string{}
	for _, o := range living {
		ids[o.Serial] = o.ID
	}
	return lists.Map(recalls, func(recall graphrepo.Recall) api.Recall {
		return api.Recall{ID: recall.ID, At: recall.At, Reference: recall.Reference, Hits: lists.Map(recall.Hits, func(h graphrepo.RecallHit) api.RecallHit {
			if ids[h.Serial] == "" {
				return api.RecallHit{Forgotten: true}
			}
			return api.RecallHit{MemoryID: ids[h.Serial], Version: h.Version, Score: &h.Score}
		})}
	}), nil
}
