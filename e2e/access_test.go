package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/metrics"
	"github.com/stemma-memory/stemma/service"
)

const testKeys = "k3y-root:admin:*,k3y-read:read:team-*,k3y-write:write:team-*,k3y-admin:admin:team-*,k3y-foreign:admin:other,k3y-all:write:*"

func withKey(c apitest.Client, key string) apitest.Client {
	c.Key = key
	return c
}

// allowed restates who may use a route of the namespace team-a, from the route alone.
func allowed(method, path string) []string {
	readers := []string{"k3y-root", "k3y-admin", "k3y-all", "k3y-write", "k3y-read"}
	switch {
	case strings.HasPrefix(path, "/v1/admin/"):
		return readers[:1]
	case path == "/v1/forget":
		return append(readers[:4], "k3y-foreign")
	case !strings.Contains(path, "{ns}"):
		return append(readers, "k3y-foreign")
	case strings.HasSuffix(path, "{ns}"):
		return readers[:2]
	case method == "GET" || slices.Contains([]string{"search", "extract", "context", "find"}, strings.TrimPrefix(path, "/v1/namespaces/{ns}/")):
		return readers
	}
	return readers[:4]
}

func TestNoRouteLetsAWrongKeyThrough(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.NewServer(t, stores)
		s.HTTP.Keys, _ = access.ParseKeys(testKeys)
		s.Restart()
		root := withKey(s.In("team-a"), "k3y-root")
		root.Remember(says("m", "m", "private"))
		root.In("other").Remember(says("m", "m", "private"))
		before := string(root.Do("GET", "export", nil).Body)

		all := routes(root)
		if len(all) < 35 {
			t.Fatalf("the document has only %d routes", len(all))
		}
		for _, route := range all {
			method, pattern, _ := strings.Cut(route, " ")
			path := strings.NewReplacer("{ns}", "team-a", "{id}", "m").Replace(pattern)
			for _, key := range []string{"", "k3y-wrong", "k3y-roo", "k3y-read", "k3y-write", "k3y-all", "k3y-admin", "k3y-foreign", "k3y-root"} {
				want := http.StatusForbidden
				if !strings.Contains(testKeys, key+":") || key == "" {
					want = http.StatusUnauthorized
				}
				if slices.Contains(allowed(method, pattern), key) || pattern == "/healthz" || pattern == "/readyz" {
					// It gets past the guard, and an unknown parameter then keeps it from changing anything.
					if got := withKey(root, key).Do(method, path+"?unknown=1", nil).Status; got != http.StatusUnprocessableEntity && got != http.StatusOK {
						t.Errorf("%s with %q: got %d, want it let through", route, key, got)
					}
				} else if reply := withKey(root, key).Do(method, path, nil); reply.Status != want || reply.Header.Get("Content-Type") != "application/problem+json" {
					t.Errorf("%s with %q: got %d %s, want %d", route, key, reply.Status, reply.Body, want)
				}
			}
		}
		equal(t, "the namespace afterwards", string(root.Do("GET", "export", nil).Body), before)

		foreign := withKey(root, "k3y-foreign")
		equal(t, "the namespaces that a key sees", apitest.All[api.Namespace](foreign, "/v1/namespaces"), []api.Namespace{{ID: "other"}})
		for _, path := range []string{"/v1/namespaces/other%2F..%2Fteam-a/memories", "/v1/namespaces/other/../team-a/memories", "/v1/namespaces/%74eam-a/memories"} {
			if reply := foreign.Do("GET", path, nil); reply.Status < 400 {
				t.Errorf("%s: got %d %s", path, reply.Status, reply.Body)
			}
		}
		if strings.Contains(s.Log.String(), "k3y") {
			t.Error("the log holds a key")
		}
	})
}

func TestWithoutKeysOnlyLocalCallersAreServed(t *testing.T) {
	s := apitest.Start(t, apitest.Embedded(t))
	own := strings.TrimPrefix(s.URL, "http://")
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{own, "", 200}, {own, s.URL, 200}, {"localhost:8080", "", 200}, {"[::1]:8080", "", 200},
		{"rebound.example", "", 403}, {"localhost.example:8080", "", 403}, {own, "https://page.example", 403}, {own, "null", 403}, {own, "http://127.0.0.1:1", 403},
	} {
		// Whatever the headers say, the request goes to the test's own server.
		request, _ := http.NewRequest("POST", s.URL+"/v1/namespaces/n/search", strings.NewReader(`{"query": "q"}`))
		request.Host = c.host
		if c.origin != "" {
			request.Header.Set("Origin", c.origin)
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		if response.Body.Close(); response.StatusCode != c.want {
			t.Errorf("Host %q and Origin %q: got %d, want %d", c.host, c.origin, response.StatusCode, c.want)
		}
	}
	for _, addr := range []string{"0.0.0.0:0", ":0"} {
		refusesToStart(t, "set STEMMA_API_KEYS", "STEMMA_ADDR="+addr, "STEMMA_DATA_DIR="+t.TempDir())
	}
}

func TestMetrics(t *testing.T) {
	s, words := apitest.NewServer(t, apitest.Embedded(t)), &apitest.Words{}
	s.HTTP.Metrics = metrics.New()
	s.Restart(func(c *service.Config) { c.Embedder = s.HTTP.Metrics.Time(words) })
	for i := range 3 {
		s.In(name("tenant", i)).Find(api.Search{Query: "q"})
		s.Do("GET", name("/tenant", i), nil)
	}
	words.Down.Store(true)
	s.Remember(says("tenant", "tenant", "waits for its vector"))

	report := string(s.Do("GET", "/metrics", nil).Body)
	for _, want := range []string{
		`stemma_requests_total{route="POST /v1/namespaces/:ns/search",status="200"} 3`, `stemma_requests_total{route="unknown",status="404"} 3`,
		`stemma_request_duration_seconds_count{route="POST /v1/namespaces/:ns/search"} 3`,
		// Six lines of small talk profile the model.
		`stemma_embedder_duration_seconds_count{input="query",outcome="ok"} 9`, "stemma_index_pending 1\n", "\nstemma_index_lag_seconds ",
	} {
		if !strings.Contains(report, want) {
			t.Errorf("the report lacks %s", want)
		}
	}
	if strings.Contains(report, "tenant") {
		t.Error("a label holds a name that a caller chose")
	}
}

func TestAnUnclearDryRunDeletesNothing(t *testing.T) {
	s := apitest.Start(t, apitest.Embedded(t))
	s.Remember(says("s", "m", "stays"))
	equal(t, "a flag without a value", s.Do("DELETE", "memories/m?dry_run", nil).Status, 422)
	request, _ := http.NewRequest("DELETE", s.URL+"/v1/namespaces/test/memories/m", strings.NewReader(`{"dry_run": true}`))
	request.ContentLength = -1
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	equal(t, "a body of unknown length", response.StatusCode, 422)
	equal(t, "the memory", s.Do("GET", "memories/m", nil).Status, 200)
}
