package openai

import (
	"context"
	"time"

	"github.com/stemma-memory/stemma/internal/panics"
)

// Ollama unloads a model after five idle minutes. The next request loads it
// again, and Ollama drops the load if that request's client hangs up.
const (
	// loadTime is how long a request is left open after its caller has given up.
	loadTime = 5 * time.Minute
	// maxLingering bounds such requests. The places go to those that were sent
	// first, which include the one that started the load.
	maxLingering = 8
)

// linger calls send, and returns when it does or when ctx ends. If there is a place, send then goes on.
func (e *Embedder) linger(ctx context.Context, send func(context.Context) ([]byte, error)) ([]byte, error) {
	if ctx.Err() != nil || !e.lingering.TryAcquire(1) {
		return send(ctx)
	}
	var reply []byte
	done := make(chan error, 1)
	go func() {
		defer e.lingering.Release(1)
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), e.loadTime)
		defer cancel()
		done <- panics.Catch(func() (err error) {
			reply, err = send(ctx)
			return err
		})
	}()
	select {
	case err := <-done:
		return reply, err
	case <-ctx.Done():
		return nil, role.NoReply(ctx.Err())
	}
}
