package mcpapi_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/mcpapi"
)

// serveEcho serves the tools on an API that answers with the memory "HOST AUTHORIZATION PATH".
func serveEcho(t *testing.T) *httptest.Server {
	echo := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "/broken/") {
			panic("secret text")
		}
		_ = json.NewEncoder(w).Encode(api.Memory{ID: r.Host + " " + r.Header.Get("Authorization") + " " + r.URL.EscapedPath()})
	})
	server := httptest.NewServer(mcpapi.Handler(echo, func(r *http.Request) string { return r.URL.Query().Get("namespace") }))
	t.Cleanup(server.Close)
	return server
}

// postRemember calls the tool without a handshake, as a client does whose handshake another replica answered.
func postRemember(server *httptest.Server, namespace, text string) (status int, body string) {
	call := `{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "remember", "arguments": {"text": "` + text + `"}}}`
	r := httptest.NewRequest(http.MethodPost, server.URL+"/mcp?namespace="+namespace, strings.NewReader(call))
	r.RequestURI, r.Host = "", "memory.example"
	r.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Authorization": {"Bearer key-" + namespace}}
	response, err := server.Client().Do(r)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(data)
}

func TestConcurrentCallersKeepTheirOwnHostKeyAndNamespace(t *testing.T) {
	server := serveEcho(t)
	var callers sync.WaitGroup
	for i := range 20 {
		callers.Go(func() {
			namespace := fmt.Sprint("team%2F", i)
			want := fmt.Sprintf(`"memory.example Bearer key-%s /v1/namespaces/%[1]s/memories"`, namespace)
			if _, body := postRemember(server, namespace, "x"); !strings.Contains(body, want) {
				t.Errorf("got %s, want %s in it", body, want)
			}
		})
	}
	callers.Wait()
}

func TestBodyLimit(t *testing.T) {
	server := serveEcho(t)
	status, _ := postRemember(server, "a", strings.Repeat("x", 5<<20))
	same(t, "status of 5 MiB", status, http.StatusOK)
	status, _ = postRemember(server, "a", strings.Repeat("x", 16<<20))
	same(t, "status of over 16 MiB", status, http.StatusRequestEntityTooLarge)
}

func TestPanicBecomesAToolError(t *testing.T) {
	if _, body := postRemember(serveEcho(t), "broken", "x"); !strings.Contains(body, `"isError":true`) || strings.Contains(body, "secret") {
		t.Errorf("got %s, want a tool error without the panic's text", body)
	}
}
