package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

// The endpoints here are mocks, with the statuses and messages of the servers that they are named after.

func spawnWithEndpoint(t *testing.T, stores apitest.Stores, screen apitest.Screen) *apitest.Process {
	p := apitest.Spawn(t, append(stores.Env(), apitest.ScreenedEndpoint(t, &apitest.Words{}, screen)...)...)
	p.AwaitReady()
	p.AwaitIndexed()
	return p
}

func notIndexed(memories []api.Memory) []string {
	return ids(slices.DeleteFunc(memories, func(m api.Memory) bool { return m.Indexed }))
}

func degraded(c apitest.Client, query string) bool {
	return len(apitest.Call[api.SearchResult](c, "POST", "search", api.Search{Query: query}).Degraded) > 0
}

func TestAnEndpointWithASmallWindowEmbedsALongText(t *testing.T) {
	for status, message := range map[int]string{500: "input is too large to process. increase the physical batch size", 400: "too long"} {
		t.Run(fmt.Sprint(status), func(t *testing.T) {
			p := spawnWithEndpoint(t, apitest.Embedded(t), func(w http.ResponseWriter, _ *http.Request, inputs []string) bool {
				if slices.ContainsFunc(inputs, func(input string) bool { return len(input) > 200 }) {
					http.Error(w, message, status)
					return false
				}
				return true
			})
			statements := many(20, numbered)
			statements[13].Text = strings.Repeat("rain ", 160) + strings.Repeat("car ", 60)
			equal(t, "not indexed", notIndexed(p.Remember(statements...)), []string{})
			equal(t, "the end of the long text, by meaning", bestHit(p.Client, "automobile"), []string{"m13"})
			equal(t, "a long query is degraded", degraded(p.Client, statements[13].Text), false)
			equal(t, "an outage was logged", strings.Contains(p.Log.String(), "not available"), false)
		})
	}
}

func TestARefusedTextIsLoggedCountedAndLeftAlone(t *testing.T) {
	testenv.SkipIfShort(t)
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		var refusing atomic.Bool
		var refusals atomic.Int64
		refusing.Store(true)
		p := spawnWithEndpoint(t, stores, func(w http.ResponseWriter, _ *http.Request, inputs []string) bool {
			if all := strings.Join(inputs, " "); refusing.Load() && strings.Contains(all, "contraband") {
				refusals.Add(1)
				http.Error(w, "not allowed: "+all, http.StatusBadRequest)
				return false
			}
			return true
		})
		written := p.Remember(numbered(0), says("s", "refused", "contraband in the car"), numbered(1))
		equal(t, "not indexed", notIndexed(written), []string{"refused"})
		apitest.Await(t, "it has left the line", func() bool {
			return strings.Contains(string(p.Do("GET", "/metrics", nil).Body), "\nstemma_index_lag_seconds 0\n")
		})
		before := refusals.Load()
		time.Sleep(1500 * time.Millisecond) // A memory that is in line is tried twice in this time.
		equal(t, "further tries", refusals.Load()-before, 0)
		equal(t, "log lines", strings.Count(p.Log.String(), "the embedder refuses a memory"), 1)
		equal(t, "the log quotes it", strings.Contains(p.Log.String(), "contraband"), false)
		equal(t, "counted", strings.Contains(string(p.Do("GET", "/metrics", nil).Body), "\nstemma_embedder_rejections_total 2\n"), true)
		equal(t, "by keyword", bestHit(p.Client, "contraband"), []string{"refused"})
		equal(t, "another tenant is degraded", degraded(p.In("other"), "anything"), false)

		refusing.Store(false)
		apitest.Call[api.Reindexing](p.Client, "POST", "/v1/admin/reindex", nil)
		p.AwaitIndexed()
		equal(t, "by meaning, after a reindex", bestHit(p.Client, "automobile"), []string{"refused"})
	})
}

func TestDashScopesBatchSizeIsFoundOnce(t *testing.T) {
	var refusals atomic.Int64
	p := spawnWithEndpoint(t, apitest.Embedded(t), func(w http.ResponseWriter, _ *http.Request, inputs []string) bool {
		if len(inputs) > 10 {
			refusals.Add(1)
			http.Error(w, "batch size is invalid, it should not be larger than 10.: input.contents", http.StatusBadRequest)
		}
		return len(inputs) <= 10
	})
	for _, namespace := range []string{"a", "b", "c"} {
		equal(t, "not indexed", notIndexed(p.In(namespace).Remember(many(32, numbered)...)), []string{})
	}
	equal(t, "refusals", refusals.Load(), 1)
}

func TestOllamaFinishesLoadingAfterASearchGaveUp(t *testing.T) {
	testenv.SkipIfShort(t)
	var unloaded, aborted atomic.Bool
	loaded := make(chan struct{})
	p := spawnWithEndpoint(t, apitest.Embedded(t), func(_ http.ResponseWriter, r *http.Request, _ []string) bool {
		if unloaded.Load() {
			select {
			case <-loaded:
			case <-r.Context().Done():
				aborted.Store(true)
			}
		}
		return true
	})
	p.Remember(says("s", "car", "a red car"), numbered(0))
	unloaded.Store(true)
	equal(t, "degraded during the load", degraded(p.Client, "red"), true)
	equal(t, "by keyword during the load", bestHit(p.Client, "red"), []string{"car"})
	close(loaded)
	p.AwaitIndexed()
	equal(t, "the load was aborted", aborted.Load(), false)
	equal(t, "by meaning after it", bestHit(p.Client, "automobile"), []string{"car"})
}

func TestAnAccountWithoutCreditIsNamed(t *testing.T) {
	testenv.SkipIfShort(t)
	var spent atomic.Bool
	p := spawnWithEndpoint(t, apitest.Embedded(t), func(w http.ResponseWriter, _ *http.Request, _ []string) bool {
		if spent.Load() {
			http.Error(w, `{"error": {"type": "insufficient_quota", "code": "insufficient_quota"}}`, http.StatusTooManyRequests)
			return false
		}
		return true
	})
	spent.Store(true)
	equal(t, "not indexed", notIndexed(p.Remember(says("s", "car", "a red car"))), []string{"car"})
	apitest.Await(t, "the log names the cause", func() bool { return strings.Contains(p.Log.String(), "out of credit") })
	spent.Store(false)
	p.AwaitIndexed()
	equal(t, "by meaning, with credit", bestHit(p.Client, "automobile"), []string{"car"})
}
