package apitest

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/stemma-memory/stemma/api"
)

// patience is how long a test waits for what must happen. It only ends a test that would hang.
const patience = 2 * time.Minute

// T is what a client needs of a test or of a property check.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Client calls a service.
type Client struct {
	T         T
	URL       string
	Namespace string
	// Key is sent as a bearer token.
	Key string
}

// Reply is a response, read whole.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
}

// In returns a client for another namespace.
func (c Client) In(namespace string) Client {
	c.Namespace = namespace
	return c
}

// Try sends a request. A path without a leading slash is in the namespace. A
// string body is sent as it is, and any other but nil as JSON.
func (c Client) Try(method, path string, body any) (Reply, error) {
	if !strings.HasPrefix(path, "/") {
		path = strings.TrimSuffix("/v1/namespaces/"+url.PathEscape(c.Namespace)+"/"+path, "/")
	}
	var content []byte
	if text, ok := body.(string); ok {
		content = []byte(text)
	} else if body != nil {
		content, _ = json.Marshal(body)
	}
	request, err := http.NewRequest(method, c.URL+path, bytes.NewReader(content))
	if err != nil {
		return Reply{}, err
	}
	if c.Key != "" {
		request.Header.Set("Authorization", "Bearer "+c.Key)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return Reply{}, err
	}
	defer response.Body.Close()
	content, err = io.ReadAll(response.Body)
	return Reply{response.StatusCode, response.Header, content}, err
}

// Do is Try for a service that must answer.
func (c Client) Do(method, path string, body any) Reply {
	c.T.Helper()
	reply, err := c.Try(method, path, body)
	if err != nil {
		c.T.Fatalf("%s %s: %v", method, path, err)
	}
	return reply
}

// Call is Do for a request that must succeed.
func Call[Out any](c Client, method, path string, body any) Out {
	c.T.Helper()
	reply := c.Do(method, path, body)
	if reply.Status >= 300 {
		c.T.Fatalf("%s %s: %d %s", method, path, reply.Status, reply.Body)
	}
	return Decode[Out](c.T, reply)
}

// Decode reads a reply's JSON.
func Decode[Out any](t T, reply Reply) (out Out) {
	t.Helper()
	if err := json.Unmarshal(reply.Body, &out); err != nil {
		t.Fatalf("%v in %.300s", err, reply.Body)
	}
	return out
}

// All reads every page of a list.
func All[Item any](c Client, path string) []Item {
	c.T.Helper()
	separator := "?"
	if strings.Contains(path, "?") {
		separator = "&"
	}
	var items []Item
	for cursor := ""; ; {
		page := Call[api.Page[Item]](c, "GET", path+separator+"limit=1000&cursor="+cursor, nil)
		items = append(items, page.Items...)
		cursor = page.NextCursor
		if cursor == "" {
			return items
		}
	}
}

// Remember writes statements in batches, and returns their memories.
func (c Client) Remember(statements ...api.Statement) []api.Memory {
	c.T.Helper()
	var memories []api.Memory
	for batch := range slices.Chunk(statements, 1000) {
		memories = append(memories, Call[api.BatchResult](c, "POST", "memories/batch", api.Batch{Memories: batch}).Items...)
	}
	return memories
}

// Says is the statement of a source about a memory.
func Says(source, id, text string, parents ...string) api.Statement {
	return api.Statement{ID: &id, Text: text, Origin: api.Origin{SourceID: &source}, DerivedFrom: parents}
}

// Find returns the ids of a search's hits.
func (c Client) Find(search api.Search) []string {
	c.T.Helper()
	ids := []string{}
	for _, hit := range Call[api.SearchResult](c, "POST", "search", search).Hits {
		ids = append(ids, hit.Memory.ID)
	}
	return ids
}

// Stats returns the namespace's.
func (c Client) Stats() api.Stats {
	c.T.Helper()
	return Call[api.Stats](c, "GET", "stats", nil)
}

// Await polls until a condition holds.
func Await(t T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// AwaitReady waits until the service has started.
func (c Client) AwaitReady() {
	c.T.Helper()
	Await(c.T, "the service is ready", func() bool {
		reply, _ := c.Try("GET", "/readyz", nil)
		return reply.Status == http.StatusOK
	})
}

// AwaitIndexed waits until nothing is degraded and the namespace has no index work left.
func (c Client) AwaitIndexed() {
	c.T.Helper()
	Await(c.T, "the index has caught up", func() bool {
		ready, _ := c.Try("GET", "/readyz", nil)
		return bytes.Contains(ready.Body, []byte(`"status":"ok"`)) && c.Stats().PendingIndex == 0
	})
}
