package apitest

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stemma-memory/stemma/embedder"
)

// Endpoint serves words as an OpenAI-compatible embedder on loopback until the
// test ends. It returns the settings that make a service process use it.
func Endpoint(t testing.TB, words *Words) []string {
	return ScreenedEndpoint(t, words, func(http.ResponseWriter, *http.Request, []string) bool { return true })
}

// Screen sees a request to an endpoint first. It returns false if it has answered it.
type Screen func(w http.ResponseWriter, r *http.Request, inputs []string) (passes bool)

// ScreenedEndpoint is an Endpoint that acts out a particular server.
func ScreenedEndpoint(t testing.TB, words *Words, screen Screen) []string {
	type item struct {
		Index     int             `json:"index"`
		Embedding embedder.Vector `json:"embedding"`
	}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/embeddings", func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Input []string }
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		if !screen(w, r, request.Input) {
			return
		}
		vectors, err := words.Documents(r.Context(), request.Input)
		if errors.Is(err, embedder.ErrRejected) {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		} else if err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		var reply struct {
			Data []item `json:"data"`
		}
		for i, parts := range vectors {
			reply.Data = append(reply.Data, item{i, parts[0]})
		}
		_ = json.NewEncoder(w).Encode(reply) // The caller may have been killed.
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return []string{"STEMMA_EMBEDDER=openai", "STEMMA_EMBEDDER_URL=" + server.URL + "/v1", "STEMMA_EMBEDDER_MODEL=" + words.Name()}
}
