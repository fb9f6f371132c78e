package ui

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
	"github.com/stemma-memory/stemma/service"
)

type object = map[string]any

// realTime gives the service the clock that the browser has.
func realTime(c *service.Config) { c.Now = time.Now }

// inBrowser runs a test on each back end, with a service that has no keys.
func inBrowser(t *testing.T, test func(*testing.T, context.Context, *apitest.Server)) {
	testenv.SkipIfShort(t)
	// Only one tab of a browser has the keyboard.
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		test(t, startBrowser(t), apitest.Start(t, stores, realTime))
	})
}

func daysAgo(days int) string { return time.Now().UTC().AddDate(0, 0, -days).Format(time.RFC3339) }

func dateAgo(days int) string { return daysAgo(days)[:len(time.DateOnly)] }

func post(c apitest.Client, path string, body any) {
	c.T.Helper()
	apitest.Call[object](c, "POST", path, body)
}

// chat sends messages that a user and the assistant say in turns.
func chat(c apitest.Client, id, user string, days int, texts ...string) {
	var messages []object
	for i, text := range texts {
		messages = append(messages, object{"role": []string{"user", "assistant"}[i%2], "content": text, "at": daysAgo(days)})
	}
	post(c, fmt.Sprintf("conversations/%s/messages", id), object{"user": user, "messages": messages, "metadata": object{"user_id": user}})
}

// seed gives a namespace something for every screen, in both languages.
func seed(c apitest.Client) {
	chat(c, "chat-spring", "Emma", 200, "I live in Berlin.", "Noted. Any allergies?", "I am allergic to peanuts.")
	chat(c, "chat-zhang", "张伟", 40, "我住在上海。我在字节跳动工作。", "好的，记住了。", "我喜欢喝绿茶。")
	chat(c, "chat-move", "Emma", 12, "Big news! I moved to Lisbon. The flat is tiny, but it has a view of the river.", "Congratulations! And your job?", "I work at Acme.")

	type listed struct{ Items []struct{ ID, Text string } }
	var lisbon string
	for _, fact := range apitest.Call[listed](c, "GET", "memories?kinds=fact", nil).Items {
		if fact.Text == "Emma lives in Lisbon" {
			lisbon = fact.ID
		}
	}
	post(c, "memories/batch", object{"memories": []object{
		{"id": "seat", "text": "Prefers window seats", "source_id": "survey", "observed_at": daysAgo(30), "tags": []string{"travel"},
			"claim": object{"key": "seat", "value": "window"}, "metadata": object{"trip": "porto"}},
		{"id": "aisle", "text": "Prefers aisle seats", "source_id": "bookings", "source_type": "tool_output", "observed_at": daysAgo(5),
			"claim": object{"key": "seat", "value": "aisle"}},
		{"id": "plan", "text": "Book flights from LIS", "source_id": "planner", "source_type": "agent", "derived_from": []string{lisbon}},
	}})

	var relations []object
	for _, r := range [][3]string{
		{"Emma#person", "works_on", "Atlas#project"}, {"张伟#person", "works_on", "Atlas#project"}, {"Atlas#project", "uses", "Neo4j#technology"},
		{"Atlas#project", "uses", "Node.js#technology"}, {"Beacon#project", "uses", "NodeJS#technology"}, {"Emma#person", "knows", "Carol#person"},
	} {
		relations = append(relations, object{"source": r[0], "rel": r[1], "target": r[2], "source_id": "wiki"})
	}
	post(c, "relations/batch", object{"relations": relations})
	c.AwaitIndexed()
	post(c, "search", object{"query": "window seats", "record": true, "reference": "answer-17", "touch": false})
}
