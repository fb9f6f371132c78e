package view

import (
	"cmp"
	"context"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
)

// ReadConversations returns the replies for those of the sources that are conversations and have memories.
func ReadConversations(ctx context.Context, r graphrepo.ConversationReader, sources []graphrepo.Source) (replies []api.Conversation, err error) {
	counts, err := r.Conversations(ctx, lists.Map(sources, func(s graphrepo.Source) string { return memory.Digest(s.ID) }))
	for _, s := range sources {
		if c := counts[memory.Digest(s.ID)]; c.Next > 0 && s.Memories > 0 {
			replies = append(replies, api.Conversation{ID: s.ID, Messages: c.Next, Memories: s.Memories, Pending: c.Pending, Failed: c.Failed})
		}
	}
	return replies, err
}

// ReadConversation returns the reply for the one with an id, or a refusal.
func ReadConversation(ctx context.Context, r graphrepo.Reader, id string) (api.Conversation, error) {
	if err := text.CheckID("id", id); err != nil {
		return api.Conversation{}, err
	}
	var found []api.Conversation
	source, err := r.Source(ctx, id)
	if source != nil {
		found, err = ReadConversations(ctx, r, []graphrepo.Source{*source})
	}
	if len(found) == 0 {
		return api.Conversation{}, cmp.Or(err, problem.New(problem.NotFound, "id: this namespace has no conversation %q; check the id and the namespace", id))
	}
	return found[0], err
}
