package chat

import "encoding/json"

// format is how a request asks for JSON, besides in its prompt.
type format string

const (
	jsonSchema format = "json_schema"
	jsonObject format = "json_object"
	noFormat   format = ""
)

// dialect holds the choices on which servers differ.
type dialect struct {
	format format
	// completionCap sends max_completion_tokens in place of max_tokens.
	completionCap bool
}

// dialectsFrom lists the dialects to try: the accepted one if there is one, and then the best
// first. max_tokens leads because a server that lacks it says so, while Ollama ignores the other.
func dialectsFrom(accepted *dialect, capped bool) (dialects []dialect) {
	if accepted != nil {
		dialects = append(dialects, *accepted)
	}
	add := func(d dialect) {
		if accepted == nil || d != *accepted {
			dialects = append(dialects, d)
		}
	}
	for _, f := range []format{jsonSchema, jsonObject, noFormat} {
		add(dialect{format: f})
		if capped {
			add(dialect{format: f, completionCap: true})
		}
	}
	return dialects
}

// request has no temperature, which reasoning models refuse.
type request struct {
	Model               string         `json:"model"`
	Messages            []message      `json:"messages"`
	ResponseFormat      responseFormat `json:"response_format,omitzero"`
	MaxTokens           int            `json:"max_tokens,omitzero"`
	MaxCompletionTokens int            `json:"max_completion_tokens,omitzero"`
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

type responseFormat struct {
	Type       format       `json:"type"`
	JSONSchema *namedSchema `json:"json_schema,omitzero"`
}

type namedSchema struct {
	Name   string          `json:"name"`
	Strict bool            `json:"strict"`
	Schema json.RawMessage `json:"schema"`
}

func (c *client) request(d dialect, data string) request {
	r := request{
		Model:          c.model,
		Messages:       []message{{Role: "system", Content: c.instructions}, {Role: "user", Content: data}},
		ResponseFormat: responseFormat{Type: d.format},
	}
	if d.format == jsonSchema {
		r.ResponseFormat.JSONSchema = &namedSchema{Name: "facts", Strict: true, Schema: c.schema}
	}
	if d.completionCap {
		r.MaxCompletionTokens = c.maxTokens
	} else {
		r.MaxTokens = c.maxTokens
	}
	return r
}
