package process

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// client keeps a connection for each of many callers, and asks for no
// compression, whose buffers would swamp what /metrics says a request allocates.
var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64, DisableCompression: true}}

// Reply is what a request got.
type Reply struct {
	Status int
	// Size counts the whole body, of which Head is the start.
	Size int
	Head string
}

// Err is nil for a success.
func (r Reply) Err() error {
	if r.Status < 300 {
		return nil
	}
	return fmt.Errorf("%d %s", r.Status, strings.TrimSpace(r.Head))
}

// Send makes a request, and reads the reply to its end without keeping it. Any status is a reply.
func Send(ctx context.Context, method, url string, body []byte) (Reply, error) {
	request, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body))
	if err != nil {
		return Reply{}, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream") // MCP demands both.
	response, err := client.Do(request)
	if err != nil {
		return Reply{}, err
	}
	defer response.Body.Close()
	head, err := io.ReadAll(io.LimitReader(response.Body, 2048))
	if err != nil {
		return Reply{}, err
	}
	rest, err := io.Copy(io.Discard, response.Body)
	return Reply{response.StatusCode, len(head) + int(rest), string(head)}, err
}

// Download returns the body of a successful GET.
func Download(ctx context.Context, url string) ([]byte, error) {
	return call(ctx, http.MethodGet, url, nil)
}

// IsToolError reports whether an MCP call was refused, which that protocol says with the status 200.
func (r Reply) IsToolError() bool {
	return strings.Contains(r.Head, `"jsonrpc"`) && (strings.Contains(r.Head, `"isError":true`) || strings.Contains(r.Head, `"error":{`))
}
