package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/dataset"
)

func serve(t *testing.T, handler http.HandlerFunc) client {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return client{server.URL}
}

func TestMeasureAveragesOverQuestions(t *testing.T) {
	c := serve(t, func(w http.ResponseWriter, r *http.Request) {
		const want = `{"query":"q","limit":25,"confidence_weight":0,"touch":false}`
		if body, _ := io.ReadAll(r.Body); string(body) != want || r.URL.EscapedPath() != "/v1/namespaces/a%2Fb/search" {
			t.Errorf("got %s at %s, want %s", body, r.URL, want)
		}
		var result api.SearchResult
		for rank := 1; rank <= 25; rank++ {
			result.Hits = append(result.Hits, api.Hit{Memory: api.Memory{ID: fmt.Sprint(rank)}})
		}
		json.NewEncoder(w).Encode(result)
	})
	var out strings.Builder
	err := measure(t.Context(), &out, c, []dataset.Question{
		{Namespace: "a/b", Query: "q", Evidence: []string{"5", "6", "11", "26"}, Category: 2},
		{Namespace: "a/b", Query: "q", Evidence: []string{"10"}, Category: 1},
	})
	const want = `all           2 questions  recall@5 0.125  recall@10 0.750  recall@25 0.875
category 1    1 questions  recall@5 0.000  recall@10 1.000  recall@25 1.000
category 2    1 questions  recall@5 0.250  recall@10 0.500  recall@25 0.750
`
	if err != nil || !strings.HasPrefix(out.String(), want) {
		t.Errorf("got %v and\n%swant\n%s", err, &out, want)
	}
}

func TestTheRevocationCheckFailsUnlessJustTheSourceGoes(t *testing.T) {
	memories := []dataset.Memory{{Namespace: "n", ID: "turn"}, {Namespace: "n", ID: "other"}}
	memories[0].SourceID = new("chat")
	for _, c := range []struct {
		left []string // in Qdrant afterwards
		want string
	}{
		{[]string{"other"}, "<nil>"},
		{[]string{"other", "turn"}, "hold 0 of the turns"},
		{[]string{"other", "summary"}, "hold 0 of the summary"},
		{nil, "hold 1 of the others"},
	} {
		var revoked atomic.Bool
		service := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/v1/namespaces/n/sources/chat/revoke" {
				revoked.Store(true)
			}
			io.WriteString(w, `{"id": "summary"}`)
		})
		count := func(_ context.Context, _ string, ids []string) (p presence, _ error) {
			if !revoked.Load() || ids[0] == "other" {
				p.neo4j = 1
			}
			if !revoked.Load() || slices.Contains(c.left, ids[0]) {
				p.qdrant = 1
			}
			return p, nil
		}
		if err := checkRevocation(t.Context(), io.Discard, service, count, memories); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("with %v left: got %v, want %s", c.left, err, c.want)
		}
	}
}
