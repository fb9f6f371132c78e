// Package endpoint reranks through the /rerank route of llama.cpp, vLLM, Jina and their like.
package endpoint

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/once"
	"github.com/stemma-memory/stemma/internal/remote"
	"github.com/stemma-memory/stemma/reranker"
)

const (
	// A query and a text of these sizes mostly fit the 512 tokens that many servers take.
	maxTextBytes, maxQueryBytes = 1200, 400
	// maxHalvings is how often both are halved when a server refuses them.
	maxHalvings = 2

	loadTime, scoreTime = time.Minute, 10 * time.Second
)

// Load asks this. A model that answers in logits is sure enough of one of them to leave 0 to 1.
const probeQuery = "What is the capital of France?"

var probeTexts = []string{"Paris is the capital of France.", "Wash the wool in cold water."}

// Options configures a Reranker.
type Options struct {
	// URL is the base, such as http://host/v1, or the route itself.
	URL string
	// Model may be empty for a server that has only one.
	Model string
	// APIKey is sent as a bearer token unless empty.
	APIKey string
}

// Check refuses options with which no request could be sent.
func (o Options) Check() error { return o.endpoint().CheckURL() }

func (o Options) endpoint() remote.Endpoint {
	return remote.Endpoint{
		Role: remote.Role{Name: "the reranking endpoint", Setting: "STEMMA_RERANKER"},
		URL:  strings.TrimSuffix(strings.TrimRight(o.URL, "/"), "/rerank"), Path: "rerank", APIKey: o.APIKey,
	}
}

// Reranker implements reranker.Reranker.
type Reranker struct {
	model    string
	endpoint remote.Endpoint
	patience remote.Patience
	scale    *once.Value[scale]
}

var _ reranker.Reranker = (*Reranker)(nil)

// New returns a Reranker. It does no I/O.
func New(options Options) *Reranker {
	return &Reranker{
		model: options.Model, endpoint: options.endpoint(), scale: once.New[scale](),
		patience: remote.Patience{Tries: 3, FirstPause: 100 * time.Millisecond, Total: loadTime},
	}
}

// Name returns the name of the model, which may be empty.
func (r *Reranker) Name() string { return r.model }

// Load scores two fixed texts, to check the settings and learn the server's scale.
func (r *Reranker) Load(ctx context.Context) error {
	return r.scale.Load(ctx, func(ctx context.Context) (*scale, error) {
		scores, err := r.request(ctx, probeQuery, probeTexts)
		learnt := &scale{}
		learnt.observe(scores)
		return learnt, err
	})
}

// Score judges the start of each text. It gives up after ten seconds, so that a search can go on without it.
func (r *Reranker) Score(ctx context.Context, query string, texts []string) ([]float64, error) {
	scale, err := r.scale.Get()
	if err != nil || len(texts) == 0 {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, scoreTime)
	defer cancel()
	for halvings := 0; ; halvings++ {
		starts := lists.Map(texts, func(text string) string { return start(text, maxTextBytes>>halvings) })
		scores, err := r.request(ctx, start(query, maxQueryBytes>>halvings), starts)
		if err == nil {
			scale.observe(scores)
			return lists.Map(scores, scale.converter()), nil
		}
		if _, blamed := remote.BlamesInput(err); !blamed || halvings == maxHalvings {
			return nil, err
		}
	}
}

// start returns up to size bytes of a text, in whole characters.
func start(text string, size int) string {
	return strings.ToValidUTF8(text[:min(len(text), size)], "")
}

// request returns the server's score for each text, in order.
func (r *Reranker) request(ctx context.Context, query string, texts []string) ([]float64, error) {
	request := struct {
		Model     string   `json:"model,omitempty"`
		Query     string   `json:"query"`
		Documents []string `json:"documents"`
		TopN      int      `json:"top_n"`
	}{r.model, query, texts, len(texts)}
	reply, err := r.patience.Retry(ctx, func(ctx context.Context) ([]byte, error) { return r.endpoint.Post(ctx, request) })
	if err != nil {
		return nil, err
	}
	return decode(reply, len(texts))
}

func decode(body []byte, want int) ([]float64, error) {
	var reply struct {
		Results []struct {
			Index *int     `json:"index"`
			Score *float64 `json:"relevance_score"`
		} `json:"results"`
	}
	if json.Unmarshal(body, &reply) != nil {
		return nil, errors.New("the reranking endpoint's reply is not a list of results")
	}
	if len(reply.Results) != want {
		return nil, fmt.Errorf("the reranking endpoint sent %d results for %d texts", len(reply.Results), want)
	}
	scores, seen := make([]float64, want), make([]bool, want)
	for _, result := range reply.Results {
		if result.Index == nil || result.Score == nil {
			return nil, errors.New("the reranking endpoint sent a result without an index or a relevance_score")
		}
		i := *result.Index
		if i < 0 || i >= want || seen[i] {
			return nil, errors.New("the reranking endpoint sent a repeated or unknown index")
		}
		scores[i], seen[i] = *result.Score, true
	}
	return scores, nil
}
