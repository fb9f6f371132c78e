package openai

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/internal/simd"
)

const maxReplyBytes = 32 << 20

// patience bounds one request and its retries.
type patience struct {
	tries                      uint
	firstPause, attempt, total time.Duration
}

// request returns one unit vector for each input, in order.
func (e *Embedder) request(ctx context.Context, p patience, inputs []string) ([]embedder.Vector, error) {
	ctx, cancel := context.WithTimeout(ctx, p.total)
	defer cancel()
	deadline, _ := ctx.Deadline()
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.Multiplier = p.firstPause, 2

	// A bare 500 may be an outage, or an input that the server trips over. It is
	// the input if it comes twice, and a harmless text passes in between.
	harmlessPassed := false
	reply, err := backoff.Retry(ctx, func() ([]byte, error) {
		reply, err := e.attempt(ctx, p, inputs)
		if !errors.Is(err, refusal{status: http.StatusInternalServerError}) {
			harmlessPassed = false
			return reply, err
		}
		if harmlessPassed {
			return nil, backoff.Permanent(refusal{status: http.StatusInternalServerError, cause: badInput})
		}
		_, probeErr := e.attempt(ctx, p, []string{probeText})
		harmlessPassed = probeErr == nil
		if harmlessPassed {
			return nil, fmt.Errorf("%w: %w", err, backoff.RetryAfter(0))
		}
		return nil, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxTries(p.tries), backoff.WithMaxElapsedTime(time.Until(deadline)))
	if err != nil {
		return nil, err
	}
	return e.decode(reply, len(inputs))
}

// attempt sends inputs once. Its errors tell backoff.Retry whether and when to repeat it.
func (e *Embedder) attempt(ctx context.Context, p patience, inputs []string) ([]byte, error) {
	base, err := url.Parse(e.options.URL)
	if err != nil || base.Host == "" || (base.Scheme != "http" && base.Scheme != "https") {
		return nil, backoff.Permanent(errors.New("the embedding endpoint's URL must look like http://host/v1"))
	}
	body, err := json.Marshal(struct {
		Model string   `json:"model"`
		Input []string `json:"input"`
	}{e.options.Model, inputs})
	if err != nil {
		return nil, backoff.Permanent(err)
	}
	ctx, cancel := context.WithTimeout(ctx, p.attempt)
	defer cancel()
	return e.linger(ctx, func(ctx context.Context) ([]byte, error) {
		return e.post(ctx, base.JoinPath("embeddings").String(), body)
	})
}

func (e *Embedder) post(ctx context.Context, target string, body []byte) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, target, bytes.NewReader(body))
	if err != nil {
		return nil, backoff.Permanent(transportError(err))
	}
	req.Header.Set("Content-Type", "application/json")
	if key := strings.TrimSpace(e.options.APIKey); key != "" {
		req.Header.Set("Authorization", "Bearer "+key)
	}
	resp, err := e.client.Do(req)
	if err != nil {
		return nil, transportError(err)
	}
	defer resp.Body.Close()

	if resp.StatusCode != http.StatusOK {
		refused := readRefusal(resp)
		if !refused.temporary() {
			return nil, backoff.Permanent(refused)
		}
		if wait := retryAfter(resp.Header.Get("Retry-After"), time.Now()); wait > 0 {
			return nil, fmt.Errorf("%w: %w", refused, &backoff.RetryAfterError{Duration: wait})
		}
		return nil, refused
	}
	reply, err := io.ReadAll(io.LimitReader(resp.Body, maxReplyBytes))
	if err != nil {
		return nil, transportError(err)
	}
	return reply, nil
}

// transportError keeps only the causes that can't quote the URL or the reply.
func transportError(err error) error {
	cause := errors.New("the exchange broke off or was not HTTP")
	if dial, ok := errors.AsType[*net.OpError](err); ok {
		cause = dial
	} else if certificate, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		cause = certificate
	}
	for _, known := range []error{context.Canceled, context.DeadlineExceeded, http.ErrSchemeMismatch} {
		if errors.Is(err, known) {
			cause = known
		}
	}
	return fmt.Errorf("no reply from the embedding endpoint: %w", cause)
}

// retryAfter reads a Retry-After header, in seconds or as a date. The result is
// not positive if the header asks for no wait.
func retryAfter(header string, now time.Time) time.Duration {
	const longest = 24 * time.Hour
	if seconds, err := strconv.ParseFloat(header, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, longest.Seconds()) * float64(time.Second))
	}
	if date, err := http.ParseTime(header); err == nil {
		return min(date.Sub(now), longest)
	}
	return 0
}

func (e *Embedder) decode(body []byte, want int) ([]embedder.Vector, error) {
	var reply struct {
		Data []struct {
			Index     *int            `json:"index"`
			Embedding embedder.Vector `json:"embedding"`
		} `json:"data"`
	}
	if json.Unmarshal(body, &reply) != nil {
		return nil, errors.New("the embedding endpoint's reply is not a list of embeddings")
	}
	if len(reply.Data) != want {
		return nil, fmt.Errorf("the embedding endpoint sent %d vectors for %d texts", len(reply.Data), want)
	}
	size := len(reply.Data[0].Embedding)
	if known, err := e.dimensions.Get(); err == nil {
		size = *known
	}
	vectors := make([]embedder.Vector, want)
	for i, item := range reply.Data {
		if item.Index != nil {
			i = *item.Index
		}
		switch {
		case i < 0 || i >= want || vectors[i] != nil:
			return nil, errors.New("the embedding endpoint sent a repeated or unknown index")
		case len(item.Embedding) != size:
			return nil, fmt.Errorf("the embedding endpoint sent vectors of %d and %d dimensions", size, len(item.Embedding))
		case !simd.Normalize(item.Embedding):
			return nil, errors.New("the embedding endpoint sent an empty or zero vector")
		}
		vectors[i] = item.Embedding
	}
	return vectors, nil
}
