package openai

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stemma-memory/stemma/embedder"
)

// The handlers here are mocks, with the statuses and messages of the servers that they are named after.

func refuse(w http.ResponseWriter, status int, code, message string) {
	w.WriteHeader(status)
	fmt.Fprintf(w, `{"error": {"code": %q, "message": %q}}`, code, message+" "+secret)
}

func TestATextThatIsTooLongIsCutSmaller(t *testing.T) {
	const window = 200
	var words []string
	for i := range 90 {
		words = append(words, fmt.Sprintf("第%d个", i))
	}
	texts := slices.Repeat([]string{"short"}, 20)
	texts[13] = strings.Join(words, "")

	for name, c := range map[string]struct {
		status  int
		message string
	}{
		"llama.cpp":  {500, "input (900 tokens) is too large to process. increase the physical batch size"},
		"a bare 500": {500, "oops"},
		"a 400":      {400, "no"},
		"a 413":      {413, "no"},
	} {
		t.Run(name, func(t *testing.T) {
			var mu sync.Mutex
			var taken []string
			e := loaded(t, func(w http.ResponseWriter, r *http.Request, inputs []string) {
				if slices.ContainsFunc(inputs, func(s string) bool { return len(s) > window }) {
					refuse(w, c.status, "", c.message)
					return
				}
				mu.Lock()
				defer mu.Unlock()
				taken = append(taken, inputs...)
				answer(w, r, inputs)
			})
			vectors, err := e.Documents(t.Context(), texts)
			if err != nil {
				t.Fatal(err)
			}
			for i, parts := range vectors {
				if len(parts) == 0 || (len(parts) > 1) != (i == 13) {
					t.Errorf("text %d has %d vectors", i, len(parts))
				}
			}
			if _, err := e.Query(t.Context(), texts[13]); err != nil {
				t.Errorf("as a query: %v", err)
			}
			mu.Lock()
			defer mu.Unlock()
			for _, word := range words {
				if !slices.ContainsFunc(taken, func(s string) bool { return strings.Contains(s, word) }) {
					t.Errorf("no part holds %q", word)
				}
			}
			if got := e.batch.get(); got != batchSize {
				t.Errorf("one long text brought batches down to %d", got)
			}
		})
	}
}

func TestATextThatIsRefusedAtAnyLengthIsRejectedInAFewRequests(t *testing.T) {
	for _, status := range []int{400, 500} {
		var calls atomic.Int32
		e := loaded(t, func(w http.ResponseWriter, r *http.Request, inputs []string) {
			if calls.Add(1); strings.Contains(strings.Join(inputs, " "), secret) {
				refuse(w, status, "", "no")
				return
			}
			answer(w, r, inputs)
		})
		text := strings.Repeat(secret+" ", 500)
		_, documentErr := e.Documents(t.Context(), []string{"fine", text})
		_, queryErr := e.Query(t.Context(), text)
		for _, err := range []error{documentErr, queryErr} {
			if !errors.Is(err, embedder.ErrRejected) || strings.Contains(err.Error(), secret) {
				t.Errorf("%d: got %v", status, err)
			}
		}
		if calls.Load() > 100 {
			t.Errorf("%d: %d requests", status, calls.Load())
		}
	}
}

func TestTheBatchLimitIsRemembered(t *testing.T) {
	for message, want := range map[string]int{
		"batch size is invalid, it should not be larger than 10.: input.contents": 10, // DashScope
		"too many": 8,
	} {
		var refusals atomic.Int32
		e := loaded(t, func(w http.ResponseWriter, r *http.Request, inputs []string) {
			if len(inputs) > 10 {
				refusals.Add(1)
				refuse(w, 400, "InvalidParameter", message)
				return
			}
			answer(w, r, inputs)
		})
		refusalsFor := func(n int) int32 {
			t.Helper()
			if vectors, err := e.Documents(t.Context(), slices.Repeat([]string{"x"}, n)); err != nil || len(vectors) != n {
				t.Fatalf("%d vectors, error %v", len(vectors), err)
			}
			return refusals.Swap(0)
		}
		if first, later := refusalsFor(32), refusalsFor(100); first == 0 || later != 0 || e.batch.get() != want {
			t.Errorf("%q: %d refusals and then %d, with batches of %d", message, first, later, e.batch.get())
		}
		e.batch.expires = time.Now().Add(-time.Second)
		if e.batch.get() != batchSize {
			t.Errorf("%q: the limit outlives its time", message)
		}
	}
}

func TestGivingUpDoesNotAbortOllamasLoad(t *testing.T) {
	const searches = 3 * maxLingering
	modelLoaded, hungUp := make(chan struct{}), make(chan string, searches)
	arrived := make(chan struct{}, searches+1)
	e := loaded(t, func(w http.ResponseWriter, r *http.Request, inputs []string) {
		arrived <- struct{}{}
		select {
		case <-modelLoaded:
			answer(w, r, inputs)
		case <-r.Context().Done():
			hungUp <- inputs[0]
		}
	})
	finishLoading := sync.OnceFunc(func() { close(modelLoaded) })
	defer finishLoading()

	for i := range searches {
		ctx, giveUp := context.WithCancel(t.Context())
		go func() { <-arrived; giveUp() }()
		if _, err := e.Query(ctx, fmt.Sprint(i)); err == nil {
			t.Fatal("a query was answered before the model had loaded")
		}
	}
	for range searches - maxLingering {
		if <-hungUp == "0" {
			t.Fatal("the request that started the load was closed")
		}
	}
	finishLoading()
	if _, err := e.Query(t.Context(), "later"); err != nil || len(hungUp) > 0 {
		t.Errorf("after the load: error %v, and %d more requests closed", err, len(hungUp))
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	for _, c := range []struct {
		status     int
		code, want string
		wantCalls  int32
	}{
		{429, "insufficient_quota", "out of credit", 1},
		{400, "Arrearage", "out of credit", 1},
		{402, "", "out of credit", 1},
		{429, "rate_limit_exceeded", "Too Many Requests", 5},
		{401, "invalid_api_key", "STEMMA_EMBEDDER_API_KEY", 1},
		{404, "model_not_found", "STEMMA_EMBEDDER_MODEL", 1},
	} {
		var calls atomic.Int32
		_, err := loaded(t, func(w http.ResponseWriter, _ *http.Request, _ []string) {
			calls.Add(1)
			refuse(w, c.status, c.code, "no")
		}).Documents(t.Context(), []string{"a", "b"})
		if got := fmt.Sprint(err); !strings.Contains(got, c.want) || strings.Contains(got, secret) || calls.Load() != c.wantCalls {
			t.Errorf("%+v: %d calls, error %v", c, calls.Load(), err)
		}
	}
}

func TestCutInTwoAlwaysShortens(t *testing.T) {
	for _, unit := range []string{"x", " ", "a ", "字", "😀"} {
		for text := strings.Repeat(unit, leastBytes/len(unit)+1); len(text) <= wholeBytes; text += unit {
			parts := cutInTwo(text)
			for _, part := range parts {
				if part == "" || len(part) >= len(text) || !utf8.ValidString(part) || len(parts[0]+parts[1]) < len(text) {
					t.Fatalf("%d bytes of %q: got %q", len(text), unit, parts)
				}
			}
		}
	}
}
