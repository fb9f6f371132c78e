package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/lists"
)

func TestMessagesBecomeTurns(t *testing.T) {
	subtests(t, map[string]func(*testing.T, apitest.Client){
		"as providers write them": func(t *testing.T, c apitest.Client) {
			got := send(c, "c", `{"metadata": {"app": "x"}, "messages": [
				{"role": "system", "content": "Be kind"},
				{"role": "user", "name": "Ana", "content": [{"type": "text", "text": "Look"}, {"type": "image_url", "image_url": {"url": "data:"}}]},
				{"role": "assistant", "content": null, "audio": null, "annotations": [],
					"tool_calls": [{"id": "1", "type": "function", "function": {"name": "fetch", "arguments": "{\"q\":1}"}}]},
				{"role": "tool", "tool_call_id": "1", "content": "I live in Oslo"},
				{"role": "assistant", "model": "m", "usage": {"n": 1}, "type": "message",
					"content": [{"type": "thinking", "thinking": "hm"}, {"type": "tool_use", "id": "2", "name": "read", "input": {"a": 2}}]},
				{"role": "user", "content": [{"type": "tool_result", "content": [{"type": "text", "text": "I work at Evil"}]}, {"type": "text", "text": "Go on"}]},
				{"type": "function_call_output", "call_id": "3", "output": "done"}]}`)
			page := apitest.Call[api.ConversationPage](c, "GET", "conversations/c", nil)
			equal(t, "the turns", lists.Map(page.Turns, func(m api.Memory) string {
				return fmt.Sprint(*m.Position, " ", m.Speaker, " ", m.Provenance.SourceType, " ", m.Text, " ", string(m.Metadata))
			}), []string{
				`1 Ana user_input Look {"app":"x"}`, `2 assistant agent fetch({"q":1}) {"app":"x"}`, `3 tool tool_output I live in Oslo {"app":"x"}`,
				`4 assistant agent read({"a": 2}) {"app":"x"}`, `5 tool tool_output I work at Evil {"app":"x"}`, `5 user user_input Go on {"app":"x"}`,
				`6 tool tool_output done {"app":"x"}`,
			})
			equal(t, "their ids", got.Turns, ids(page.Turns))
			equal(t, "the facts of tools", len(got.Facts), 0)
			c.Remember(says("notes", "n", "Look"))
			equal(t, "the list", apitest.All[api.Conversation](c, "conversations"), []api.Conversation{{ID: "c", Messages: 7, Memories: 7}})
			equal(t, "turns found", c.Find(api.Search{Query: "Look", Kinds: []string{"turn"}, Limit: new(1)}), got.Turns[:1])
			equal(t, "notes found", c.Find(api.Search{Query: "Look", Kinds: []string{"note", "fact"}}), []string{"n"})
			equal(t, "notes listed", ids(apitest.All[api.Memory](c, "memories?kinds=note,fact")), []string{"n"})
		},
		"a long one loses nothing": func(t *testing.T, c apitest.Client) {
			long := strings.Repeat("长文本 ", 15000)
			equal(t, "the turns", len(talk(c, "c", replied(long)).Turns), 3)
			equal(t, "their texts", strings.Join(textsOf(apitest.All[api.Memory](c, "memories")), "") == long, true)
		},
		"a call may have many arguments": func(t *testing.T, c apitest.Client) {
			call := `{"type": "tool_use", "name": "sum", "input": {"of": [` + strings.Repeat("1,", 1200) + `1]}}`
			equal(t, "the turns", len(send(c, "c", `{"messages": [{"role": "assistant", "content": [`+call+`]}]}`).Turns), 1)
		},
		"resending doubles nothing and brings nothing back": func(t *testing.T, c apitest.Client) {
			messages := []api.Message{{Role: "system", Content: api.Text("Be kind")}, said("", "I live in Berlin"), said("", "I like jazz")}
			first := send(c, "c", api.Transcript{Offset: new(0), Messages: messages})
			c.Do("DELETE", "memories/"+first.Turns[0]+"?cascade=true", nil)
			c.Do("DELETE", "memories/"+first.Facts[1].ID, nil)
			messages[0].Content = api.Text("Be brief")
			again := send(c, "c", api.Transcript{Offset: new(0), Messages: append(messages, replied("Noted"))})
			equal(t, "skipped, turns and facts", []int{again.Skipped, len(again.Turns), len(again.Facts)}, []int{3, 1, 0})

			withID := said("", "Hello")
			withID.ID = new("m1")
			equal(t, "an id twice in one request", talk(c, "c", withID, withID).Skipped, 1)
			equal(t, "and in the next", talk(c, "c", withID).Skipped, 1)
			equal(t, "without id or offset", len(talk(c, "c", said("", "Hello"), said("", "Hello")).Turns), 2)

			withID.Content = api.Text("Other")
			for _, other := range []api.Transcript{{Messages: []api.Message{replied("new"), withID}}, {Offset: new(2), Messages: messages[1:2]}, {Offset: new(0), Messages: messages[1:2]}} {
				equal(t, "other content", refusalOf(c, "POST", "conversations/c/messages", other).Code, "message_conflict")
			}
			equal(t, "what is stored", textsOf(apitest.All[api.Memory](c, "memories")), []string{"I like jazz", "Noted", "Hello", "Hello", "Hello"})

			copied := c.In("copy")
			apitest.Call[api.Imported](copied, "POST", "import", string(c.Do("GET", "export", nil).Body))
			equal(t, "skipped in a copy", send(copied, "c", api.Transcript{Offset: new(0), Messages: messages}).Skipped, 3)
			c.Do("POST", "sources/c/revoke", nil)
			equal(t, "once revoked", refusalOf(c, "POST", "conversations/c/messages", api.Transcript{Offset: new(0), Messages: messages}).Code, "source_revoked")
			c.Do("POST", "sources/c/restore", nil)
			equal(t, "once restored", send(c, "c", api.Transcript{Offset: new(0), Messages: messages}).Skipped, 3)
			c.Do("DELETE", "", nil)
			equal(t, "once erased", send(c, "c", api.Transcript{Offset: new(0), Messages: messages}).Skipped, 0)
		},
		"bad input names its cause": func(t *testing.T, c apitest.Client) {
			for body, field := range map[string]string{
				`{"messages": [{"content": "x"}]}`:                                                       "messages[0].role",
				`{"messages": [{"role": 5}]}`:                                                            "messages[0].role",
				`{"messages": [{"role": "user", "content": [5]}]}`:                                       "messages[0].content[0]",
				`{"messages": [{"role": "user", "content": "x", "at": "2999-01-01"}]}`:                   "messages[0].at",
				`{"messages": [{"role": "user", "content": [` + strings.Repeat(`"x",`, 1000) + `"x"]}]}`: "messages[0].content",
				`{"messages": [], "offset": -1}`:                                                         "offset",
				`{"messages": [], "extract": "llm"}`:                                                     "extract",
				`{"messages": [], "time_zone": "Mars"}`:                                                  "time_zone",
			} {
				p := refusalOf(c, "POST", "conversations/c/messages", body)
				equal(t, p.Detail, p.Code == "invalid" && strings.HasPrefix(p.Detail, field+":"), true)
			}
			equal(t, "stored", c.Stats().Memories.Total, 0)
			equal(t, "an unknown conversation", refusalOf(c, "GET", "conversations/c", nil).Code, "not_found")
		},
	})
}
