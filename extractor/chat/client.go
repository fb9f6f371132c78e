package chat

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/stemma-memory/stemma/extractor"
	"github.com/stemma-memory/stemma/internal/remote"
)

// client calls the endpoint, and learns which dialect it takes.
type client struct {
	endpoint     remote.Endpoint
	model        string
	timeout      time.Duration
	maxTokens    int
	instructions string
	schema       json.RawMessage
	// accepted is the dialect of the last request that was answered, or nil.
	accepted atomic.Pointer[dialect]
}

// ask returns the model's answer to a message. Servers word a refusal of the dialect
// in too many ways to tell it from one of the input, so it tries the other
// dialects, and remembers one only when it is answered.
func (c *client) ask(ctx context.Context, message string) (string, error) {
	var refusal remote.Refusal
	for _, d := range dialectsFrom(c.accepted.Load(), c.maxTokens > 0) {
		body, err := c.post(ctx, c.request(d, message))
		if err == nil {
			c.accepted.Store(&d)
			return readAnswer(body)
		}
		var blamed bool
		if refusal, blamed = remote.BlamesInput(err); !blamed {
			return "", err
		}
		if refusal.Status != http.StatusBadRequest && refusal.Status != http.StatusUnprocessableEntity {
			break // It is too long in any dialect.
		}
	}
	return "", fmt.Errorf("%w: %w; check STEMMA_LLM_MODEL, its context length and STEMMA_LLM_MAX_TOKENS", extractor.ErrBadReply, refusal)
}

func (c *client) post(ctx context.Context, r request) ([]byte, error) {
	call, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	body, err := c.endpoint.Post(call, r)
	_, refused := errors.AsType[remote.Refusal](err)
	switch {
	case err == nil || refused || ctx.Err() != nil:
		return body, err
	case call.Err() != nil:
		return nil, fmt.Errorf("%w; check the server, or raise STEMMA_LLM_TIMEOUT from %s", err, c.timeout)
	}
	return nil, fmt.Errorf("%w; check the server and STEMMA_LLM_URL", err)
}
