package mcpapi

import (
	"context"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
	"github.com/stemma-memory/stemma/internal/lists"
)

type addMessagesArgs struct {
	ConversationID string     `json:"conversation_id" jsonschema:"One id for the whole conversation, such as chat-456. It is the source_id by which forget takes it back."`
	Messages       []message  `json:"messages" jsonschema:"In order, and word for word."`
	User           *string    `json:"user,omitempty" jsonschema:"The user's name, which facts about them will carry. Use the same each time. Default: user."`
	Offset         *int       `json:"offset,omitempty" jsonschema:"The position of the first message in the conversation, from 0. With it, or with ids, sending messages again doubles nothing."`
	TimeZone       *string    `json:"time_zone,omitempty" jsonschema:"The user's IANA time zone, such as Europe/Lisbon, for dates in the messages."`
	Metadata       api.Object `json:"metadata,omitempty" jsonschema:"Values that a search can filter by. Its user_id keeps people's facts apart."`
	Wait           bool       `json:"wait,omitempty" jsonschema:"If the service finds facts with a language model, wait for them."`
}

// message has only strings, since some model providers refuse a choice of types.
type message struct {
	Role    string `json:"role" jsonschema:"user, assistant, or tool for what a tool, file or web page said. Only the user's own words state facts about them."`
	Content string `json:"content"`
	Name    string `json:"name,omitempty" jsonschema:"Who speaks, if there are several."`
	ID      string `json:"id,omitempty" jsonschema:"A message whose id the conversation has seen is skipped."`
	At      string `json:"at,omitempty" format:"date-time" jsonschema:"When it was said, as RFC 3339 or a date. Default: now."`
}

type added struct {
	Turns     int      `json:"turns" jsonschema:"How many turns were stored."`
	Skipped   int      `json:"skipped,omitempty" jsonschema:"Messages that the conversation had seen."`
	Facts     []memory `json:"facts" jsonschema:"Up to 50 that are new or corroborated."`
	MoreFacts int      `json:"more_facts,omitempty"`
	Pending   int      `json:"pending,omitempty" jsonschema:"Turns whose facts are still to come."`
}

func addMessagesTool() tool {
	return newTool("add_messages", "Add messages of a conversation", appends,
		"Store the messages of a conversation as they were said. They become searchable, and the service learns facts from them, "+
			"each with the words that it rests on. Use it for what was said, and remember for a conclusion of your own.", addMessages)
}

func addMessages(ctx context.Context, ns *client.Namespace, a addMessagesArgs) (added, error) {
	messages := lists.Map(a.Messages, func(m message) api.Message {
		return api.Message{Role: m.Role, Content: api.Text(m.Content), Name: unlessEmpty(m.Name), ID: unlessEmpty(m.ID), At: unlessEmpty(m.At)}
	})
	r, err := ns.Append(ctx, a.ConversationID, api.Transcript{
		Messages: messages, User: a.User, Offset: a.Offset, TimeZone: a.TimeZone, Metadata: a.Metadata, Wait: a.Wait,
	})
	shown, more := first(r.Facts, maxIDs)
	facts := make([]memory, len(shown))
	for i, fact := range shown {
		facts[i] = compactMemory(fact, maxExcerpt)
	}
	return added{Turns: len(r.Turns), Skipped: r.Skipped, Facts: facts, MoreFacts: more, Pending: r.Pending}, err
}

func unlessEmpty(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}
