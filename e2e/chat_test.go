package e2e

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/lists"
)

// said returns a user's message on a day, or with "" now.
func said(day, text string) api.Message {
	m := api.Message{Role: "user", Content: api.Text(text)}
	if day != "" {
		m.At = &day
	}
	return m
}

func replied(text string) api.Message { return api.Message{Role: "assistant", Content: api.Text(text)} }

// talk appends Emma's messages to a conversation.
func talk(c apitest.Client, id string, messages ...api.Message) api.Appended {
	c.T.Helper()
	return send(c, id, api.Transcript{User: new("Emma"), Messages: messages})
}

func send(c apitest.Client, id string, transcript any) api.Appended {
	c.T.Helper()
	return apitest.Call[api.Appended](c, "POST", "conversations/"+id+"/messages", transcript)
}

func textsOf(memories []api.Memory) []string {
	return lists.Map(memories, func(m api.Memory) string { return m.Text })
}

func profileOf(c apitest.Client, query string) []string {
	c.T.Helper()
	return slices.Sorted(slices.Values(textsOf(apitest.All[api.Memory](c, "profile?subject="+query))))
}

func contextOf(c apitest.Client, q api.ContextQuery) api.Context {
	c.T.Helper()
	return apitest.Call[api.Context](c, "POST", "context", q)
}

func getMemory(c apitest.Client, id string) api.Memory {
	c.T.Helper()
	return apitest.Call[api.Memory](c, "GET", "memories/"+id, nil)
}

func refusalOf(c apitest.Client, method, path string, body any) (p api.Problem) {
	c.T.Helper()
	if err := json.Unmarshal(c.Do(method, path, body).Body, &p); err != nil {
		c.T.Fatalf("%s %s: %v", method, path, err)
	}
	return p
}

// subtests runs cases on one service for each backend, each in a namespace of its own.
func subtests(t *testing.T, cases map[string]func(*testing.T, apitest.Client)) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		for _, name := range lists.SortedKeys(cases) {
			t.Run(name, func(t *testing.T) {
				c := s.In(name)
				c.T = t
				cases[name](t, c)
			})
		}
		awaitHealed(s.Client)
	})
}
