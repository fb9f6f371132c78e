// Package reranker judges how well texts answer a query, by reading each
// together with it. Its subpackages hold the engines.
package reranker

import "context"

// Reranker is safe for concurrent use. Its errors never quote a text or a key.
type Reranker interface {
	// Name identifies the model as it was configured. It does no I/O.
	Name() string

	// Load makes the reranker usable, which may take a long download. It may be
	// called again after a failure, and returns at once after a success.
	Load(ctx context.Context) error

	// Score returns for each text the log-odds that it answers the query.
	Score(ctx context.Context, query string, texts []string) ([]float64, error)
}
