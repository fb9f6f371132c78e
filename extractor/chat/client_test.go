package chat

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/extractor"
	"github.com/stemma-memory/stemma/internal/dev/chatmock"
	"github.com/stemma-memory/stemma/internal/lists"
)

func TestBadOptionsNameTheirSetting(t *testing.T) {
	const url = "http://127.0.0.1/v1"
	for setting, options := range map[string]Options{
		"STEMMA_LLM_URL":        {URL: "secret/v1", Model: "m"},
		"STEMMA_LLM_MODEL":      {URL: url, Model: " "},
		"STEMMA_LLM_TIMEOUT":    {URL: url, Model: "m", Timeout: -1},
		"STEMMA_LLM_MAX_TOKENS": {URL: url, Model: "m", MaxTokens: -1},
	} {
		if _, err := New(options); err == nil || !strings.Contains(err.Error(), setting) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v", setting, err)
		}
	}
}

func TestARequestHoldsOnlyWhatWasSet(t *testing.T) {
	s := serve(t, always(200, saying(`{"facts":[]}`)))
	if _, err := open(t, Options{URL: s.url + "/chat/completions/", APIKey: "key"}).Extract(t.Context(), "Emma", clocksTurn); err != nil {
		t.Fatal(err)
	}
	r := s.take()[0]
	if fields := lists.SortedKeys(r.fields); !slices.Equal(fields, []string{"messages", "model", "response_format"}) {
		t.Errorf("sent the fields %v", fields)
	}
	if r.path != "/v1/chat/completions" || r.authorization != "Bearer key" || r.Model != "small" {
		t.Errorf("sent model %q to %s with %q", r.Model, r.path, r.authorization)
	}
	if schema := r.ResponseFormat.JSONSchema; !schema.Strict || !strings.Contains(r.Messages[0].Content, string(schema.Schema)) {
		t.Errorf("the schema is not strict, or not in the prompt too: %s", schema.Schema)
	}
	if want := `{"speaker":"Emma","date":"Wednesday 2026-07-08","turn":"I restore old clocks."}`; r.Messages[1].Content != want {
		t.Errorf("the model was shown %s", r.Messages[1].Content)
	}
}

type schemaNode struct {
	Type                 string
	Properties           map[string]schemaNode
	Required             []string
	AdditionalProperties *bool
	Items                *schemaNode
}

// strict applies OpenAI's conditions.
func (n schemaNode) strict() bool {
	if n.Type != "object" {
		return n.Type != "" && (n.Items == nil || n.Items.strict())
	}
	for _, p := range n.Properties {
		if !p.strict() {
			return false
		}
	}
	return n.AdditionalProperties != nil && !*n.AdditionalProperties && slices.Equal(lists.Distinct(n.Required), lists.SortedKeys(n.Properties))
}

func strictSchema(r received) bool {
	var root schemaNode
	format := r.ResponseFormat.JSONSchema
	return format.Name != "" && json.Unmarshal(format.Schema, &root) == nil && root.strict()
}

func TestEachServersDialectIsFoundAndRemembered(t *testing.T) {
	for _, c := range []struct {
		server  string
		accepts func(received) bool
		format  string
		capName string
	}{
		{"OpenAI", strictSchema, "json_schema", "max_tokens"},
		{"OpenAI's reasoning models", func(r received) bool { return strictSchema(r) && r.MaxTokens == 0 }, "json_schema", "max_completion_tokens"},
		{"Ollama, which ignores the other cap", func(received) bool { return true }, "json_schema", "max_tokens"},
		{"Ollama's cloud", func(r received) bool { return r.fields["response_format"] == nil }, "", "max_tokens"},
		{"DeepSeek", func(r received) bool { return r.ResponseFormat.Type != "json_schema" }, "json_object", "max_tokens"},
		{"DashScope", func(r received) bool {
			return string(r.fields["response_format"]) == `{"type":"json_object"}` && strings.Contains(r.Messages[0].Content, "JSON")
		}, "json_object", "max_tokens"},
	} {
		t.Run(c.server, func(t *testing.T) {
			s := serve(t, func(r received) (int, string) {
				if !c.accepts(r) {
					return 400, `{"error":{"message":"unsupported"}}`
				}
				return 200, saying(chatmock.Answer(clocksFact))
			})
			e := open(t, Options{URL: s.url, MaxTokens: 900})
			var requests []received
			for range 2 {
				if result, err := e.Extract(t.Context(), "Emma", clocksTurn); err != nil || len(result.Facts) != 1 {
					t.Fatalf("got %+v, %v", result, err)
				}
				requests = s.take()
			}
			r := requests[0]
			if len(requests) != 1 || r.ResponseFormat.Type != c.format || string(r.fields[c.capName]) != "900" || r.MaxTokens+r.MaxCompletionTokens != 900 {
				t.Errorf("the second turn took %d requests, the first with format %q and caps %d and %d",
					len(requests), r.ResponseFormat.Type, r.MaxTokens, r.MaxCompletionTokens)
			}
		})
	}
}

