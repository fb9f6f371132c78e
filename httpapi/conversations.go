package httpapi

import (
	"context"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/access"
)

type profileList struct {
	Scope
	api.Paging
	api.ProfileQuery
}

func (s *server) conversationRoutes() {
	serve(s, route{id: "append-messages", pattern: "POST conversations/{id}/messages", summary: "Store a conversation's new messages, and learn facts from them"},
		func(ctx context.Context, in *itemWithBody[api.Transcript]) (api.Appended, error) {
			return s.Converse.Append(ctx, in.Namespace, in.ID, in.Body)
		})
	serve(s, route{id: "list-conversations", pattern: "GET conversations", summary: "List conversations; a page may be short and have a next one"},
		func(ctx context.Context, in *paged) (api.Page[api.Conversation], error) {
			return s.Inspect.Conversations(ctx, in.Namespace, in.Paging)
		})
	serve(s, route{id: "get-conversation", pattern: "GET conversations/{id}", summary: "Read a conversation's turns and facts, and how its extraction stands"},
		func(ctx context.Context, in *itemPaged) (api.ConversationPage, error) {
			return s.Inspect.Conversation(ctx, in.Namespace, in.ID, in.Paging)
		})
	serve(s, route{id: "retry-extraction", pattern: "POST conversations/{id}/extract", summary: "Have the language model try again the turns on which it has failed"},
		func(ctx context.Context, in *itemWithBody[*noOptions]) (api.Conversation, error) {
			return s.Converse.Retry(ctx, in.Namespace, in.ID)
		})
	serve(s, route{id: "profile", pattern: "GET profile", summary: "List the facts and notes about an entity, durable ones first"},
		func(ctx context.Context, in *profileList) (api.Page[api.Memory], error) {
			return s.Inspect.Profile(ctx, in.Namespace, in.ProfileQuery, in.Paging)
		})
	serve(s, route{id: "context", pattern: "POST context", need: need{role: access.Read}, summary: "Make a block of text for a prompt"},
		func(ctx context.Context, in *withBody[api.ContextQuery]) (api.Context, error) {
			return s.Recall.Context(ctx, in.Namespace, in.Body)
		})
}
