package api

import (
	"bytes"
	"encoding/json"
)

// Raw is any JSON value, kept as it was sent.
type Raw []byte

// MarshalJSON writes an absent value as null.
func (r Raw) MarshalJSON() ([]byte, error) {
	if len(r) == 0 {
		return []byte("null"), nil
	}
	return r, nil
}

// UnmarshalJSON reads null as absent.
func (r *Raw) UnmarshalJSON(data []byte) error {
	*r = nil
	if string(data) != "null" {
		*r = bytes.Clone(data)
	}
	return nil
}

// Text returns a string as a message's content.
func Text(s string) Raw {
	encoded, _ := json.Marshal(s) // A string always encodes.
	return encoded
}

// Message is one of a conversation, as OpenAI's and Anthropic's APIs write it. Other fields are ignored.
type Message struct {
	_ struct{} `additionalProperties:"true"`

	ID      *string `json:"id,omitempty" doc:"A message whose id the conversation has seen is skipped."`
	Role    string  `json:"role,omitempty" doc:"user, assistant or tool (also function). system and developer take a position, and are not stored."`
	Name    *string `json:"name,omitempty" doc:"Who speaks. For the role user, it overrides the request's user."`
	Content Raw     `json:"content,omitzero" doc:"A string, or a list of parts. Text, tool calls and tool results are stored; images and thinking are not."`
	At      *string `json:"at,omitempty" doc:"When it was said, as RFC 3339 or a date; now by default."`

	ToolCalls    Raw     `json:"tool_calls,omitzero"`
	FunctionCall Raw     `json:"function_call,omitzero"`
	Refusal      *string `json:"refusal,omitempty"`
	Type         string  `json:"type,omitempty" doc:"Of an item of OpenAI's Responses API. function_call, function_call_output and reasoning need no role."`
	Arguments    Raw     `json:"arguments,omitzero"`
	Output       Raw     `json:"output,omitzero"`
}

// Transcript is messages to append to a conversation, all or none.
type Transcript struct {
	Messages []Message `json:"messages" doc:"At most 1000."`
	User     *string   `json:"user,omitempty" doc:"Who \"I\" is; user by default. At most 200 bytes."`
	Offset   *int      `json:"offset,omitempty" doc:"The position of the first message, counted from 0. A message whose position is taken is skipped."`
	Extract  *string   `json:"extract,omitempty" enum:"auto,rules,llm,none" doc:"How facts are found. auto, the default, is llm if the service has a language model, and else rules."`
	Wait     bool      `json:"wait,omitempty" doc:"Wait for the language model, for up to 50 seconds."`
	TimeZone *string   `json:"time_zone,omitempty" doc:"An IANA name, for dates in the messages. The service's by default."`
	Metadata Object    `json:"metadata,omitzero" doc:"For the turns and the facts. Its user_id keeps people's facts apart."`
}

// Appended says what came of a transcript.
type Appended struct {
	Turns     []string `json:"turns" doc:"The ids of the new turns."`
	Facts     []Memory `json:"facts" doc:"The new and the corroborated. At most 1000."`
	Skipped   int      `json:"skipped" doc:"Messages that the conversation had seen."`
	Pending   int      `json:"pending" doc:"Turns of the conversation that the language model has yet to read."`
	Truncated bool     `json:"truncated,omitempty" doc:"There are more facts; the conversation lists them all."`
}

// Quote is the words of a turn that a fact rests on.
type Quote struct {
	MemoryID string `json:"memory_id"`
	Text     string `json:"text"`
}

// Conversation is a source that messages have been appended to.
type Conversation struct {
	ID       string `json:"id"`
	Messages int    `json:"messages" doc:"The position that the next message gets."`
	Memories int    `json:"memories" doc:"Its turns and facts."`
	Pending  int    `json:"pending" doc:"Turns that the language model has yet to read."`
	Failed   int    `json:"failed" doc:"Turns on which it has given up. POST conversations/{id}/extract tries them again."`
}

// ConversationPage is a conversation with a page of its memories, oldest first.
type ConversationPage struct {
	Conversation
	Turns      []Memory  `json:"turns"`
	Facts      []Memory  `json:"facts"`
	Failures   []Failure `json:"failures" doc:"Up to 100 turns whose last extraction failed."`
	NextCursor string    `json:"next_cursor,omitempty" doc:"Absent on the last page."`
}

// Failure says why the language model has not read a turn.
type Failure struct {
	MemoryID string `json:"memory_id"`
	Attempts int    `json:"attempts"`
	Error    string `json:"error"`
	GivenUp  bool   `json:"given_up"`
}

// ProfileQuery selects a profile.
type ProfileQuery struct {
	Subject string `query:"subject" default:"user" doc:"An entity's id, name#type or name."`
	Filter  string `query:"filter" doc:"As in a search, written as JSON."`
	Viewpoint
}

// ContextQuery asks for a block of text for a prompt.
type ContextQuery struct {
	Search
	Query     string  `json:"query,omitempty" doc:"Without one, the block has only the profile."`
	Subject   *string `json:"subject,omitempty" doc:"Whose profile it has: an entity's id, name#type or name. By default, the one user who speaks in the hits."`
	MaxTokens *int    `json:"max_tokens,omitempty" doc:"From 1 to 100000; 1000 by default."`
}

// Context is a block of text for a prompt.
type Context struct {
	Text     string   `json:"text" doc:"Empty if nothing is known or fits."`
	Memories []string `json:"memories" doc:"The ids of its lines, in order."`
	Tokens   int      `json:"tokens" doc:"As OpenAI's cl100k_base counts them."`
	Degraded []string `json:"degraded" enum:"embedder,reranker" doc:"What the search had to do without, wholly or in part."`
	RecallID string   `json:"recall_id,omitempty" doc:"With record."`
}
