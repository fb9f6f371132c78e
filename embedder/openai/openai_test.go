package openai

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/internal/remote"
)

const secret = "hunter2"

type handler func(w http.ResponseWriter, r *http.Request, inputs []string)

// answer sends (length of the input, 1) for each input, last input first.
func answer(w http.ResponseWriter, _ *http.Request, inputs []string) {
	var items []string
	for i, input := range slices.Backward(inputs) {
		items = append(items, fmt.Sprintf(`{"index":%d,"embedding":[%d,1]}`, i, len(input)))
	}
	fmt.Fprintf(w, `{"data":[%s]}`, strings.Join(items, ","))
}

// loaded returns an Embedder whose endpoint behaves well until Load is done.
func loaded(t *testing.T, handle handler) *Embedder {
	var ready atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var req struct {
			Model string
			Input []string
		}
		body, _ := io.ReadAll(r.Body)
		if json.Unmarshal(body, &req) != nil || req.Model != "m" || r.URL.Path != "/v1/embeddings" ||
			r.Header.Get("Authorization") != "Bearer "+secret || len(req.Input) > batchSize {
			t.Errorf("bad request to %s", r.URL)
		}
		if ready.Load() {
			handle(w, r, req.Input)
		} else {
			answer(w, r, req.Input)
		}
	}))
	t.Cleanup(server.Close)
	e := New(Options{URL: server.URL + "/v1/", Model: "m", APIKey: secret})
	e.bulk.FirstPause, e.quick.FirstPause = time.Millisecond, time.Millisecond
	if _, err := e.Query(t.Context(), "early"); err == nil {
		t.Fatal("Query worked before Load")
	}
	if err := e.Load(t.Context()); err != nil {
		t.Fatal(err)
	}
	ready.Store(true)
	return e
}

func TestDocumentsKeepTheirOrder(t *testing.T) {
	small := func(w http.ResponseWriter, r *http.Request, inputs []string) {
		if len(inputs) > 10 {
			w.WriteHeader(http.StatusRequestEntityTooLarge)
			return
		}
		answer(w, r, inputs)
	}
	var texts []string
	for i := range 100 {
		texts = append(texts, strings.Repeat("x", 20*i))
	}
	for _, handle := range []handler{answer, small} {
		got, err := loaded(t, handle).Documents(t.Context(), texts)
		if err != nil {
			t.Fatal(err)
		}
		for i, text := range texts {
			for j, part := range split(text) {
				if want := 1 / math.Hypot(float64(len(part)), 1); math.Abs(float64(got[i][j][1])-want) > 1e-7 {
					t.Fatalf("text %d, part %d: got %v", i, j, got[i][j])
				}
			}
		}
	}
}

func TestStatuses(t *testing.T) {
	for _, c := range []struct {
		status, failures, wantCalls int32
		wantErr, wantRejected       bool
	}{
		{500, 2, 3, false, false},
		{500, 99, 10, true, false}, // each attempt is followed by a harmless text
		{429, 1, 2, false, false},
		{503, 99, 5, true, false},
		{401, 99, 1, true, false},
		{307, 99, 1, true, false},
		{400, 1, 2, true, true},
		{400, 99, 2, true, false}, // the harmless text is refused too
	} {
		var calls atomic.Int32
		_, err := loaded(t, func(w http.ResponseWriter, r *http.Request, inputs []string) {
			if calls.Add(1) > c.failures {
				answer(w, r, inputs)
				return
			}
			w.Header().Set("Location", "/elsewhere")
			http.Error(w, secret, int(c.status))
		}).Documents(t.Context(), []string{secret})
		if calls.Load() != c.wantCalls || (err != nil) != c.wantErr ||
			errors.Is(err, embedder.ErrRejected) != c.wantRejected || strings.Contains(fmt.Sprint(err), secret) {
			t.Errorf("%+v: %d calls, error %v", c, calls.Load(), err)
		}
	}
}

func TestBadReplies(t *testing.T) {
	for name, body := range map[string]string{
		"not JSON":    secret,
		"wrong type":  `{"data":[{"embedding":"` + secret + `"},{}]}`,
		"short":       `{"data":[{"embedding":[1,1]}]}`,
		"mixed sizes": `{"data":[{"embedding":[1,1]},{"embedding":[1]}]}`,
		"new size":    `{"data":[{"embedding":[1]},{"embedding":[1]}]}`,
		"zero":        `{"data":[{"embedding":[1,1]},{"embedding":[0,0]}]}`,
		"same index":  `{"data":[{"index":0,"embedding":[1,1]},{"index":0,"embedding":[1,1]}]}`,
		"far index":   `{"data":[{"index":0,"embedding":[1,1]},{"index":2,"embedding":[1,1]}]}`,
	} {
		e := loaded(t, func(w http.ResponseWriter, _ *http.Request, _ []string) { fmt.Fprint(w, body) })
		_, err := e.Documents(t.Context(), []string{"a", "b"})
		if err == nil || errors.Is(err, embedder.ErrRejected) || strings.Contains(err.Error(), secret) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestQueryGivesUp(t *testing.T) {
	var calls atomic.Int32
	e := loaded(t, func(w http.ResponseWriter, _ *http.Request, _ []string) {
		calls.Add(1)
		w.Header().Set("Retry-After", "60")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	if _, err := e.Query(t.Context(), "q"); !errors.Is(err, remote.Refusal{Role: role, Status: 429}) || calls.Load() != 1 {
		t.Errorf("told to wait a minute: %d calls, error %v", calls.Load(), err)
	}

	e = loaded(t, func(_ http.ResponseWriter, r *http.Request, _ []string) { <-r.Context().Done() })
	e.quick.Total, e.loadTime = 20*time.Millisecond, 100*time.Millisecond
	if _, err := e.Query(t.Context(), "q"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("no answer: got %v", err)
	}
}

func TestLoadErrorsHideTheURL(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer server.Close()
	for _, url := range []string{server.URL + "?key=" + secret, secret, "://" + secret} {
		e := New(Options{URL: url})
		e.bulk.Tries = 1
		if err := e.Load(t.Context()); err == nil || strings.Contains(err.Error(), secret) {
			t.Errorf("got %v", err)
		}
	}
}

func TestSplitKeepsEverySentenceWhole(t *testing.T) {
	for _, format := range []string{"This is sentence number %d. ", "这是第%d个句子。"} {
		var sentences []string
		for i := range 300 {
			sentences = append(sentences, fmt.Sprintf(format, i))
		}
		parts := split(strings.Join(sentences, ""))
		if slices.ContainsFunc(parts, func(p string) bool { return len(p) > partBytes || !utf8.ValidString(p) }) {
			t.Error("a part is too long or cuts a character")
		}
		for _, sentence := range sentences {
			if !slices.ContainsFunc(parts, func(p string) bool { return strings.Contains(p, sentence) }) {
				t.Errorf("no part holds %q", sentence)
			}
		}
	}
}
