package mcpapi_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

func TestMain(m *testing.M) { apitest.Main(m) }

// agent is an MCP client that holds each result to its tool's output schema.
type agent struct {
	t       *testing.T
	session *mcp.ClientSession
	tools   map[string]*mcp.Tool
}

// dialer connects to the service, with the key and in the namespace of c.
type dialer func(t *testing.T, c apitest.Client) *agent

func onEachTransport(t *testing.T, test func(*testing.T, dialer)) {
	t.Run("http", func(t *testing.T) { test(t, overHTTP) })
	t.Run("stdio", func(t *testing.T) { test(t, overStdio) })
}

type bearer string

func (key bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	if key != "" {
		r.Header.Set("Authorization", "Bearer "+string(key))
	}
	return http.DefaultTransport.RoundTrip(r)
}

func streamable(c apitest.Client) mcp.Transport {
	endpoint := c.URL + "/mcp"
	if c.Namespace != "" {
		endpoint += "?namespace=" + url.QueryEscape(c.Namespace)
	}
	return &mcp.StreamableClientTransport{Endpoint: endpoint, HTTPClient: &http.Client{Transport: bearer(c.Key)}}
}

func overHTTP(t *testing.T, c apitest.Client) *agent { return connect(t, streamable(c)) }

func overStdio(t *testing.T, c apitest.Client) *agent {
	cmd := apitest.Command(t, "stemma", []string{"STEMMA_URL=" + c.URL, "STEMMA_API_KEY=" + c.Key, "STEMMA_NAMESPACE=" + c.Namespace}, "mcp")
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	t.Cleanup(func() {
		if stderr.Len() > 0 || !cmd.ProcessState.Success() {
			t.Errorf("stemma mcp ended with %v and wrote %q", cmd.ProcessState, &stderr)
		}
	})
	return connect(t, &mcp.CommandTransport{Command: cmd})
}

func connect(t *testing.T, transport mcp.Transport) *agent {
	t.Helper()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	check(t, err)
	t.Cleanup(func() { _ = session.Close() })
	a := &agent{t, session, map[string]*mcp.Tool{}}
	for tool, err := range session.Tools(t.Context(), nil) {
		check(t, err)
		a.tools[tool.Name] = tool
	}
	return a
}

func (a *agent) try(tool, arguments string) (*mcp.CallToolResult, string) {
	a.t.Helper()
	r, err := a.session.CallTool(a.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	check(a.t, err)
	return r, r.Content[0].(*mcp.TextContent).Text
}

func (a *agent) call(tool, arguments string) (out result) {
	a.t.Helper()
	r, text := a.try(tool, arguments)
	if r.IsError {
		a.t.Fatalf("%s %s: %s", tool, arguments, text)
	}
	var schema jsonschema.Schema
	encoded, err := json.Marshal(a.tools[tool].OutputSchema)
	check(a.t, err)
	check(a.t, json.Unmarshal(encoded, &schema))
	resolved, err := schema.Resolve(nil)
	check(a.t, err)
	check(a.t, resolved.Validate(r.StructuredContent))

	var asText any
	check(a.t, json.Unmarshal([]byte(text), &asText))
	same(a.t, "text and structured content", asText, r.StructuredContent)
	check(a.t, json.Unmarshal([]byte(text), &out))
	return out
}

func (a *agent) refused(tool, arguments, want string) {
	a.t.Helper()
	if r, text := a.try(tool, arguments); !r.IsError || !strings.Contains(text, want) {
		a.t.Errorf("%s %s = %s, want an error with %q", tool, arguments, text, want)
	}
}

// result has the fields of every tool's result.
type result struct {
	ID, Text, Arithmetic, Receipt string
	Truncated, Found              bool
	Confidence                    float64
	Sources, Deleted, Weakened    []string
	MoreSources                   int `json:"more_sources"`
	Version                       int
	Metadata                      json.RawMessage
	Counts                        api.Counts
	Kind, Speaker                 string
	Turns, Skipped                int
	Memories                      []string
	Quotes                        []api.Quote
	Facts, Hits, History, Rivals  []result
	Lineage                       struct {
		Parents, Children      []result
		Ancestors, Descendants int
	}
	Edges                     []edge
	Plan                      string
	Preview                   []result
	Rival                     *result
	Status, Entity, Reference string
	Similar, Merged           []string
	RecallID                  string `json:"recall_id"`
	MemoryID                  string `json:"memory_id"`
	Forgotten                 bool
	Recalls                   []result
}

type edge struct {
	From, Rel, To string
	Sources       []string
}

func ids(results []result) (list []string) {
	for _, r := range results {
		list = append(list, r.ID)
	}
	return list
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}
