// Package local runs a cross-encoder inside the process, without cgo.
package local

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/stemma-memory/stemma/internal/bert"
	"github.com/stemma-memory/stemma/internal/hub"
	"github.com/stemma-memory/stemma/internal/once"
	"github.com/stemma-memory/stemma/internal/simd"
	"github.com/stemma-memory/stemma/reranker"
)

// DefaultModel is the model that an empty Options.Model stands for.
const DefaultModel = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"

// MaxTokens is the most tokens of a query and a text together. Beyond it, the
// longer of the two loses its end.
const MaxTokens = 256

// maxBytes is how much of a text is tokenized. It is far more than MaxTokens of any prose.
const maxBytes = 32 * MaxTokens

// Options configures a Reranker.
type Options struct {
	// Model is a folder or, if there is no such folder, a Hugging Face name.
	Model string
	// Float32 computes without int8, which takes up to three times as long.
	Float32 bool
	// Logger receives download progress. It defaults to slog.Default().
	Logger *slog.Logger
}

// Reranker implements reranker.Reranker.
type Reranker struct {
	name      string
	precision bert.Precision
	logger    *slog.Logger
	model     *once.Value[bert.CrossEncoder]
	// The slots are not the embedder's, so a query's embedding never queues behind a reranking.
	slots bert.Slots
}

var _ reranker.Reranker = (*Reranker)(nil)

// New returns a Reranker. It does no I/O.
func New(options Options) *Reranker {
	return &Reranker{
		name:      cmp.Or(options.Model, DefaultModel),
		precision: bert.Fastest(options.Float32),
		logger:    cmp.Or(options.Logger, slog.Default()),
		model:     once.New[bert.CrossEncoder](),
		slots:     bert.NewSlots(),
	}
}

// Name returns the name or folder of the model.
func (r *Reranker) Name() string { return r.name }

// Load reads the model, and first downloads it if it is a name that is not cached.
func (r *Reranker) Load(ctx context.Context) error {
	return r.model.Load(ctx, func(ctx context.Context) (*bert.CrossEncoder, error) {
		dir, err := hub.Locate(ctx, r.name, bert.CrossEncoderFiles, r.logger)
		if err != nil {
			return nil, fmt.Errorf("model %s: %w", r.name, err)
		}
		start := time.Now()
		model, err := bert.OpenCrossEncoder(dir, r.precision, MaxTokens)
		if err != nil {
			return nil, fmt.Errorf("model in %s: %w", dir, err)
		}
		r.logger.InfoContext(ctx, "read the reranking model", "model", r.name, "precision", r.precision,
			"kernels", simd.Name(), "took", time.Since(start).Round(time.Millisecond).String())
		return model, nil
	})
}

// Tokens returns the token ids that Score feeds to the model for a query and a text.
func (r *Reranker) Tokens(query, text string) ([]int32, error) {
	model, err := r.model.Get()
	if err != nil {
		return nil, err
	}
	return model.Pair(tokenize(model, query), tokenize(model, text)).IDs, nil
}

// Score returns the model's logit for each text, computed on all cores. A text's
// score does not depend on the other texts. The first call loads the model if Load has not.
func (r *Reranker) Score(ctx context.Context, query string, texts []string) ([]float64, error) {
	if err := r.Load(ctx); err != nil {
		return nil, err
	}
	model, err := r.model.Get()
	if err != nil {
		return nil, err
	}
	asked := tokenize(model, query)
	pairs := make([]bert.Sequence, len(texts))
	for i, text := range texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		pairs[i] = model.Pair(asked, tokenize(model, text))
	}
	return bert.InBatches(ctx, r.slots, pairs, model.Score)
}

func tokenize(model *bert.CrossEncoder, text string) []int32 {
	return model.Tokenize(text[:min(len(text), maxBytes)])
}
