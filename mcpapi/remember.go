package mcpapi

import (
	"context"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
)

// rememberArgs leaves out bootstrapped and confidence: how far to trust a kind of source is not for a model to say.
type rememberArgs struct {
	Text        string     `json:"text" jsonschema:"One fact that makes sense without the conversation, with names in place of pronouns."`
	SourceID    *string    `json:"source_id,omitempty" jsonschema:"The conversation, document or URL that it came from, such as chat-456. Use one id for all that a source says, so that it can be forgotten together."`
	SourceType  *string    `json:"source_type,omitempty" enum:"user_input,agent,tool_output" jsonschema:"Always set this: user_input if the user said it, agent if you concluded it, tool_output if a tool, file or web page said it."`
	IsExplicit  *bool      `json:"is_explicit,omitempty" jsonschema:"The user asked you to remember it."`
	DerivedFrom []string   `json:"derived_from,omitempty" jsonschema:"The ids of the memories that you concluded or summarised it from."`
	Supersedes  []string   `json:"supersedes,omitempty" jsonschema:"The ids of the memories that it replaces."`
	Claim       *api.Claim `json:"claim,omitempty" jsonschema:"For a fact with one value at a time, such as key alice/seat and value window. Of memories that give a key different values, only the winner stays current."`
	ID          *string    `json:"id,omitempty" jsonschema:"An existing memory to edit or corroborate. Leave it out for a new one."`
	ObservedAt  *string    `json:"observed_at,omitempty" format:"date-time" jsonschema:"When it was said, as RFC 3339 or a date. Default: now."`
	Durable     *bool      `json:"durable,omitempty" jsonschema:"For what stays true, such as an allergy or a birthday: it then never fades."`
	ExpiresAt   *string    `json:"expires_at,omitempty" format:"date-time" jsonschema:"For what holds only until a time, as RFC 3339 or a date."`
	Tags        []string   `json:"tags,omitempty" jsonschema:"Labels that a search can filter by."`
	Metadata    api.Object `json:"metadata,omitempty" jsonschema:"Values that a search can filter by, such as user_id."`
	Extract     bool       `json:"extract,omitempty" jsonschema:"Also add the entities and relations that the text names to the graph."`
	zoned
}

type remembered struct {
	memory
	Version        int `json:"version"`
	Corroborations int `json:"corroborations,omitempty" jsonschema:"How many other sources state the same text."`
}

func rememberTool() tool {
	return newTool("remember", "Remember a fact", adds,
		"Store a fact for later conversations, with where it came from. Returns the memory's id and confidence. "+
			"Repeating a text makes no duplicate, and the same text from another source raises its confidence. "+
			"When a fact has changed, name the old memory in supersedes.", remember)
}

func remember(ctx context.Context, ns *client.Namespace, a rememberArgs) (remembered, error) {
	m, err := ns.Remember(ctx, api.Statement{
		ID: a.ID, Text: a.Text, Tags: a.Tags, Metadata: a.Metadata,
		Origin:      api.Origin{SourceID: a.SourceID, SourceType: a.SourceType, IsExplicit: a.IsExplicit, ObservedAt: a.ObservedAt},
		DerivedFrom: a.DerivedFrom, Supersedes: a.Supersedes, Claim: a.Claim, Extract: a.Extract,
		Lifetime: api.Lifetime{Durable: a.Durable, ExpiresAt: a.ExpiresAt},
	})
	return remembered{compactMemory(m, maxExcerpt), m.Provenance.Version, m.Provenance.CorroborationCount}, err
}
