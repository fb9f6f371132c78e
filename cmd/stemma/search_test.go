package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stemma-memory/stemma/api"
)

// answering returns the URL of a server that gives every search one result, and the searches that it got.
func answering(t *testing.T, result api.SearchResult) (string, <-chan api.Search) {
	sent := make(chan api.Search, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var search api.Search
		if err := json.NewDecoder(r.Body).Decode(&search); err != nil {
			t.Error(err)
		}
		sent <- search
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(result)
	}))
	t.Cleanup(server.Close)
	return server.URL, sent
}

func TestSearchSendsAWeightOnlyIfItIsGiven(t *testing.T) {
	s := newShell(t)
	url, sent := answering(t, api.SearchResult{})
	want := api.Search{Query: "tea", Limit: new(5), MinConfidence: new(0.0), Touch: new(true)}
	s.ok("search", "tea", "--url", url)
	if diff := cmp.Diff(want, <-sent); diff != "" {
		t.Error(diff)
	}

	want.ConfidenceWeight, want.MinRelevance, want.TimeZone, want.Rerank, want.Explain = new(0.0), new(0.2), new("Asia/Shanghai"), true, true
	s.ok("search", "tea", "--url", url, "--confidence-weight=0", "--min-relevance=0.2", "--time-zone=Asia/Shanghai", "--rerank", "--explain")
	if diff := cmp.Diff(want, <-sent); diff != "" {
		t.Error(diff)
	}
}

func TestSearchPrintsExcerptsSignalsAndWhatItLacked(t *testing.T) {
	url, _ := answering(t, api.SearchResult{Degraded: []string{"reranker"}, Hits: []api.Hit{{
		Memory: api.Memory{ID: "manual", Text: "Preface. Steep the tea. Index."}, Excerpt: "Steep the tea.", Relevance: 0.8,
		Signals: []api.Signal{{Name: "meaning", Value: 0.5, Points: 2}, {Name: "length", Value: 1, Points: -0.25}},
	}}})
	newShell(t).ok("search", "tea", "--url", url, "--explain", "--rerank").warns("were not reranked").
		prints("…Steep the tea.…", "manual: relevance 0.80", "meaning 0.50 +2.00", "length 1.00 -0.25").omits("Preface")
}

func TestAnImportAndASearchAgreeOnADay(t *testing.T) {
	s := newShell(t)
	file := filepath.Join(t.TempDir(), "diary.csv")
	if err := os.WriteFile(file, []byte("text,observed_at,rating\ngreen tea,2026-03-02 07:00,good\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	s.exits(exitUsage, "import", file, "--time-zone", "Beijing").warns("--time-zone: is not a time zone")
	s.ok("import", file, "--time-zone", "Asia/Shanghai")
	s.ok("search", "tea", "--after", "2026-03-02", "--time-zone", "Asia/Shanghai", "--filter", `{"rating": {"ne": "bad"}}`).prints("green tea")
	s.ok("search", "tea", "--after", "2026-03-02").warns("Nothing found.")
}
