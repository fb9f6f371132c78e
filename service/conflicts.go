package service

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/memory"
)

// Conflicts lists the claim keys that have an outranked memory, in order.
func (i *Inspect) Conflicts(ctx context.Context, namespace string, paging api.Paging) (page api.Page[api.Conflict], err error) {
	p, err := newPager("conflicts", paging)
	if err != nil {
		return page, err
	}
	r, err := i.ledger.read(ctx, namespace)
	if err != nil {
		return page, err
	}
	topics, err := r.Disputed(ctx, p.after, p.fetch())
	if err != nil {
		return page, err
	}
	rivals, err := r.Rivals(ctx, nil, topics)
	contests := memory.Contests(rivals)
	page = pageOf(p, topics, itself, func(topic string) (c api.Conflict) {
		if contest := contests[topic]; len(contest) > 1 {
			c = api.Conflict{Key: contest[0].Claim.Key, Winner: contest[0].ID, Memories: mapped(contest, func(r memory.Rival) string { return r.ID })}
		}
		return c
	})
	// A write between the two reads may have settled one.
	page.Items = slices.DeleteFunc(page.Items, func(c api.Conflict) bool { return c.Winner == "" })
	return page, err
}
