// Package local runs a sentence-transformers model inside the process, without cgo.
package local

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/internal/bert"
	"github.com/stemma-memory/stemma/internal/hub"
	"github.com/stemma-memory/stemma/internal/once"
	"github.com/stemma-memory/stemma/internal/simd"
)

// DefaultModel is the model that an empty Options.Model stands for.
const DefaultModel = "ibm-granite/granite-embedding-107m-multilingual"

// Options configures an Embedder.
type Options struct {
	// Model is a folder or, if there is no such folder, a Hugging Face name.
	Model string
	// Float32 computes without int8, which is slower. The vectors of the two are
	// close enough to share an index, so Name does not tell them apart.
	Float32 bool
	// Logger receives download progress. It defaults to slog.Default().
	Logger *slog.Logger
}

// Embedder implements embedder.Embedder.
type Embedder struct {
	name      string
	precision bert.Precision
	logger    *slog.Logger
	model     *once.Value[bert.Embedder]

	// Documents and queries have separate slots, so a search does not wait for a bulk load.
	batchSlots, queries bert.Slots
}

var _ embedder.Embedder = (*Embedder)(nil)

// New returns an Embedder. It does no I/O.
func New(options Options) *Embedder {
	return &Embedder{
		name:       cmp.Or(options.Model, DefaultModel),
		precision:  bert.Fastest(options.Float32),
		logger:     cmp.Or(options.Logger, slog.Default()),
		model:      once.New[bert.Embedder](),
		batchSlots: bert.NewSlots(),
		queries:    bert.NewSlots(),
	}
}

// Name returns the name or folder of the model.
func (e *Embedder) Name() string { return e.name }

// Load reads the model, and first downloads it if it is a name that is not cached.
func (e *Embedder) Load(ctx context.Context) error {
	return e.model.Load(ctx, func(ctx context.Context) (*bert.Embedder, error) {
		dir, err := hub.Locate(ctx, e.name, bert.EmbedderFiles, e.logger)
		if err != nil {
			return nil, fmt.Errorf("model %s: %w", e.name, err)
		}
		start := time.Now()
		model, err := bert.OpenEmbedder(dir, e.precision)
		if err != nil {
			return nil, fmt.Errorf("model in %s: %w", dir, err)
		}
		e.logger.InfoContext(ctx, "read the embedding model", "model", e.name, "precision", e.precision,
			"kernels", simd.Name(), "took", time.Since(start).Round(time.Millisecond).String())
		return model, nil
	})
}

// Tokens returns the token ids that Query feeds to the model for text.
func (e *Embedder) Tokens(text string) ([]int32, error) {
	model, err := e.model.Get()
	if err != nil {
		return nil, err
	}
	return model.Frame(model.Tokenize(text)).IDs, nil
}

// Query embeds as much of text as fits the model's window.
func (e *Embedder) Query(ctx context.Context, text string) (embedder.Vector, error) {
	model, err := e.model.Get()
	if err != nil {
		return nil, err
	}
	release, err := e.queries.Acquire(ctx, 1)
	if err != nil {
		return nil, err
	}
	defer release()
	vectors, err := model.Embed([]bert.Sequence{model.Frame(model.Tokenize(text))}, ctx.Err)
	if err != nil {
		return nil, err
	}
	return vectors[0], nil
}

// Documents embeds each text, or each part of a long one, on all cores.
func (e *Embedder) Documents(ctx context.Context, texts []string) ([][]embedder.Vector, error) {
	model, err := e.model.Get()
	if err != nil {
		return nil, err
	}
	var sequences []bert.Sequence
	counts := make([]int, len(texts))
	for i, text := range texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, part := range split(model.Tokenize(text), model.Window()) {
			sequences = append(sequences, model.Frame(part))
			counts[i]++
		}
	}
	vectors, err := bert.InBatches(ctx, e.batchSlots, sequences, model.Embed)
	if err != nil {
		return nil, err
	}
	result := make([][]embedder.Vector, len(texts))
	for i, n := range counts {
		result[i], vectors = vectors[:n:n], vectors[n:]
	}
	return result, nil
}
