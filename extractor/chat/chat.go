// Package chat finds facts through any OpenAI-compatible chat endpoint. The model
// only proposes them: this package keeps those that the turn's own words support.
package chat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/stemma-memory/stemma/extractor"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/remote"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge/facts"
)

const (
	// DefaultTimeout bounds one call unless Options say otherwise.
	DefaultTimeout = 2 * time.Minute
	// MaxFacts is how many facts one turn can give.
	MaxFacts = 32
)

// Options configures an Extractor.
type Options struct {
	// URL is the base, such as http://host/v1, or the route itself. APIKey is sent as a bearer token unless empty.
	URL, Model, APIKey string
	// Timeout bounds one call. Zero means DefaultTimeout.
	Timeout time.Duration
	// MaxTokens caps a reply, with its reasoning. Zero sends no cap.
	MaxTokens int
	// Rules gives the vocabulary, and words the facts. Nil means the built-in rules.
	Rules *facts.Rules
}

// Extractor implements extractor.Extractor.
type Extractor struct {
	client     *client
	vocabulary vocabulary
}

var _ extractor.Extractor = (*Extractor)(nil)

// New checks the options and returns an Extractor. It does no I/O.
func New(options Options) (*Extractor, error) {
	endpoint := remote.Endpoint{
		Role: remote.Role{Name: "the chat endpoint", Setting: "STEMMA_LLM"},
		URL:  strings.TrimSuffix(strings.TrimRight(options.URL, "/"), "/chat/completions"),
		Path: "chat/completions", APIKey: options.APIKey,
	}
	if err := endpoint.CheckURL(); err != nil {
		return nil, err
	}
	switch {
	case text.CheckName("model", options.Model) != nil:
		return nil, fmt.Errorf("the language model needs a name of at most %d bytes; check STEMMA_LLM_MODEL", text.MaxName)
	case options.Timeout < 0:
		return nil, errors.New("the language model's timeout is negative; check STEMMA_LLM_TIMEOUT")
	case options.MaxTokens < 0:
		return nil, errors.New("the language model's token cap is negative; check STEMMA_LLM_MAX_TOKENS")
	}
	if options.Rules == nil {
		options.Rules = facts.Default()
	}
	vocabulary := newVocabulary(options.Rules)
	schema := schemaOf(vocabulary)
	return &Extractor{vocabulary: vocabulary, client: &client{
		endpoint: endpoint, model: strings.TrimSpace(options.Model),
		timeout: cmp.Or(options.Timeout, DefaultTimeout), maxTokens: options.MaxTokens,
		schema: schema, instructions: instructionsFor(vocabulary, schema),
	}}, nil
}

// Extract asks the model about each passage of a turn. Most turns have one, and none has more than four.
func (e *Extractor) Extract(ctx context.Context, speaker string, turn facts.Turn) (extractor.Result, error) {
	kept, dropped, err := e.Inspect(ctx, speaker, turn)
	return extractor.Result{Facts: lists.Map(kept, func(k Kept) extractor.Found { return k.Found }), Dropped: dropped}, err
}

// Kept is a fact with the finding that it was worded from, which is zero for a free sentence.
type Kept struct {
	extractor.Found
	Finding facts.Finding
}

// Inspect is Extract with the findings, for scoring a model against labels.
func (e *Extractor) Inspect(ctx context.Context, speaker string, turn facts.Turn) (kept []Kept, dropped int, err error) {
	speaker = cmp.Or(strings.TrimSpace(speaker), facts.DefaultSpeaker)
	for _, shown := range excerptsOf(speaker, turn) {
		answer, err := e.client.ask(ctx, shown.message())
		if err != nil {
			return nil, 0, err
		}
		proposals, unread, err := readProposals(answer)
		if err != nil {
			return nil, 0, err
		}
		dropped += unread
		for _, p := range proposals {
			fact, grounded := e.vocabulary.ground(p, shown)
			if grounded && repeats(kept, fact) {
				continue
			}
			if grounded && len(kept) < MaxFacts {
				kept = append(kept, fact)
			} else {
				dropped++
			}
		}
	}
	slices.SortStableFunc(kept, func(a, b Kept) int { return a.Quote.From - b.Quote.From })
	return kept, dropped, nil
}

func repeats(kept []Kept, fact Kept) bool {
	return slices.ContainsFunc(kept, func(k Kept) bool { return k.Key == fact.Key && k.Denied == fact.Denied })
}
