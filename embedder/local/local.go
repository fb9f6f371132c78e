// Package local runs a sentence-transformers model inside the process, without cgo.
package local

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/internal/bert"
	"github.com/stemma-memory/stemma/internal/fair"
	"github.com/stemma-memory/stemma/internal/hub"
	"github.com/stemma-memory/stemma/internal/once"
	"github.com/stemma-memory/stemma/internal/panics"
	"github.com/stemma-memory/stemma/internal/simd"
)

// DefaultModel is the model that an empty Options.Model stands for.
const DefaultModel = "ibm-granite/granite-embedding-107m-multilingual"

// Options configures an Embedder.
type Options struct {
	// Model is a folder or, if there is no such folder, a Hugging Face name.
	Model string
	// Logger receives download progress. It defaults to slog.Default().
	Logger *slog.Logger
}

// Embedder implements embedder.Embedder.
type Embedder struct {
	name   string
	logger *slog.Logger
	model  *once.Value[bert.Model]

	// Documents and queries have a slot for each core, in separate queues. That
	// bounds working memory, and keeps a search from waiting for a bulk load.
	// A tenant leaves a slot of each free while another is active.
	cores               int
	batchSlots, queries *fair.Queue
}

var _ embedder.Embedder = (*Embedder)(nil)

// New returns an Embedder. It does no I/O.
func New(options Options) *Embedder {
	cores := runtime.GOMAXPROCS(0)
	slots := fair.Limits{Total: cores, Alone: cores, Shared: cores - 1}
	return &Embedder{
		name:       cmp.Or(options.Model, DefaultModel),
		logger:     cmp.Or(options.Logger, slog.Default()),
		model:      once.New[bert.Model](),
		cores:      cores,
		batchSlots: fair.NewQueue(slots),
		queries:    fair.NewQueue(slots),
	}
}

// Name returns the name or folder of the model.
func (e *Embedder) Name() string { return e.name }

// Load reads the model, and first downloads it if it is a name that is not cached.
func (e *Embedder) Load(ctx context.Context) error {
	return e.model.Load(ctx, func(ctx context.Context) (*bert.Model, error) {
		dir, err := e.locate(ctx)
		if err != nil {
			return nil, fmt.Errorf("model %s: %w", e.name, err)
		}
		start := time.Now()
		model, err := bert.Open(dir)
		if err != nil {
			return nil, fmt.Errorf("model in %s: %w", dir, err)
		}
		e.logger.InfoContext(ctx, "read the embedding model", "model", e.name,
			"kernels", simd.Name(), "took", time.Since(start).Round(time.Millisecond).String())
		return model, nil
	})
}

func (e *Embedder) locate(ctx context.Context) (string, error) {
	if info, err := os.Stat(e.name); err == nil && info.IsDir() {
		return e.name, nil
	}
	return hub.FromEnv(e.logger).Fetch(ctx, e.name, bert.Files)
}

// Tokens returns the token ids that Query feeds to the model for text.
func (e *Embedder) Tokens(text string) ([]int32, error) {
	model, err := e.model.Get()
	if err != nil {
		return nil, err
	}
	return model.Frame(model.Tokenize(text)), nil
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
	vectors, err := model.Embed([][]int32{model.Frame(model.Tokenize(text))}, ctx.Err)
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
	var sequences [][]int32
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
	vectors, err := e.embedAll(ctx, model, sequences)
	if err != nil {
		return nil, err
	}
	result := make([][]embedder.Vector, len(texts))
	for i, n := range counts {
		result[i], vectors = vectors[:n:n], vectors[n:]
	}
	return result, nil
}

// embedAll queues for a slot once for each batch, so concurrent calls interleave.
func (e *Embedder) embedAll(ctx context.Context, model *bert.Model, sequences [][]int32) ([]embedder.Vector, error) {
	vectors := make([]embedder.Vector, len(sequences))
	group, ctx := errgroup.WithContext(ctx)
	giveWay := func() error {
		runtime.Gosched()
		return ctx.Err()
	}
	rest := vectors
	for _, batch := range pack(sequences, e.cores) {
		release, err := e.batchSlots.Acquire(ctx, 1)
		if err != nil {
			return nil, cmp.Or(group.Wait(), err)
		}
		into := rest
		rest = rest[len(batch):]
		group.Go(panics.Guard(func() error {
			defer release()
			done, err := model.Embed(batch, giveWay)
			copy(into, done)
			return err
		}))
	}
	return vectors, group.Wait()
}
