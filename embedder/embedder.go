// Package embedder turns text into vectors. Its subpackages hold the engines.
package embedder

import (
	"context"
	"errors"
)

// Vector is an embedding of unit length, so a dot product is a cosine.
type Vector = []float32

// ErrRejected marks an error that one of the texts caused. Any other error
// means that the embedder as a whole is down.
var ErrRejected = errors.New("the embedder rejected a text")

// Embedder is safe for concurrent use. Its errors never quote a text or a key.
type Embedder interface {
	// Name identifies the model as it was configured. It does no I/O.
	Name() string

	// Load makes the embedder usable, which may take a long download. It may be
	// called again after a failure, and returns at once after a success. Until
	// then the other methods fail without waiting.
	Load(ctx context.Context) error

	// Documents returns one or more vectors for each text: a text longer than
	// the model's window gets one for each of its overlapping parts.
	Documents(ctx context.Context, texts []string) ([][]Vector, error)

	// Query embeds a search. It does not queue behind Documents.
	Query(ctx context.Context, text string) (Vector, error)
}
