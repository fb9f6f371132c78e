package mcpapi

import (
	"context"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
)

type contextArgs struct {
	Query     string     `json:"query,omitempty" jsonschema:"The user's latest message, or a question. Leave it out to get only the profile."`
	Subject   *string    `json:"subject,omitempty" jsonschema:"Whose profile to include: the user's name as add_messages got it, or any entity. Default: the one user who speaks in the hits."`
	MaxTokens *int       `json:"max_tokens,omitempty" max:"10000" jsonschema:"The most tokens in the text. Default: 1000."`
	Filter    api.Object `json:"filter,omitempty" jsonschema:"Conditions on the metadata, as in search, such as a user_id."`
	AsOf      *string    `json:"as_of,omitempty" format:"date-time" jsonschema:"RFC 3339 or a date, to get what was true then."`
	TimeZone  *string    `json:"time_zone,omitempty" jsonschema:"The user's IANA time zone, such as Europe/Lisbon, for dates in the query and in as_of."`
	recording
}

type block struct {
	Text     string   `json:"text" jsonschema:"Empty if nothing is known or fits."`
	Memories []string `json:"memories" jsonschema:"The ids of its lines, in order, for explain, forget and derived_from."`
	Tokens   int      `json:"tokens"`
	Degraded []string `json:"degraded,omitempty" jsonschema:"Holds embedder if it had keywords alone to go by."`
	RecallID string   `json:"recall_id,omitempty"`
}

func contextTool() tool {
	return newTool("get_context", "Get context for an answer", reads,
		"Get one block of text with a person's profile and the memories that bear on a query, each with its date, source and confidence. "+
			"Use it before you answer, and without a query when asked what you know about someone.", getContext)
}

func getContext(ctx context.Context, ns *client.Namespace, a contextArgs) (block, error) {
	c, err := ns.Context(ctx, api.ContextQuery{
		Query: a.Query, Subject: a.Subject, MaxTokens: a.MaxTokens,
		Search: api.Search{Filter: a.Filter, AsOf: a.AsOf, TimeZone: a.TimeZone, Record: a.wanted(), Reference: a.Reference},
	})
	return block{c.Text, c.Memories, c.Tokens, c.Degraded, c.RecallID}, err
}
