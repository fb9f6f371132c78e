// Package extractor defines how a language model finds facts in a turn.
package extractor

import (
	"context"
	"errors"

	"github.com/stemma-memory/stemma/knowledge/facts"
)

// ErrBadReply is wrapped by errors that waiting will hardly mend: nonsense, an
// empty, refused or cut-off reply, or an input that the endpoint refuses. Any
// other error is an outage.
var ErrBadReply = errors.New("the language model gave no usable reply")

// Extractor finds facts. It is safe for concurrent use.
type Extractor interface {
	// Extract returns what a speaker's turn states or denies. It does not wait out an outage.
	Extract(ctx context.Context, speaker string, turn facts.Turn) (Result, error)
}

// Result is what one turn gave.
type Result struct {
	Facts []Found
	// Dropped counts the facts that were not grounded in the turn, or did not fit.
	Dropped int
}

// Found is a fact with the words that it rests on.
type Found struct {
	facts.Fact
	// Quote is in the turn's Text. Question is in its Previous, and is empty unless UsesPrevious.
	Quote, Question facts.Span
	// UsesPrevious is true if words of the previous turn may have reached the fact, which is then derived from both.
	UsesPrevious bool
}
