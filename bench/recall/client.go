package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/stemma-memory/stemma/api"
)

// patience bounds one request, and one wait for the index.
const patience = 15 * time.Minute

type client struct{ url string }

func within(namespace, path string) string {
	return "/v1/namespaces/" + url.PathEscape(namespace) + path
}

func get[Reply any](ctx context.Context, c client, path string) (Reply, error) {
	return send[Reply](ctx, c, http.MethodGet, path, nil)
}

func post[Reply, Body any](ctx context.Context, c client, path string, body Body) (reply Reply, err error) {
	encoded, err := json.Marshal(body)
	if err != nil {
		return reply, err
	}
	return send[Reply](ctx, c, http.MethodPost, path, encoded)
}

func send[Reply any](ctx context.Context, c client, method, path string, body []byte) (reply Reply, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, c.url+path, bytes.NewReader(body))
	if err != nil {
		return reply, err
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return reply, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		return reply, err
	}
	if response.StatusCode >= 300 {
		return reply, fmt.Errorf("%s %s: %s: %s", method, path, response.Status, bytes.TrimSpace(answer))
	}
	if err := json.Unmarshal(answer, &reply); err != nil {
		return reply, fmt.Errorf("%s %s: %w", method, path, err)
	}
	return reply, nil
}

// awaitIndex returns when the index has nothing of a namespace left to write or purge.
func (c client) awaitIndex(ctx context.Context, namespace string) error {
	for deadline := time.Now().Add(patience); ; time.Sleep(250 * time.Millisecond) {
		stats, err := get[api.Stats](ctx, c, within(namespace, "/stats"))
		if err != nil || stats.PendingIndex == 0 {
			return err
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("%s: pending_index is still %d after %v; see /readyz", namespace, stats.PendingIndex, patience)
		}
	}
}
