// Package chat finds facts through any OpenAI-compatible chat endpoint.
package chat

import (
	"context"
	"time"

	"github.com/stemma-memory/stemma/extractor"
	"github.com/stemma-memory/stemma/knowledge/facts"
)

// Options configures an Extractor.
type Options struct {
	URL, Model, APIKey string
	Timeout            time.Duration
	MaxTokens          int
	Rules              *facts.Rules
}

// Extractor implements extractor.Extractor.
type Extractor struct{}

// New returns an Extractor. It does no I/O.
func New(Options) (*Extractor, error) { return &Extractor{}, nil }

// Extract finds nothing yet.
func (e *Extractor) Extract(context.Context, string, facts.Turn) (extractor.Result, error) {
	return extractor.Result{}, nil
}