func TestARefusedTurnDoesNotChangeTheDialect(t *testing.T) {
	var refusing atomic.Bool
	s := serve(t, func(received) (int, string) {
		if refusing.Load() {
			return 400, "inappropriate content"
		}
		return 200, saying(`{"facts":[]}`)
	})
	e := open(t, Options{URL: s.url})
	refusing.Store(true)
	if _, err := e.Extract(t.Context(), "Emma", clocksTurn); !errors.Is(err, extractor.ErrBadReply) || len(s.take()) != 3 {
		t.Fatalf("got %v", err)
	}
	refusing.Store(false)
	if _, err := e.Extract(t.Context(), "Emma", clocksTurn); err != nil || s.take()[0].ResponseFormat.Type != "json_schema" {
		t.Errorf("the next turn went without its schema, or failed: %v", err)
	}
}

func TestRefusalsAreSortedAndNotRepeated(t *testing.T) {
	const echo = "I restore old clocks, secret-key"
	for _, c := range []struct {
		status   int
		body     string
		badReply bool
		says     string
	}{
		{401, echo, false, "STEMMA_LLM_API_KEY"},
		{404, echo, false, "STEMMA_LLM_MODEL"},
		{429, echo, false, "429"},
		{429, `{"error":{"code":"insufficient_quota"}}`, false, "credit"},
		{400, `{"error":{"code":"Arrearage"}}`, false, "credit"},
		{503, echo, false, "503"},
		{200, `{"error":{"message":"` + echo + `"}}`, false, "STEMMA_LLM_URL"},
		{413, echo, true, "context length"},
		{500, "the request exceeds the available context size: " + echo, true, "context length"},
	} {
		s := serve(t, always(c.status, c.body))
		_, err := open(t, Options{URL: s.url, APIKey: "secret-key"}).Extract(t.Context(), "Emma", clocksTurn)
		if calls := len(s.take()); err == nil || errors.Is(err, extractor.ErrBadReply) != c.badReply || !strings.Contains(err.Error(), c.says) || calls != 1 {
			t.Fatalf("%d %s: got %v after %d calls", c.status, c.body, err, calls)
		}
		for _, private := range []string{"clocks", "secret", s.url} {
			if strings.Contains(err.Error(), private) {
				t.Errorf("%q quotes %q", err, private)
			}
		}
	}
}

func TestAHangIsAnOutage(t *testing.T) {
	mock := chatmock.Start(t, func(string) []chatmock.Fact {
		<-t.Context().Done()
		return nil
	})
	_, err := open(t, Options{URL: mock.URL, Timeout: 20 * time.Millisecond}).Extract(t.Context(), "Emma", clocksTurn)
	if !errors.Is(err, context.DeadlineExceeded) || errors.Is(err, extractor.ErrBadReply) || !strings.Contains(err.Error(), "STEMMA_LLM_TIMEOUT") {
		t.Errorf("got %v", err)
	}
}

func TestCancellingEndsACall(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	mock := chatmock.Start(t, func(string) []chatmock.Fact {
		cancel()
		<-t.Context().Done()
		return nil
	})
	_, err := open(t, Options{URL: mock.URL}).Extract(ctx, "Emma", clocksTurn)
	if !errors.Is(err, context.Canceled) || strings.Contains(err.Error(), "STEMMA_LLM") {
		t.Errorf("got %v", err)
	}
}

func TestABrokenConnectionIsAnOutage(t *testing.T) {
	s := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer s.Close()
	_, err := open(t, Options{URL: s.URL}).Extract(t.Context(), "Emma", clocksTurn)
	if err == nil || errors.Is(err, extractor.ErrBadReply) || !strings.Contains(err.Error(), "STEMMA_LLM_URL") {
		t.Errorf("got %v", err)
	}
}

func TestTheMocksModesFailAsTheyShould(t *testing.T) {
	mock := chatmock.Start(t, func(string) []chatmock.Fact { return nil })
	e := open(t, Options{URL: mock.URL})
	for _, mode := range []chatmock.Mode{chatmock.Down, chatmock.Nonsense, chatmock.Working} {
		mock.SetMode(mode)
		_, err := e.Extract(t.Context(), "Emma", clocksTurn)
		if (err == nil) != (mode == chatmock.Working) || errors.Is(err, extractor.ErrBadReply) != (mode == chatmock.Nonsense) {
			t.Errorf("mode %d: got %v", mode, err)
		}
	}
}
