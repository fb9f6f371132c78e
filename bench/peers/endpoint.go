package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"

	"github.com/stemma-memory/stemma/embedder"
)

// endpoint puts one model behind OpenAI's embeddings API on the loopback address, for all sides.
type endpoint struct {
	*httptest.Server
	model      embedder.Embedder
	dimensions int
	known      sync.Map
}

func newEndpoint(ctx context.Context, model embedder.Embedder, c *corpus) (*endpoint, error) {
	if err := model.Load(ctx); err != nil {
		return nil, err
	}
	probe, err := model.Query(ctx, "probe")
	if err != nil {
		return nil, err
	}
	e, mux := &endpoint{model: model, dimensions: len(probe)}, http.NewServeMux()
	mux.Handle("POST /cached/embeddings", embeddings(e.cached))
	mux.Handle("POST /corpus/embeddings", embeddings(func(ctx context.Context, texts []string) (_ []embedder.Vector, err error) {
		vectors := make([]embedder.Vector, len(texts))
		for i, text := range texts {
			if n, ok := number(text); ok {
				vectors[i] = c.vector(n)
			} else if vectors[i], err = model.Query(ctx, text); err != nil {
				return nil, err
			}
		}
		return vectors, nil
	}))
	e.Server = httptest.NewServer(mux)
	return e, nil
}

// cachedURL embeds each text once, so that all sides get the very same vector.
func (e *endpoint) cachedURL() string { return e.URL + "/cached" }

// corpusURL makes up the vectors of the corpus, and runs the model anew on any other text.
func (e *endpoint) corpusURL() string { return e.URL + "/corpus" }

func (e *endpoint) cached(ctx context.Context, texts []string) ([]embedder.Vector, error) {
	var missing []string
	for _, text := range texts {
		if _, ok := e.known.Load(text); !ok {
			missing = append(missing, text)
		}
	}
	embedded, err := e.model.Documents(ctx, missing)
	if err != nil {
		return nil, err
	}
	for i, parts := range embedded {
		e.known.LoadOrStore(missing[i], parts[0])
	}
	vectors := make([]embedder.Vector, len(texts))
	for i, text := range texts {
		vector, _ := e.known.Load(text)
		vectors[i] = vector.(embedder.Vector)
	}
	return vectors, nil
}

type embeddings func(ctx context.Context, texts []string) ([]embedder.Vector, error)

func (embed embeddings) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Input []string `json:"input"`
	}
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	vectors, err := embed(r.Context(), request.Input)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	body := []byte(`{"data":[`)
	for i, vector := range vectors {
		if i > 0 {
			body = append(body, ',')
		}
		body = fmt.Appendf(body, `{"index":%d,"embedding":[`, i)
		for _, v := range vector {
			body = append(strconv.AppendFloat(body, float64(v), 'g', -1, 32), ',')
		}
		body = append(body[:len(body)-1], "]}"...)
	}
	w.Header().Set("Content-Type", "application/json")
	w.Write(append(body, "]}"...))
}

// through returns the settings by which the service uses an endpoint.
func through(url string) []string {
	return []string{"STEMMA_EMBEDDER=openai", "STEMMA_EMBEDDER_MODEL=bench", "STEMMA_EMBEDDER_URL=" + url}
}
