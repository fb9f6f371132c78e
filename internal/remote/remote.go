// Package remote calls a model over HTTP. Its errors name the setting to check,
// and never quote a text, a key, a URL or a reply.
package remote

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
)

const maxReplyBytes = 32 << 20

var client = &http.Client{
	// A redirect would carry the texts, and perhaps the key, somewhere else.
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// Role is how errors speak of an endpoint.
type Role struct {
	// Name is like "the embedding endpoint", and Setting like "STEMMA_EMBEDDER".
	Name, Setting string
}

// Endpoint is one route of a server.
type Endpoint struct {
	Role Role
	// URL is the base, such as http://host/v1, and Path is added to it.
	URL, Path string
	// APIKey is sent as a bearer token unless empty.
	APIKey string
}

// CheckURL refuses a URL that no request could be sent to.
func (e Endpoint) CheckURL() error {
	_, err := e.target()
	return err
}

func (e Endpoint) target() (string, error) {
	base, err := url.Parse(e.URL)
	if err != nil || base.Host == "" || (base.Scheme != "http" && base.Scheme != "https") {
		return "", fmt.Errorf("%s's URL must look like http://host/v1; check %s_URL", e.Role.Name, e.Role.Setting)
	}
	return base.JoinPath(e.Path).String(), nil
}

// Post sends a request as JSON, once. Its errors tell Retry whether and when to repeat it.
func (e Endpoint) Post(ctx context.Context, request any) ([]byte, error) {
	target, err := e.target()
	if err != nil {
		return nil, backoff.Permanent(err)
	}
	body, err := json.Marshal(request)
	if err != nil {
		return nil, backoff.Permanent(err)
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, target, bytes.NewReader(body))
	if err != nil {
		return nil, backoff.Permanent(e.Role.NoReply(err))
	}
	req.Header.Set("Content-Type", "application/json")
	if key := strings.TrimSpace(e.APIKey); key != "" {
		req.Header.Set("Authorization", "Bearer "+key)
	}
	resp, err := client.Do(req)
	if err != nil {
		return nil, e.Role.NoReply(err)
	}
	defer resp.Body.Close()

	if resp.StatusCode != http.StatusOK {
		refused := readRefusal(e.Role, resp)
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
		return nil, e.Role.NoReply(err)
	}
	return reply, nil
}

// NoReply keeps only the causes that can't quote the URL or the reply.
func (r Role) NoReply(err error) error {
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
	return fmt.Errorf("no reply from %s: %w", r.Name, cause)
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
