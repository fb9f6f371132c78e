package browse

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/text"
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
			conflicts[topic] = conflictOf(&budget, contests[topic])
		}
	}
	return conflicts, nil
}

// shownValue is the most bytes of a value in a conflict.
const shownValue = 200

// conflictOf has no winner if nothing is current or nothing else is left.
func conflictOf(budget *view.Budget, contest []memory.Rival) (c api.Conflict) {
	// One that will expire does not outrank one that lasts, so that is the winner where there is both.
	winner := slices.IndexFunc(contest, func(r memory.Rival) bool { return r.Status == memory.Current && !r.Expires })
	if winner < 0 {
		winner = slices.IndexFunc(contest, func(r memory.Rival) bool { return r.Status == memory.Current })
	}
	if winner < 0 || len(contest) < 2 {
		return c
	}
	c.Key, c.Winner = contest[winner].Claim.Key, contest[winner].ID
	contest, c.Truncated = view.Cap(budget, slices.Concat(contest[winner:winner+1], contest[:winner], contest[winner+1:]))
	for _, r := range contest {
		value := r.Claim.Value
		if len(value) > shownValue {
			value = strings.ToValidUTF8(value[:shownValue], "") + "…"
		}
		c.Memories, c.Values = append(c.Memories, r.ID), append(c.Values, value)
	}
	return c
}

// topicsPerPage is how many claim keys one page of past conflicts looks through.
const topicsPerPage = 1000

// ConflictsAsOf is Conflicts at a time, or with "" now. A page may be short and still have a next one.
func (b *Memories) ConflictsAsOf(ctx context.Context, namespace, asOf string, paging api.Paging) (page api.Page[api.Conflict], err error) {
	if asOf == "" {
		return b.Conflicts(ctx, namespace, paging)
	}
	p, err := view.NewPager("conflicts", paging)
	at, timeErr := text.ParseTimeIn("as_of", asOf, b.zone)
	if err := cmp.Or(err, timeErr); err != nil {
		return page, err
	}
	r, err := b.store.Read(ctx, namespace)
	if err != nil {
		return page, err
	}
	topics, err := r.Topics(ctx, p.After, topicsPerPage+1)
	if err != nil {
		return page, err
	}
	page.Items = []api.Conflict{}
	var budget view.Budget
	done := 0
	for chunk := range slices.Chunk(lists.First(topics, topicsPerPage), topicsPerRead) {
		rivals, err := r.Rivals(ctx, nil, chunk)
		if err != nil {
			return page, err
		}
		contests := memory.Contests(memory.RivalsAsOf(rivals, at))
		for i := 0; i < len(chunk) && len(page.Items) < paging.Limit; i, done = i+1, done+1 {
			contest := contests[chunk[i]]
			if slices.ContainsFunc(contest, func(r memory.Rival) bool { return r.Status == memory.Outranked }) {
				if c := conflictOf(&budget, contest); c.Winner != "" {
					page.Items = append(page.Items, c)
				}
			}
		}
		if len(page.Items) == paging.Limit {
			break
		}
	}
	if done < len(topics) {
		page.NextCursor = p.CursorAfter(topics[done-1])
	}
	return page, nil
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
	if err != nil {
		return page, err
	}
	slices.SortFunc(memories, func(a, b memory.Memory) int { return strings.Compare(b.Standing(), a.Standing()) })
	page.Items, err = view.ReadMemories(ctx, r, b.policy, lists.Pointers(memories), memory.Viewpoint{Now: b.store.Now()})
	page.NextCursor = serials.NextCursor
	return page, err
}
