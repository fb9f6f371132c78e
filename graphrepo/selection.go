package graphrepo

import (
	"context"

	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

// Wording is the words of a memory as it is now.
type Wording struct {
	Serial int64
	// Words are its text, speaker, claim and tags. Some may be empty.
	Words    []string
	Metadata memory.Metadata
	// Revised is true if it has more than one version, and so may have had other words.
	Revised bool
}

// SelectionReader answers what selectors ask.
type SelectionReader interface {
	// Wordings lists those of memories in the order of their serials.
	Wordings(ctx context.Context, after int64, limit int) ([]Wording, error)
	// AssertionsWithin returns those of the memories whose serials are above after and up to last.
	AssertionsWithin(ctx context.Context, after, last int64) ([]knowledge.Assertion, error)
	// DescendantsOf returns the memories and trails, and their descendants, each once.
	DescendantsOf(ctx context.Context, serials []int64) ([]memory.Ref, error)
}
