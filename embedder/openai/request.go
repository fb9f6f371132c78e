package openai

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/internal/remote"
	"github.com/stemma-memory/stemma/internal/simd"
)

var role = remote.Role{Name: "the embedding endpoint", Setting: "STEMMA_EMBEDDER"}

// patience also bounds each attempt of a request.
type patience struct {
	remote.Patience
	attempt time.Duration
}

// request returns one unit vector for each input, in order.
func (e *Embedder) request(ctx context.Context, p patience, inputs []string) ([]embedder.Vector, error) {
	// A bare 500 may be an outage, or an input that the server trips over. It is
	// the input if it comes twice, and a harmless text passes in between.
	harmlessPassed := false
	reply, err := p.Retry(ctx, func(ctx context.Context) ([]byte, error) {
		reply, err := e.attempt(ctx, p, inputs)
		if !errors.Is(err, remote.Refusal{Role: role, Status: http.StatusInternalServerError}) {
			harmlessPassed = false
			return reply, err
		}
		if harmlessPassed {
			return nil, backoff.Permanent(remote.Refusal{Role: role, Status: http.StatusInternalServerError, Cause: remote.BadInput})
		}
		_, probeErr := e.attempt(ctx, p, []string{probeText})
		harmlessPassed = probeErr == nil
		if harmlessPassed {
			return nil, fmt.Errorf("%w: %w", err, backoff.RetryAfter(0))
		}
		return nil, err
	})
	if err != nil {
		return nil, err
	}
	return e.decode(reply, len(inputs))
}

// attempt sends inputs once. Its errors tell Retry whether and when to repeat it.
func (e *Embedder) attempt(ctx context.Context, p patience, inputs []string) ([]byte, error) {
	request := struct {
		Model string   `json:"model"`
		Input []string `json:"input"`
	}{e.options.Model, inputs}
	ctx, cancel := context.WithTimeout(ctx, p.attempt)
	defer cancel()
	return e.linger(ctx, func(ctx context.Context) ([]byte, error) { return e.endpoint.Post(ctx, request) })
}

func (e *Embedder) decode(body []byte, want int) ([]embedder.Vector, error) {
	var reply struct {
		Data []struct {
			Index     *int            `json:"index"`
			Embedding embedder.Vector `json:"embedding"`
		} `json:"data"`
	}
	if json.Unmarshal(body, &reply) != nil {
		return nil, errors.New("the embedding endpoint's reply is not a list of embeddings")
	}
	if len(reply.Data) != want {
		return nil, fmt.Errorf("the embedding endpoint sent %d vectors for %d texts", len(reply.Data), want)
	}
	size := len(reply.Data[0].Embedding)
	if known, err := e.dimensions.Get(); err == nil {
		size = *known
	}
	vectors := make([]embedder.Vector, want)
	for i, item := range reply.Data {
		if item.Index != nil {
			i = *item.Index
		}
		switch {
		case i < 0 || i >= want || vectors[i] != nil:
			return nil, errors.New("the embedding endpoint sent a repeated or unknown index")
		case len(item.Embedding) != size:
			return nil, fmt.Errorf("the embedding endpoint sent vectors of %d and %d dimensions", size, len(item.Embedding))
		case !simd.Normalize(item.Embedding):
			return nil, errors.New("the embedding endpoint sent an empty or zero vector")
		}
		vectors[i] = item.Embedding
	}
	return vectors, nil
}
