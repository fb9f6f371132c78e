// Package chatmock is a chat endpoint for tests, which proposes the facts that it is told to.
package chatmock

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
)

// Fact is what the model proposes. One with a Sentence needs no Predicate.
type Fact struct {
	Quote        string `json:"quote"`
	Predicate    string `json:"predicate"`
	Value        string `json:"value"`
	Denied       bool   `json:"denied"`
	Relative     string `json:"relative"`
	RelativeName string `json:"relative_name"`
	// FirstDay and LastDay are like 2026-07-08.
	FirstDay string `json:"first_day"`
	LastDay  string `json:"last_day"`
	Sentence string `json:"sentence"`
	Relation string `json:"relation"`
	Topic    string `json:"topic"`
}

// Call is what the model was shown.
type Call struct{ Speaker, Date, Question, Turn string }

// Mode is how the server answers.
type Mode int

// The modes. Only Working asks the callback.
const (
	Working Mode = iota
	// Down answers 503.
	Down
	// Nonsense answers 200, with prose in place of JSON.
	Nonsense
)

// Server is a running endpoint. It takes any model's name and any key.
type Server struct {
	// URL is the base, for STEMMA_LLM_URL.
	URL string

	propose func(turnText string) []Fact
	stopped chan struct{}

	mu    sync.Mutex
	mode  Mode
	calls []Call
}

// Start serves on loopback until the test ends. The callback is called
// concurrently, and may block, even beyond the end of the test.
func Start(t testing.TB, propose func(turnText string) []Fact) *Server {
	s := &Server{propose: propose, stopped: make(chan struct{})}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /v1/chat/completions", s.complete)
	server := httptest.NewServer(routes)
	t.Cleanup(func() {
		close(s.stopped)
		server.Close()
	})
	s.URL = server.URL + "/v1"
	return s
}

// SetMode changes how later calls are answered.
func (s *Server) SetMode(mode Mode) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mode = mode
}

// Calls returns the calls so far, in any mode, also those that are not answered yet.
func (s *Server) Calls() []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.calls)
}

func (s *Server) record(call Call) Mode {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls = append(s.calls, call)
	return s.mode
}

func (s *Server) complete(w http.ResponseWriter, r *http.Request) {
	var request struct{ Messages []struct{ Content string } }
	var call Call
	if json.NewDecoder(r.Body).Decode(&request) != nil || len(request.Messages) != 2 || json.Unmarshal([]byte(request.Messages[1].Content), &call) != nil {
		http.Error(w, "not a request for facts", http.StatusBadRequest)
		return
	}
	switch s.record(call) {
	case Down:
		http.Error(w, "down", http.StatusServiceUnavailable)
	case Nonsense:
		_, _ = w.Write(Completion("What a lovely day for a walk."))
	case Working:
		proposed := make(chan []Fact, 1)
		go func() { proposed <- s.propose(call.Turn) }()
		select {
		case facts := <-proposed:
			_, _ = w.Write(Completion(Answer(facts...)))
		case <-r.Context().Done():
		case <-s.stopped:
			http.Error(w, "stopped", http.StatusServiceUnavailable)
		}
	}
}

// Answer is what a model says to propose these facts.
func Answer(facts ...Fact) string {
	encoded, _ := json.Marshal(append([]Fact{}, facts...)) // Strings and booleans always encode.
	return `{"facts":` + string(encoded) + `}`
}

// Completion is the body of a reply in which the model says this.
func Completion(content string) []byte {
	encoded, _ := json.Marshal(content) // A string always encodes.
	return []byte(`{"choices":[{"index":0,"finish_reason":"stop","message":{"role":"assistant","content":` + string(encoded) + `}}]}`)
}
