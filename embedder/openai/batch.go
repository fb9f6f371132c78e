package openai

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/internal/remote"
)

// batchLimitLife lets batches grow again, in case the refusal had another cause.
const batchLimitLife = time.Hour

// batchLimit is how many inputs the endpoint takes in one request, as far as is known.
type batchLimit struct {
	mu      sync.Mutex
	size    int
	expires time.Time
}

func (l *batchLimit) get() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Now().After(l.expires) {
		return batchSize
	}
	return l.size
}

func (l *batchLimit) lower(size int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if now := time.Now(); now.After(l.expires) || size < l.size {
		l.size, l.expires = size, now.Add(batchLimitLife)
	}
}

// embed returns one vector for each input, or several for one that had to be cut.
func (e *Embedder) embed(ctx context.Context, inputs []string) ([][]embedder.Vector, error) {
	var vectors [][]embedder.Vector
	for len(inputs) > 0 {
		n := min(len(inputs), e.batch.get())
		more, err := e.embedBatch(ctx, inputs[:n])
		if err != nil {
			return nil, err
		}
		vectors, inputs = append(vectors, more...), inputs[n:]
	}
	return vectors, nil
}

// embedBatch makes a request. If its inputs are refused, it goes on with fewer or shorter ones.
func (e *Embedder) embedBatch(ctx context.Context, inputs []string) ([][]embedder.Vector, error) {
	vectors, err := e.request(ctx, e.bulk, inputs)
	refused, blamed := remote.BlamesInput(err)
	switch {
	case !blamed:
		return slices.Collect(slices.Chunk(vectors, 1)), err
	case refused.BatchLimit > 0 && refused.BatchLimit < len(inputs):
		e.batch.lower(refused.BatchLimit)
		return e.embed(ctx, inputs)
	case len(inputs) > 1:
		return e.embedHalves(ctx, inputs)
	case len(inputs[0]) > leastBytes:
		parts, err := e.embed(ctx, cutInTwo(inputs[0]))
		return [][]embedder.Vector{slices.Concat(parts...)}, err
	}
	return nil, e.reject(ctx, e.bulk, refused)
}

// embedHalves embeds a refused batch. If no input needs cutting, their number was at fault.
func (e *Embedder) embedHalves(ctx context.Context, inputs []string) ([][]embedder.Vector, error) {
	size := (len(inputs) + 1) / 2
	var vectors [][]embedder.Vector
	for half := range slices.Chunk(inputs, size) {
		more, err := e.embed(ctx, half)
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, more...)
	}
	if !slices.ContainsFunc(vectors, func(parts []embedder.Vector) bool { return len(parts) > 1 }) {
		e.batch.lower(size)
	}
	return vectors, nil
}

// reject blames a short text for its refusal, unless the endpoint refuses a harmless one too.
func (e *Embedder) reject(ctx context.Context, p patience, refused remote.Refusal) error {
	if _, err := e.request(ctx, p, []string{probeText}); err != nil {
		return err
	}
	return fmt.Errorf("%w: %w", embedder.ErrRejected, refused)
}
