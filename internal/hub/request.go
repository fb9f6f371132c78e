package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/cenkalti/backoff/v5"
)

const (
	maxTries     = 4
	maxRedirects = 10
)

// An ETag is the SHA-256 of a large file, or the Git blob hash of a small one.
var checksumTag = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)

// remoteFile is what the hub says about a file.
type remoteFile struct {
	name, url, commit, checksum string
	size                        int64
}

func (c *Client) describe(ctx context.Context, model, revision, name string) (remoteFile, error) {
	address := func(revision string) string {
		return strings.Join([]string{c.endpoint, model, "resolve", revision, name}, "/")
	}
	file := remoteFile{name: name}
	err := c.retry(ctx, name, func() error {
		ctx, cancel := context.WithTimeoutCause(ctx, c.timeout, c.stalled())
		defer cancel()
		resp, err := c.send(ctx, http.MethodHead, address(revision), 0)
		if err != nil {
			return err
		}
		resp.Body.Close()
		header := resp.Header
		file.commit = header.Get("X-Repo-Commit")
		file.checksum = strings.Trim(strings.TrimPrefix(cmp.Or(header.Get("X-Linked-Etag"), header.Get("Etag")), "W/"), `"`)
		file.size, err = strconv.ParseInt(cmp.Or(header.Get("X-Linked-Size"), header.Get("Content-Length")), 10, 64)
		if err != nil || file.size < 0 || !commitHash.MatchString(file.commit) || !checksumTag.MatchString(file.checksum) {
			return backoff.Permanent(errors.New("the hub gave no revision, size or checksum: check HF_ENDPOINT"))
		}
		return nil
	})
	file.url = address(file.commit)
	return file, err
}

func (c *Client) stalled() error { return fmt.Errorf("the connection was silent for %s", c.timeout) }

func (c *Client) retry(ctx context.Context, name string, attempt func() error) error {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.Multiplier = c.firstPause, 2
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		err := attempt()
		if err != nil && ctx.Err() == nil {
			c.logger.WarnContext(ctx, "a download attempt failed", "file", name, "error", err)
		}
		return struct{}{}, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxTries(maxTries), backoff.WithMaxElapsedTime(0))
	return err
}

// send asks for a file from offset onwards, and turns a refusal into an error.
func (c *Client) send(ctx context.Context, method, address string, offset int64) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil || req.URL.Host == "" {
		return nil, backoff.Permanent(errors.New("HF_ENDPOINT must look like https://host"))
	}
	req.Header.Set("Accept-Encoding", "identity") // sizes and offsets count the file's own bytes
	if c.token != "" {
		req.Header.Set("Authorization", "Bearer "+c.token)
	}
	if offset > 0 {
		req.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	resp, err := (&http.Client{CheckRedirect: checkRedirect}).Do(req)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // the URL of a redirect holds a signature
	}
	if err != nil {
		return nil, err
	}
	if resp.StatusCode < http.StatusBadRequest {
		return resp, nil
	}
	resp.Body.Close()
	err = fmt.Errorf("the hub answered %d %s", resp.StatusCode, http.StatusText(resp.StatusCode))
	switch resp.StatusCode {
	case http.StatusUnauthorized, http.StatusForbidden:
		err = backoff.Permanent(fmt.Errorf("%w: check the name, and HF_TOKEN if the model is private", err))
	case http.StatusNotFound:
		err = backoff.Permanent(fmt.Errorf("%w: check that this names a sentence-transformers model with safetensors weights", err))
	}
	return nil, err
}

// checkRedirect keeps the token on the hub. net/http alone would pass it to a
// subdomain or another port.
func checkRedirect(req *http.Request, via []*http.Request) error {
	if len(via) >= maxRedirects {
		return errors.New("too many redirects")
	}
	if hub := via[0].URL; req.URL.Scheme == hub.Scheme && req.URL.Host == hub.Host {
		return nil
	}
	if req.Method == http.MethodHead && req.Response.Header.Get("X-Linked-Etag") != "" {
		return http.ErrUseLastResponse // the hub describes a large file as it redirects to storage
	}
	req.Header.Del("Authorization")
	return nil
}
