package browse

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// Conflicts lists the claim keys that have an outranked memory, in order.
func (b *Memories) Conflicts(ctx context.Context, namespace string, paging api.Paging) (page api.Page[api.Conflict], err error) {
	p, err := view.NewPager("conflicts", paging)
	if err != nil {
		return page, err
	}
	r, err := b.store.Read(ctx, namespace)
	if err != nil {
		return page, err
	}
	topics, err := r.Disputed(ctx, p.After, p.Fetch())
	if err != nil {
		return page, err
	}
	rivals, err := r.Rivals(ctx, nil, topics)
	contests := memory.Contests(rivals)
	page = view.PageOf(p, topics, lists.Itself, func(topic string) (c api.Conflict) {
		if contest := contests[topic]; len(contest) > 1 {
			c = api.Conflict{Key: contest[0].Claim.Key, Winner: contest[0].ID, Memories: lists.Map(contest, func(r memory.Rival) string { return r.ID })}
		}
		return c
	})
	// A write between the two reads may have settled one.
	page.Items = slices.DeleteFunc(page.Items, func(c api.Conflict) bool { return c.Winner == "" })
	return page, err
}
