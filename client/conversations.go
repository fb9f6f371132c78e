package client

import (
	"context"
	"iter"

	"github.com/stemma-memory/stemma/api"
)

// Append adds up to 1,000 messages to a conversation, all or none. With ids or an offset, it is safe to send again.
func (n *Namespace) Append(ctx context.Context, conversation string, t api.Transcript) (api.Appended, error) {
	t.Messages = append([]api.Message{}, t.Messages...)
	return post[api.Appended](ctx, n.client, n.item("conversations", conversation)+"/messages", t)
}

// Conversations yields them in the order of their ids.
func (n *Namespace) Conversations(ctx context.Context) iter.Seq2[api.Conversation, error] {
	return list[api.Conversation](ctx, n.client, n.root+"/conversations", nil)
}

// Conversation reads one with a page of its turns and facts.
func (n *Namespace) Conversation(ctx context.Context, id string, p api.Paging) (api.ConversationPage, error) {
	return get[api.ConversationPage](ctx, n.client, n.item("conversations", id), with(nil, "limit", unlessZero(p.Limit), "cursor", p.Cursor))
}

// RetryExtraction has the language model try again the turns on which it has failed.
func (n *Namespace) RetryExtraction(ctx context.Context, conversation string) (api.Conversation, error) {
	return post[api.Conversation](ctx, n.client, n.item("conversations", conversation)+"/extract", struct{}{})
}

// Profile yields the facts and notes about an entity, durable ones first.
func (n *Namespace) Profile(ctx context.Context, q api.ProfileQuery) iter.Seq2[api.Memory, error] {
	return list[api.Memory](ctx, n.client, n.root+"/profile", with(viewpointQuery(q.Viewpoint), "subject", q.Subject, "filter", q.Filter))
}

// Context returns a block of text for the next prompt.
func (n *Namespace) Context(ctx context.Context, q api.ContextQuery) (api.Context, error) {
	return post[api.Context](ctx, n.client, n.root+"/context", q)
}
