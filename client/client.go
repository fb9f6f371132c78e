// Package client calls a Stemma service. A refusal is returned as an *api.Problem.
package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/stemma-memory/stemma/api"
)

// DefaultURL is where a service listens unless it is told otherwise.
const DefaultURL = "http://127.0.0.1:8080"

// Client calls one service. It is safe for concurrent use, and its zero value calls DefaultURL.
type Client struct {
	URL string
	// APIKey is sent as a bearer token, if it is set.
	APIKey string
	// HTTP is http.DefaultClient if nil.
	HTTP *http.Client
}

// Code returns the code of a refusal, such as "not_found", or "" for any other error.
func Code(err error) string {
	if p, ok := errors.AsType[*api.Problem](err); ok {
		return p.Code
	}
	return ""
}

// Key says what the client's key may do in a namespace.
func (c *Client) Key(ctx context.Context, namespace string) (api.Key, error) {
	response, err := c.send(ctx, http.MethodGet, "/v1/key", url.Values{"namespace": {namespace}}, nil, "")
	if err != nil {
		return api.Key{}, err
	}
	return decode[api.Key](response)
}

// Ready says what the service runs on. A service that is down is no error; Status says so.
func (c *Client) Ready(ctx context.Context) (r api.Readiness, err error) {
	response, err := c.send(ctx, http.MethodGet, "/readyz", nil, nil, "")
	if err != nil {
		return r, err
	}
	if response.StatusCode == http.StatusServiceUnavailable {
		response.StatusCode = http.StatusOK
	}
	return decode[api.Readiness](response)
}

// Namespaces yields those that hold anything and that the key may read.
func (c *Client) Namespaces(ctx context.Context) iter.Seq2[api.Namespace, error] {
	return list[api.Namespace](ctx, c, "/v1/namespaces", nil)
}

// Verify compares the index with the record.
func (c *Client) Verify(ctx context.Context, v api.Verification) (api.Drift, error) {
	return post[api.Drift](ctx, c, "/v1/admin/verify", v)
}

// Reindex rebuilds the index while search goes on.
func (c *Client) Reindex(ctx context.Context) (api.Reindexing, error) {
	return post[api.Reindexing](ctx, c, "/v1/admin/reindex", struct{}{})
}

func (c *Client) send(ctx context.Context, method, path string, query url.Values, body io.Reader, contentType string) (*http.Response, error) {
	target := strings.TrimSuffix(cmp.Or(c.URL, DefaultURL), "/") + path
	if len(query) > 0 {
		target += "?" + query.Encode()
	}
	request, err := http.NewRequestWithContext(ctx, method, target, body)
	if err != nil {
		return nil, err
	}
	if contentType != "" {
		request.Header.Set("Content-Type", contentType)
	}
	if c.APIKey != "" {
		request.Header.Set("Authorization", "Bearer "+c.APIKey)
	}
	return cmp.Or(c.HTTP, http.DefaultClient).Do(request)
}

// refusal reads and closes the body of a response that is no success.
func refusal(response *http.Response) error {
	if response.StatusCode < http.StatusMultipleChoices {
		return nil
	}
	defer response.Body.Close()
	var p api.Problem
	if json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&p) != nil || p.Code == "" {
		return fmt.Errorf("the server answered %s, and not as Stemma does; check the URL", response.Status)
	}
	return &p
}

func decode[Out any](response *http.Response) (out Out, err error) {
	if err := refusal(response); err != nil {
		return out, err
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(&out); err != nil {
		return out, fmt.Errorf("read the reply: %w", err)
	}
	_, _ = io.Copy(io.Discard, response.Body) // So that the connection is used again.
	return out, nil
}

func bodiless[Out any](ctx context.Context, c *Client, method, path string, query url.Values) (out Out, err error) {
	response, err := c.send(ctx, method, path, query, nil, "")
	if err != nil {
		return out, err
	}
	return decode[Out](response)
}

func get[Out any](ctx context.Context, c *Client, path string, query url.Values) (Out, error) {
	return bodiless[Out](ctx, c, http.MethodGet, path, query)
}

func post[Out, In any](ctx context.Context, c *Client, path string, in In) (Out, error) {
	return withBody[Out](ctx, c, http.MethodPost, path, in)
}

func withBody[Out, In any](ctx context.Context, c *Client, method, path string, in In) (out Out, err error) {
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(in); err != nil {
		return out, err
	}
	response, err := c.send(ctx, method, path, nil, &body, "application/json")
	if err != nil {
		return out, err
	}
	return decode[Out](response)
}

// stream returns a response's body, for the caller to close.
func (c *Client) stream(ctx context.Context, path string, query url.Values) (io.ReadCloser, error) {
	response, err := c.send(ctx, http.MethodGet, path, query, nil, "")
	if err == nil {
		err = refusal(response)
	}
	if err != nil {
		return nil, err
	}
	return response.Body, nil
}

// upload sends JSON Lines.
func upload[Out any](ctx context.Context, c *Client, path string, query url.Values, lines io.Reader) (out Out, err error) {
	response, err := c.send(ctx, http.MethodPost, path, query, lines, "application/x-ndjson")
	if err != nil {
		return out, err
	}
	return decode[Out](response)
}

func list[Item any](ctx context.Context, c *Client, path string, query url.Values) iter.Seq2[Item, error] {
	return pages(func(cursor string, limit int) (api.Page[Item], error) {
		return get[api.Page[Item]](ctx, c, path, with(query, "cursor", cursor, "limit", strconv.Itoa(limit)))
	})
}

// pages yields the items of every page, and ends after an error.
func pages[Item any](fetch func(cursor string, limit int) (api.Page[Item], error)) iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		// A short first page serves a caller that stops early.
		for cursor, limit := "", 100; ; limit = 1000 {
			page, err := fetch(cursor, limit)
			if err != nil {
				yield(*new(Item), err)
				return
			}
			for _, item := range page.Items {
				if !yield(item, nil) {
					return
				}
			}
			cursor = page.NextCursor
			if cursor == "" {
				return
			}
		}
	}
}

// with returns a copy of a query with more pairs of a name and a value, leaving out the empty ones.
func with(query url.Values, pairs ...string) url.Values {
	merged := url.Values{}
	for name := range query {
		merged[name] = query[name]
	}
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			merged.Set(pairs[i], pairs[i+1])
		}
	}
	return merged
}
