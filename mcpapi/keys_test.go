package mcpapi_test

import (
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

// startWithKeys returns a server with the memory m in the namespace test.
func startWithKeys(t *testing.T) *apitest.Server {
	keys, err := access.ParseKeys("root-key:admin:*,reader-key:read:test,team-key:write:team-*,solo-key:write:solo")
	check(t, err)
	s := apitest.NewServer(t, apitest.Preferred(t))
	s.HTTP.Keys, s.HTTP.MCPNamespace, s.Key = keys, "team-shared", "root-key"
	s.Restart()
	s.Remember(apitest.Says("chat", "m", "Prefers window seats"))
	return s
}

func as(s *apitest.Server, key, namespace string) apitest.Client {
	c := s.In(namespace)
	c.Key = key
	return c
}

var (
	writes = [][2]string{
		{"add_messages", `{"conversation_id": "c", "messages": [{"role": "user", "content": "x"}]}`},
		{"remember", `{"text": "New"}`}, {"relate", `{"from": "a", "rel": "uses", "to": "b"}`},
		{"forget", `{"id": "m"}`}, {"forget", `{"source_id": "chat"}`}, {"forget", `{"mentions": ["seats"], "expect": "x"}`},
		{"forget", `{"source_id": "chat", "replace": true}`}, {"forget", `{"relation_id": "0123456789abcdef"}`},
	}
	reads = [][2]string{
		{"get_context", `{"query": "seats"}`}, {"list_recalls", `{}`},
		{"search", `{"query": "seats"}`}, {"explain", `{"id": "m"}`}, {"explore", `{"entity": "a"}`}, {"find_path", `{"from": "a", "to": "b"}`},
	}
)

func TestKeysBindTheTools(t *testing.T) {
	onEachTransport(t, func(t *testing.T, dial dialer) {
		s := startWithKeys(t)
		reader, foreigner := dial(t, as(s, "reader-key", "test")), dial(t, as(s, "team-key", "test"))
		same(t, "a reader's hits", ids(reader.call("search", `{"query": "seats"}`).Hits), []string{"m"})
		same(t, "a reader's explanation", reader.call("explain", `{"id": "m"}`).Sources, []string{"chat"})
		for _, call := range writes {
			reader.refused(call[0], call[1], "forbidden: ")
			foreigner.refused(call[0], call[1], "forbidden: ")
		}
		for _, call := range reads {
			foreigner.refused(call[0], call[1], "forbidden: ")
		}
		stats := s.Stats()
		same(t, "memories and relations", []int{stats.Memories.Total, stats.Graph.Edges}, []int{1, 0})
		if log := s.Log.String(); strings.Contains(log, "reader-key") || strings.Contains(log, "team-key") {
			t.Errorf("the log holds a key:\n%s", log)
		}
	})
}

func TestAnUnknownKeyIsRefused(t *testing.T) {
	s := startWithKeys(t)
	for _, key := range []string{"", "wrong-key"} {
		_, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), streamable(as(s, key, "test")), nil)
		if err == nil || !strings.Contains(err.Error(), "Unauthorized") {
			t.Errorf("connecting with the key %q: %v, want Unauthorized", key, err)
		}
		overStdio(t, as(s, key, "test")).refused("search", `{"query": "seats"}`, "unauthenticated: ")
	}
}

func TestTheNamespaceComesFromTheURLThenTheKeyThenTheSetting(t *testing.T) {
	s := startWithKeys(t)
	for _, c := range []struct{ key, inURL, want string }{
		{"team-key", "team-a/甲", "team-a/甲"},
		{"solo-key", "", "solo"},
		{"team-key", "", "team-shared"},
	} {
		overHTTP(t, as(s, c.key, c.inURL)).call("remember", `{"text": "Here"}`)
		same(t, "memories in "+c.want, s.In(c.want).Stats().Memories.Total, 1)
	}
}
