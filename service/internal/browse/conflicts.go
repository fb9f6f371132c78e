package browse

import (
	"context"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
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
	conflicts, err := conflictsOf(ctx, r, topics[:min(len(topics), paging.Limit)])
	page = view.PageOf(p, topics, lists.Itself, func(topic string) api.Conflict { return conflicts[topic] })
	// A write between the two reads may have settled one.
	page.Items = slices.DeleteFunc(page.Items, func(c api.Conflict) bool { return c.Winner == "" })
	return page, err
}

// topicsPerRead keeps one read of crowded topics near the size of a whole reply.
const topicsPerRead = 50

func conflictsOf(ctx context.Context, r graphrepo.ConflictReader, topics []string) (map[string]api.Conflict, error) {
	conflicts := map[string]api.Conflict{}
	var budget view.Budget
	for chunk := range slices.Chunk(topics, topicsPerRead) {
		rivals, err := r.Strongest(ctx, chunk, graphrepo.RivalPage{Limit: budget.Room() + 1})
		if err != nil {
			return nil, err
		}
		contests := memory.Contests(rivals)
		for _, topic := range chunk {
			if contest := contests[topic]; len(contest) > 1 {
				c := api.Conflict{Key: contest[0].Claim.Key, Winner: contest[0].ID}
				c.Memories, c.Truncated = view.Cap(&budget, lists.Map(contest, func(r memory.Rival) string { return r.ID }))
				conflicts[topic] = c
			}
		}
	}
	return conflicts, nil
}

// Rivals lists the memories that give a memory's claim key another value and are not superseded, strongest first.
func (b *Memories) Rivals(ctx context.Context, namespace, id string, paging api.Paging) (page api.Page[api.Memory], err error) {
	p, err := view.NewPager("rivals", paging)
	if err != nil {
		return page, err
	}
	r, err := b.store.Read(ctx, namespace)
	if err != nil {
		return page, err
	}
	m, err := record.FindMemory(ctx, r, id)
	if err != nil || m.Claim == nil {
		return api.Page[api.Memory]{Items: []api.Memory{}}, err
	}
	topic := m.Claim.Topic()
	rivals, err := r.Strongest(ctx, []string{topic}, graphrepo.RivalPage{Below: p.After, Except: m.Claim.ValueKey(), Limit: p.Fetch()})
	if err != nil {
		return page, err
	}
	serials := view.PageOf(p, memory.Contests(rivals)[topic],
		func(r memory.Rival) string { return r.Rank.SortKey() }, func(r memory.Rival) int64 { return r.Serial })
	memories, err := r.Memories(ctx, serials.Items)
	slices.SortFunc(memories, func(a, b memory.Memory) int { return strings.Compare(b.Standing(), a.Standing()) })
	now := b.store.Now()
	var budget view.Budget
	page.Items = lists.Map(memories, func(m memory.Memory) api.Memory { return view.Memory(&budget, b.policy, &m, now) })
	page.NextCursor = serials.NextCursor
	return page, err
}
