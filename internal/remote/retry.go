package remote

import (
	"context"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// Patience bounds one request and its retries.
type Patience struct {
	Tries             uint
	FirstPause, Total time.Duration
}

// Retry repeats an attempt for as long as its error and the patience allow.
func (p Patience) Retry(ctx context.Context, attempt func(context.Context) ([]byte, error)) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, p.Total)
	defer cancel()
	deadline, _ := ctx.Deadline()
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.Multiplier = p.FirstPause, 2
	return backoff.Retry(ctx, func() ([]byte, error) { return attempt(ctx) },
		backoff.WithBackOff(pauses), backoff.WithMaxTries(p.Tries), backoff.WithMaxElapsedTime(time.Until(deadline)))
}
