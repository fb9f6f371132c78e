package endpoint

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

const secret = "s3cret"

type request struct {
	Model, Query string
	Documents    []string
	TopN         int `json:"top_n"`
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
func itself(x float64) float64  { return x }

// answer takes each text for its logit, and -9 for one that is no number. It lists the last text first.
func answer(w http.ResponseWriter, r request, activate func(float64) float64) {
	var results []string
	for i, text := range slices.Backward(r.Documents[:r.TopN]) {
		logit, err := strconv.ParseFloat(text, 64)
		if err != nil {
			logit = -9
		}
		results = append(results, fmt.Sprintf(`{"index": %d, "relevance_score": %v, "document": {"text": "x"}}`, i, activate(logit)))
	}
	fmt.Fprintf(w, `{"results": [%s]}`, strings.Join(results, ","))
}

// loaded returns a Reranker whose server has answered the probe, and leaves the rest to handle.
func loaded(t *testing.T, path string, activate func(float64) float64, handle func(http.ResponseWriter, request)) *Reranker {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var got request
		err := json.NewDecoder(r.Body).Decode(&got)
		if err != nil || r.URL.Path != "/v1/rerank" || got.Model != "m" || r.Header.Get("Authorization") != "Bearer "+secret {
			t.Errorf("got %s %v %+v (%v)", r.URL, r.Header, got, err)
		}
		if got.Query == probeQuery || handle == nil {
			answer(w, got, activate)
		} else {
			handle(w, got)
		}
	}))
	t.Cleanup(server.Close)
	r := New(Options{URL: server.URL + path, Model: "m", APIKey: secret})
	r.patience.FirstPause = time.Millisecond
	if err := r.Load(t.Context()); err != nil {
		t.Fatal(err)
	}
	return r
}

func TestScoresAreLogOddsOnEitherScale(t *testing.T) {
	for path, activate := range map[string]func(float64) float64{"/v1": itself, "/v1/": sigmoid, "/v1/rerank": sigmoid} {
		r := loaded(t, path, activate, nil)
		// As logits, the first list could pass for probabilities.
		for _, want := range [][]float64{{0.25, 0.75}, {-4, 7.5, 0}, nil} {
			var texts []string
			for _, logit := range want {
				texts = append(texts, fmt.Sprint(logit))
			}
			if got, err := r.Score(t.Context(), "q", texts); err != nil || !cmp.Equal(got, want, cmpopts.EquateApprox(0, 1e-9)) {
				t.Errorf("%s: got %v (%v), want %v", path, got, err, want)
			}
		}
	}
}

func TestCertaintyStaysFinite(t *testing.T) {
	got, err := loaded(t, "/v1", sigmoid, nil).Score(t.Context(), "q", []string{"-999", "999"})
	if err != nil || !cmp.Equal(got, []float64{-16, 16}, cmpopts.EquateApprox(0, 0.2)) {
		t.Errorf("got %v (%v), want about -16 and 16", got, err)
	}
}

func TestAnInputThatIsTooLongIsShortened(t *testing.T) {
	r := loaded(t, "/v1", itself, func(w http.ResponseWriter, r request) {
		if strings.Trim(r.Query+r.Documents[0], "a辣") != "" {
			t.Error("a character was cut in two")
		}
		if len(r.Query)+len(r.Documents[0]) > 500 {
			http.Error(w, `{"error": {"message": "input is too large to process. increase the physical batch size"}}`, http.StatusInternalServerError)
			return
		}
		answer(w, r, itself)
	})
	long := "a" + strings.Repeat("辣", 20_000)
	if got, err := r.Score(t.Context(), long, []string{long, "2"}); err != nil || !slices.Equal(got, []float64{-9, 2}) {
		t.Errorf("got %v (%v)", got, err)
	}
}

func TestFailuresNameTheirCauseAndQuoteNothing(t *testing.T) {
	const first = `{"results": [{"index": 0, "relevance_score": 1}`
	for _, c := range []struct {
		status     int
		body, want string
		calls      int64
	}{
		{401, secret, "check STEMMA_RERANKER_API_KEY", 1},
		{404, secret, "check STEMMA_RERANKER_URL and STEMMA_RERANKER_MODEL", 1},
		{400, secret, "answered 400", 1 + maxHalvings},
		{503, secret, "answered 503", 3},
		{200, "<html>" + secret, "not a list of results", 1},
		{200, first + `]}`, "1 results for 2 texts", 1},
		{200, first + `, {"index": 1}]}`, "without an index or a relevance_score", 1},
		{200, first + `, {"index": 0, "relevance_score": 1}]}`, "repeated or unknown index", 1},
		{200, first + `, {"index": 2, "relevance_score": 1}]}`, "repeated or unknown index", 1},
	} {
		var calls atomic.Int64
		r := loaded(t, "/v1", itself, func(w http.ResponseWriter, _ request) {
			calls.Add(1)
			http.Error(w, c.body, c.status)
		})
		_, err := r.Score(t.Context(), secret, []string{secret, secret})
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), secret) || calls.Load() != c.calls {
			t.Errorf("%d %s: got %v after %d calls, want %q after %d", c.status, c.body, err, calls.Load(), c.want, c.calls)
		}
	}
}
