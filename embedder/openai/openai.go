// Package openai embeds text through any OpenAI-compatible endpoint.
package openai

import (
	"cmp"
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/internal/once"
	"github.com/stemma-memory/stemma/internal/panics"
	"github.com/stemma-memory/stemma/internal/remote"
)

// The defaults for Options.
const (
	DefaultURL   = "https://api.openai.com/v1"
	DefaultModel = "text-embedding-3-small"
)

const (
	batchSize       = 32 // self-hosted servers often take no more
	parallelBatches = 4
	probeText       = "ready"
)

// Options configures an Embedder.
type Options struct {
	URL    string // the base, such as http://host/v1
	Model  string
	APIKey string // sent as a bearer token unless empty
}

// Embedder implements embedder.Embedder.
type Embedder struct {
	options     Options
	endpoint    remote.Endpoint
	bulk, quick patience
	dimensions  *once.Value[int]
	batch       batchLimit
	lingering   *semaphore.Weighted
	loadTime    time.Duration
}

var _ embedder.Embedder = (*Embedder)(nil)

// New returns an Embedder. It does no I/O.
func New(options Options) *Embedder {
	options.URL = cmp.Or(options.URL, DefaultURL)
	options.Model = cmp.Or(options.Model, DefaultModel)
	return &Embedder{
		options:    options,
		endpoint:   remote.Endpoint{Role: role, URL: options.URL, Path: "embeddings", APIKey: options.APIKey},
		bulk:       patience{remote.Patience{Tries: 5, FirstPause: 500 * time.Millisecond, Total: 2 * time.Minute}, time.Minute},
		quick:      patience{remote.Patience{Tries: 3, FirstPause: 100 * time.Millisecond, Total: 3 * time.Second}, 3 * time.Second},
		dimensions: once.New[int](),
		lingering:  semaphore.NewWeighted(maxLingering),
		loadTime:   loadTime,
	}
}

// Name returns the name of the model.
func (e *Embedder) Name() string { return e.options.Model }

// Load embeds one word, to check the settings and learn the size of a vector.
func (e *Embedder) Load(ctx context.Context) error {
	return e.dimensions.Load(ctx, func(ctx context.Context) (*int, error) {
		vectors, err := e.request(ctx, e.bulk, []string{probeText})
		if err != nil {
			return nil, err
		}
		return new(len(vectors[0])), nil
	})
}

// Documents embeds each text, or each part of a long one.
func (e *Embedder) Documents(ctx context.Context, texts []string) ([][]embedder.Vector, error) {
	if _, err := e.dimensions.Get(); err != nil {
		return nil, err
	}
	var inputs []string
	counts := make([]int, len(texts))
	for i, text := range texts {
		parts := split(text)
		inputs, counts[i] = append(inputs, parts...), len(parts)
	}

	vectors := make([][]embedder.Vector, len(inputs))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelBatches)
	size := e.batch.get()
	for start := 0; start < len(inputs); start += size {
		group.Go(panics.Guard(func() error {
			batch, err := e.embed(ctx, inputs[start:min(start+size, len(inputs))])
			copy(vectors[start:], batch)
			return err
		}))
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	result := make([][]embedder.Vector, len(texts))
	for i, n := range counts {
		result[i], vectors = slices.Concat(vectors[:n]...), vectors[n:]
	}
	return result, nil
}

// Query embeds as much of the start of text as the endpoint takes. It gives up
// within a few seconds, so that a search can go on without it.
func (e *Embedder) Query(ctx context.Context, text string) (embedder.Vector, error) {
	if _, err := e.dimensions.Get(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, e.quick.Total)
	defer cancel()
	for text = text[:cutBefore(text, wholeBytes)]; ; text = cutInTwo(text)[0] {
		vectors, err := e.request(ctx, e.quick, []string{text})
		if err == nil {
			return vectors[0], nil
		}
		refused, blamed := remote.BlamesInput(err)
		if !blamed {
			return nil, err
		}
		if len(text) <= leastBytes {
			return nil, e.reject(ctx, e.quick, refused)
		}
	}
}
