package browse

import (
	"context"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/view"
)

const (
	// sourcesPerPage is how many one page of conversations looks through.
	sourcesPerPage = 1000
	shownFailures  = 100
)

// Conversations lists those that have memories, in the order of their ids. A page may be short and still have a next one.
func (b *Memories) Conversations(ctx context.Context, namespace string, paging api.Paging) (page api.Page[api.Conversation], err error) {
	p, err := view.NewPager("conversations", paging)
	if err != nil {
		return page, err
	}
	r, err := b.store.Read(ctx, namespace)
	if err != nil {
		return page, err
	}
	var found []api.Conversation
	after, more := p.After, true
	for seen := 0; more && seen < sourcesPerPage && len(found) < p.Fetch(); {
		limit := max(p.Fetch(), seen)
		sources, err := r.Sources(ctx, after, limit)
		if err != nil {
			return page, err
		}
		more = len(sources) == limit
		if more {
			after, seen = sources[limit-1].ID, seen+limit
		}
		conversations, err := view.ReadConversations(ctx, r, sources)
		if err != nil {
			return page, err
		}
		found = append(found, conversations...)
	}
	page = view.PageOf(p, found, func(c api.Conversation) string { return c.ID }, lists.Itself)
	if page.NextCursor == "" && more {
		page.NextCursor = p.CursorAfter(after)
	}
	return page, nil
}

// Conversation reads one with a page of its turns and facts.
func (b *Memories) Conversation(ctx context.Context, namespace, id string, paging api.Paging) (page api.ConversationPage, err error) {
	r, err := b.store.Read(ctx, namespace)
	if err != nil {
		return page, err
	}
	page.Conversation, err = view.ReadConversation(ctx, r, id)
	if err != nil {
		return page, err
	}
	memories, err := b.Memories(ctx, namespace, api.MemoryFilter{SourceID: id, Kinds: "turn,fact"}, paging)
	if err != nil {
		return page, err
	}
	page.Turns, page.Facts, page.NextCursor = []api.Memory{}, []api.Memory{}, memories.NextCursor
	for _, m := range memories.Items {
		if m.Kind == string(memory.Turn) {
			page.Turns = append(page.Turns, m)
		} else {
			page.Facts = append(page.Facts, m)
		}
	}
	page.Failures, err = failuresOf(ctx, r, id)
	return page, err
}

func failuresOf(ctx context.Context, r graphrepo.Reader, conversation string) ([]api.Failure, error) {
	jobs, err := r.Jobs(ctx, graphrepo.JobSelector{Conversation: memory.Digest(conversation), Failing: true, Limit: shownFailures})
	if err != nil || len(jobs) == 0 {
		return []api.Failure{}, err
	}
	turns, err := r.Refs(ctx, nil, lists.Map(jobs, func(j graphrepo.Job) int64 { return j.Turn }))
	ids := map[int64]string{}
	for _, turn := range turns {
		ids[turn.Serial] = turn.ID
	}
	return lists.Map(jobs, func(j graphrepo.Job) api.Failure {
		return api.Failure{MemoryID: ids[j.Turn], Attempts: j.Attempts, Error: j.Failure, GivenUp: j.Due.IsZero()}
	}), err
}
