package e2e

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

func manyKeys(n int) string {
	keys := make([]string, n)
	for i := range keys {
		keys[i] = fmt.Sprintf(`"k%d":0`, i)
	}
	return strings.Join(keys, ",")
}

// What these bodies cost is measured by bench/fairness.
func TestHostileBodiesAreRefusedByName(t *testing.T) {
	s := apitest.Start(t, apitest.Embedded(t))
	crowded := list(2000, "{}")
	hollow := `{"text":"t","entities":` + list(1000, "{}") + `}`
	for _, c := range []struct{ path, body, code, detail string }{
		{"memories/batch", `{"memories":` + crowded + `}`, "invalid", "memories: has 2000 items"},
		{"entities/batch", `{"entities":` + crowded + `}`, "invalid", "entities: has 2000 items"},
		{"relations/batch", `{"relations":` + crowded + `}`, "invalid", "relations: has 2000 items"},
		{"memories", `{"text":"t","entities":[{"aliases":` + crowded + `}]}`, "invalid", "entities[0].aliases: has 2000 items"},
		{"search", `{"query":"q","tags":` + crowded + `}`, "invalid", "tags: has 2000 items"},
		{"skill-compounding", `{"projects":` + crowded + `}`, "invalid", "projects: has 2000 items"},
		{"memories/batch", `{"memories":` + list(50, hollow) + `}`, "invalid", "memories[0].entities[0]: expected required property name"},
		{"memories/batch", `{"memories":` + list(50, hollow) + `,"memories":[]}`, "invalid", "body: holds a great many items"},
		{"prune", `{` + manyKeys(10_000) + `}`, "invalid", "k0: is not a field of this request"},
		{"memories", `{"text":` + crowded + `}`, "invalid", "text: expected string"},
		{"memories", `{"text":"t","metadata":{"a":` + list(9000, "1") + `}}`, "invalid", "metadata: is 18007 bytes long"},
		{"memories", `{"text":"t","metadata":` + nested(2000) + `}`, "invalid", "metadata: is nested 2000 levels deep"},
		{"memories", `{"text":"t","metadata":` + nested(10_001) + `}`, "malformed", "body: "},
		{"memories", `{"text":"t","metadata":{"a":1e999}}`, "malformed", "body: the number 1e999"},
		{"import", `{` + quoted(10_000) + `:0}`, "invalid", "line 1: unknown field"},
		{"import", `{"text":"t","ENTITIES":` + crowded + `}`, "invalid", "line 1: entities: has 2000 items"},
		{"import", `{"type":"memory","statements":` + list(20_000, "{}") + `}`, "invalid", "line 1: body: holds a great many items"},
	} {
		if p := apitest.Decode[api.Problem](t, s.Do("POST", c.path, c.body)); p.Code != c.code || !strings.HasPrefix(p.Detail, c.detail) || len(p.Detail) > 500 {
			t.Errorf("%s %.60s: got %s, %.600s; want %s, %s", c.path, c.body, p.Code, p.Detail, c.code, c.detail)
		}
	}
	equal(t, "namespaces after the refusals", apitest.All[api.Namespace](s.Client, "/v1/namespaces"), nil)

	metadata := `{"tags":` + list(8000, "1") + `}`
	stored := apitest.Call[api.Memory](s.Client, "POST", "memories", `{"text":"t","metadata":`+metadata+`}`)
	equal(t, "metadata with a long list", string(stored.Metadata), metadata)
}

// postMCP sends a body to the test's own server, whatever host and origin it claims.
func postMCP(t *testing.T, c apitest.Client, host, origin, body string) (status int, reply string) {
	t.Helper()
	request, _ := http.NewRequest("POST", c.URL+"/mcp?namespace="+c.Namespace, strings.NewReader(body))
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Authorization": {"Bearer " + c.Key}}
	request.Host = host
	if origin != "" {
		request.Header.Set("Origin", origin)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Error(err)
		return 0, ""
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(data)
}

func rememberCall(arguments string) string {
	return `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"remember","arguments":` + arguments + `}}`
}

func TestHostileToolCallsAreRefused(t *testing.T) {
	s := apitest.Start(t, apitest.Embedded(t))
	for _, c := range []struct {
		body   string
		status int
		want   string
	}{
		{list(1001, `{"jsonrpc":"2.0","id":1,"method":"ping"}`), 400, "batch: has 1001 items"},
		{`{"jsonrpc":"2.0","id":1,"method":"ping","params":{"_meta":{` + manyKeys(20_000) + `}}}`, 400, "keys and values"},
		{rememberCall(`{"text":"t","tags":` + list(30_000, `"t"`) + `}`), 200, "invalid: tags: has 30000 items"},
		{rememberCall(`{"text":"t","metadata":{"a":` + list(30_000, "{}") + `}}`), 200, "invalid: metadata: holds"},
		{rememberCall(`{"text":"t",` + manyKeys(20_000) + `}`), 200, "invalid: arguments: holds"},
		{rememberCall(`{"text":"t","tags":` + list(1000, quoted(512)) + `,"metadata":{"a":` + list(8000, "1") + `}}`), 200, `"version":1`},
	} {
		if status, reply := postMCP(t, s.Client, "", "", c.body); status != c.status || !strings.Contains(reply, c.want) {
			t.Errorf("%.120s: got %d %.300s; want %d with %q", c.body, status, reply, c.status, c.want)
		}
	}
}

func TestAPageCannotCallToolsEvenWithAKey(t *testing.T) {
	s := apitest.NewServer(t, apitest.Embedded(t))
	s.HTTP.Keys, _ = access.ParseKeys("public:admin:*")
	s.Key = "public"
	s.Restart()
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{"", "", 200}, {"", s.URL, 200}, {"memory.example", "", 200}, {"memory.example", "https://memory.example", 200},
		{"", "https://page.example", 403}, {"", "null", 403}, {"", "http://127.0.0.1:1", 403}, {"rebound.example:8080", "http://rebound.example:8080", 403},
	} {
		if status, _ := postMCP(t, s.Client, c.host, c.origin, rememberCall(`{"text":"t"}`)); status != c.want {
			t.Errorf("Host %q and Origin %q: got %d, want %d", c.host, c.origin, status, c.want)
		}
	}
}
