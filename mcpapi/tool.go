package mcpapi

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/stemma-memory/stemma/client"
	"github.com/stemma-memory/stemma/internal/problem"
)

// callTimeout is longer than the service's own, so that its refusal arrives first.
const callTimeout = 90 * time.Second

// tool stands in for mcp.AddTool, which passes arguments and results through
// float64 and so would change long numbers in metadata.
type tool struct {
	mcp.Tool
	input *jsonschema.Schema
	call  func(context.Context, *client.Namespace, json.RawMessage) (json.RawMessage, error)
}

// effect is what a tool does to the namespace.
type effect int

const (
	reads effect = iota
	adds
	// appends is like adds, but a second call may add again.
	appends
	destroys
)

// newTool takes the schemas from In and Out. It panics if they have none.
func newTool[In, Out any](name, title string, e effect, description string, do func(context.Context, *client.Namespace, In) (Out, error)) tool {
	input := inputSchema[In]()
	resolved := must(input.Resolve(nil))
	return tool{
		input: input,
		Tool: mcp.Tool{
			Name: name, Title: title, Description: description, OutputSchema: schemaOf[Out](),
			Annotations: &mcp.ToolAnnotations{
				Title: title, ReadOnlyHint: e == reads, DestructiveHint: new(e == destroys), IdempotentHint: e != appends, OpenWorldHint: new(false),
			},
		},
		call: func(ctx context.Context, ns *client.Namespace, arguments json.RawMessage) (json.RawMessage, error) {
			in, err := decode[In](resolved, arguments)
			if problem.CodeOf(err) == problem.Invalid {
				return nil, fmt.Errorf("invalid: %w", err)
			} else if err != nil {
				return nil, fmt.Errorf("invalid: arguments: %w", err)
			}
			out, err := do(ctx, ns, in)
			if err != nil {
				return nil, err
			}
			return encode(out)
		},
	}
}

// describe returns the tool as a host is shown it.
func (t tool) describe(d dialect) *mcp.Tool {
	described := t.Tool
	described.InputSchema = d.render(t.input)
	return &described
}

// answer reports a failure in the result, where the model can read it and try again.
func (t tool) answer(ctx context.Context, ns *client.Namespace, arguments json.RawMessage) (result *mcp.CallToolResult) {
	// The SDK calls from a goroutine of its own, where a panic would end the process.
	defer func() {
		if cause := recover(); cause != nil {
			result = failure(fmt.Errorf("internal: %s panicked with a %T", t.Name, cause))
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	out, err := t.call(ctx, ns, arguments)
	if err != nil {
		return failure(err)
	}
	return &mcp.CallToolResult{StructuredContent: out, Content: []mcp.Content{&mcp.TextContent{Text: string(out)}}}
}

func failure(err error) *mcp.CallToolResult {
	message := err.Error()
	if code := client.Code(err); code == "source_revoked" {
		message = code + ": " + message + ". If the user wants a new version of it stored, call forget with that source_id and replace: true, and write again"
	} else if code != "" {
		message = code + ": " + message
	} else if failed, ok := errors.AsType[*url.Error](err); ok {
		message = "unavailable: the Stemma service did not answer: " + failed.Err.Error()
	}
	return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: clip(message, maxText)}}}
}

// encode leaves <, > and & as they are, since a model reads the JSON as text.
func encode[Out any](out Out) (json.RawMessage, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(out)
	return bytes.TrimSpace(buffer.Bytes()), err
}
