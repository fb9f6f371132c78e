package chat

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/extractor"
	"github.com/stemma-memory/stemma/internal/dev/chatmock"
	"github.com/stemma-memory/stemma/knowledge/facts"
)

// saidAt is a Wednesday.
var saidAt = time.Date(2026, 7, 8, 9, 0, 0, 0, time.FixedZone("", 8*3600))

var (
	clocksTurn = facts.Turn{Text: "I restore old clocks.", At: saidAt}
	clocksFact = chatmock.Fact{Quote: "I restore old clocks", Sentence: "Emma restores old clocks"}
)

// received is a request as a server reads it.
type received struct {
	Model          string
	Messages       []struct{ Role, Content string }
	ResponseFormat struct {
		Type       string
		JSONSchema struct {
			Name   string
			Strict bool
			Schema json.RawMessage
		} `json:"json_schema"`
	} `json:"response_format"`
	MaxTokens           int `json:"max_tokens"`
	MaxCompletionTokens int `json:"max_completion_tokens"`

	fields              map[string]json.RawMessage
	path, authorization string
}

// server is an endpoint that keeps its requests.
type server struct {
	url      string
	mu       sync.Mutex
	requests []received
}

func serve(t *testing.T, answer func(received) (status int, body string)) *server {
	s := &server{}
	running := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		got := received{path: r.URL.Path, authorization: r.Header.Get("Authorization")}
		sent, err := io.ReadAll(r.Body)
		if err != nil || json.Unmarshal(sent, &got) != nil || json.Unmarshal(sent, &got.fields) != nil {
			t.Errorf("the request is not JSON: %s", sent)
		}
		s.mu.Lock()
		s.requests = append(s.requests, got)
		s.mu.Unlock()
		status, body := answer(got)
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(running.Close)
	s.url = running.URL + "/v1"
	return s
}

func always(status int, body string) func(received) (int, string) {
	return func(received) (int, string) { return status, body }
}

// take returns the requests since it was last called.
func (s *server) take() []received {
	s.mu.Lock()
	defer s.mu.Unlock()
	taken := slices.Clone(s.requests)
	s.requests = nil
	return taken
}

func saying(content string) string { return string(chatmock.Completion(content)) }

func open(t *testing.T, options Options) *Extractor {
	t.Helper()
	options.Model = "small"
	e, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// extractWith returns what is kept when the model proposes these facts for Emma's turn, and what it was shown.
func extractWith(t *testing.T, turn facts.Turn, proposed ...chatmock.Fact) (extractor.Result, []chatmock.Call) {
	t.Helper()
	mock := chatmock.Start(t, func(string) []chatmock.Fact { return proposed })
	turn.At = saidAt
	result, err := open(t, Options{URL: mock.URL}).Extract(t.Context(), "Emma", turn)
	if err != nil {
		t.Fatal(err)
	}
	return result, mock.Calls()
}

func cut(text string, span facts.Span) string { return text[span.From:span.To] }
