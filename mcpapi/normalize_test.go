package mcpapi_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

func TestLooseArgumentsAreUnderstood(t *testing.T) {
	s, a := start(t, overHTTP)
	a.call("remember", `{"id": "green", "text": "Green tea", "tags": "a", "metadata": "{\"n\": 9007199254740993}", "claim": "{\"key\": \"cups\", \"value\": 2}"}`)
	a.call("remember", `{"id": "black", "text": "Black tea", "tags": "[\"2026\", \"[draft]\"]", "metadata": {"user_id": ""}}`)
	same(t, "claim", apitest.Call[api.Memory](s.Client, "GET", "memories/green", nil).Claim, &api.Claim{Key: "cups", Value: "2"})
	for arguments, want := range map[string]string{
		`"limit": 1.0`: "green", `"limit": "1"`: "green", `"limit": "1.0", "min_confidence": "0.1"`: "green",
		`"tags": "a", "kinds": "note"`: "green", `"tags": "2026"`: "black", `"tags": "[draft]"`: "black", `"tags": [2026]`: "black",
		`"filter": "{\"n\": 9007199254740993}"`: "green", `"filter": {"user_id": ""}`: "black",
		`"filter": "{}", "tags": "[]", "limit": 1`: "green",
	} {
		same(t, arguments, ids(a.call("search", `{"query": "green tea", `+arguments+`}`).Hits), []string{want})
	}
	const message = `{"role": "user", "content": "Hello"}`
	for _, messages := range []string{message, fmt.Sprintf("%q", "["+message+"]"), fmt.Sprintf("[%q]", message)} {
		same(t, messages, a.call("add_messages", `{"conversation_id": 7, "messages": `+messages+`}`).Turns, 1)
	}
}

func TestATimeNeedsNoZone(t *testing.T) {
	s, a := start(t, overHTTP)
	observed := func(id string) string {
		return apitest.Call[api.Memory](s.Client, "GET", "memories/"+id, nil).Provenance.ObservedAt.UTC().Format(time.RFC3339)
	}
	for i, c := range []struct{ at, zone, want string }{
		{"2025-03-02T09:15:00", "", "2025-03-02T09:15:00Z"},
		{"2025-03-02 09:15", "Asia/Shanghai", "2025-03-02T01:15:00Z"},
		{"2025-03-02 09:15+01:00", "Asia/Shanghai", "2025-03-02T08:15:00Z"},
		{"2025-03-02", "Asia/Shanghai", "2025-03-01T16:00:00Z"},
	} {
		m := a.call("remember", fmt.Sprintf(`{"text": "Note %d", "observed_at": %q, "time_zone": %q, "expires_at": "never"}`, i, c.at, c.zone))
		same(t, c.at, observed(m.ID), c.want)
	}
	said := a.call("add_messages", `{"conversation_id": "c", "time_zone": "Asia/Shanghai", "messages": [{"role": "user", "content": "I live in Lisbon", "at": "2025-03-02T09:15:00"}]}`)
	same(t, "a message's time", observed(said.Facts[0].ID), "2025-03-02T01:15:00Z")
	same(t, "hits as of a time", len(a.call("search", `{"query": "note", "as_of": "2025-03-02T00:30:00"}`).Hits), 1)
}

func TestWhatCannotBeUnderstoodIsRefusedByName(t *testing.T) {
	_, a := start(t, overHTTP)
	for arguments, want := range map[string]string{
		`"limit": 1.5`:                                      "invalid: limit: must be a whole number",
		`"limit": 1e99`:                                     "invalid: limit: must be a whole number",
		`"limit": "many"`:                                   "invalid: limit: must be a whole number",
		`"min_confidence": "high"`:                          "invalid: min_confidence: must be a number",
		`"filter": "user_id=ada"`:                           "invalid: filter: must be a JSON object",
		`"filter": "{\"a\": \"\\ud800\"}"`:                  "invalid: filter: ",
		`"tags": [["a"]]`:                                   "invalid: tags[0]: must be a string",
		`"as_of": "yesterday"`:                              "invalid: as_of: is not a time",
		`"time_zone": "Shanghai"`:                           "invalid: time_zone: ",
		`"limt": ""`:                                        "limt",
		`"tags": "[` + strings.Repeat("1,", 1000) + `1]"`:   "invalid: tags: has 1001 items",
		`"tags": "[` + strings.Repeat("1,", 30_000) + `1]"`: "invalid: tags: holds",
	} {
		a.refused("search", `{"query": "tea", `+arguments+`}`, want)
	}
}

func TestEmptyArgumentsClearNothing(t *testing.T) {
	s, a := start(t, overHTTP)
	a.call("remember", `{"id": "m", "text": "Tea", "source_id": "chat", "tags": ["a"], "metadata": {"n": 1}}`)
	a.call("remember", `{"id": "m", "text": "Tea", "source_id": "chat", "tags": [], "metadata": {}}`)
	m := apitest.Call[api.Memory](s.Client, "GET", "memories/m", nil)
	same(t, "tags and metadata", fmt.Sprintf("%s %s", m.Provenance.Tags, m.Metadata), `[a] {"n":1}`)
}
