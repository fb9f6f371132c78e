package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/api"
)

func TestConversations(t *testing.T) {
	server := newShell(t)
	in := func(t *testing.T) shell {
		t.Setenv("STEMMA_NAMESPACE", server.server.Namespace+"-"+t.Name())
		return shell{t: t, server: server.server}
	}
	count := func(s shell, kind string) int {
		return len(printedJSON[[]api.Memory](s.ok("list", "--kind", kind, "--limit", "0", "--json")))
	}

	t.Run("from a chat to its context", func(t *testing.T) {
		s := in(t)
		said := printedJSON[api.Appended](s.ok("conversation", "append", "chat", "I live in Lisbon.", "--user", "Emma", "--json"))
		s.ok("conversation", "append", "chat", "Lisbon is \x1b[31mlovely", "--role", "assistant").prints("Added 1 turn to chat.")
		s.ok("conversation", "list").prints("chat 2 3 0 0")
		s.ok("conversation", "show", "chat").prints("2 messages, 3 memories", "Emma I live in Lisbon.", "Facts "+said.Facts[0].ID).omits("\x1b")
		s.ok("conversation", "show", "chat", "--limit", "1").warns("--limit 0").omits("lovely")
		s.ok("conversation", "retry", "chat").prints("0 turns")
		s.ok("why", said.Facts[0].ID).prints("kind fact speaker Emma", "Quotes "+said.Turns[0]+" “I live in Lisbon")
		s.ok("profile", "Emma").prints("Emma lives in Lisbon").omits("lovely")
		s.ok("context", "is Lisbon lovely?", "--subject", "Emma").prints("Emma lives in Lisbon", "lovely").omits("\x1b")
		s.ok("context", "Lisbon", "--max-tokens", "1").warns("nothing fits")
		s.ok("search", "Lisbon", "--kind", "fact").prints("Emma lives in Lisbon").omits("lovely")
		s.exits(exitNotFound, "conversation", "show", "other")
	})

	t.Run("appending a file", func(t *testing.T) {
		s := in(t)
		const system, tea = `{"role": "system", "content": "Be brief"}`, `{"role": "user", "content": "Tea"}`
		s.input = strings.Repeat(system+"\n", 1000) + tea
		s.ok("conversation", "append", "chat", "--file", "-", "--offset", "0").prints("Added 1 turn")
		s.exits(exitUsage, "conversation", "append", "chat", "-").warns("--file")
		s.input = `{"offset": 1000, "messages": [` + tea + `]}`
		s.ok("conversation", "append", "chat", "--file", "-").prints("Added 0 turns", "skipped 1 message")
		s.input = "[" + tea + ",\n{"
		s.exits(exitUsage, "conversation", "append", "chat", "--file", "-").warns("nothing was appended from standard input: line 2")
		s.exits(exitConflict, "conversation", "append", "chat", "Coffee", "--offset", "1000")
		s.exits(exitUsage, "conversation", "append", "chat").warns("a text or --file")
	})

	t.Run("importing an export, and later ones", func(t *testing.T) {
		s := in(t)
		export, err := os.ReadFile("internal/importer/testdata/chatgpt.json")
		if err != nil {
			t.Fatal(err)
		}
		importing := []string{"import", "-", "--user", "Emma", "--time-zone", "Europe/Lisbon"}
		s.input = string(export)
		s.ok(importing...).prints("2 conversations with 5 messages")
		s.ok("profile", "Emma", "--filter", `{"title": "Moving"}`).prints("Emma lives in Lisbon")
		first := printedJSON[api.ConversationPage](s.ok("conversation", "show", "chatgpt:c1", "--json")).Turns[0]
		s.ok("forget", first.ID, "--cascade", "--yes")
		s.ok(importing...).prints("0 new, 5 skipped")

		regenerated := strings.NewReplacer(`"current_node": "a2"`, `"current_node": "a0"`).Replace
		s.input = regenerated(string(export))
		s.ok(importing...).prints("1 new, 2 skipped")
		if turns, facts := count(s, "turn"), count(s, "fact"); turns != 5 || facts != 0 {
			t.Errorf("there are %d turns and %d facts, want 5 and none", turns, facts)
		}

		s.ok("revoke", "chatgpt:c2", "--yes")
		s.ok(importing...).prints("Left out 1 message of chatgpt:c2")
		s.input = strings.NewReplacer(`"Sunny"`, `"Rain"`, `"a2"`, `"a3"`).Replace(string(export))
		s.exits(exitLost, importing...).prints("1 new, 4 skipped", "Left out 1 message of chatgpt:c1: message t1: the conversation has other content", "Left out 1 message of chatgpt:c2")

		s.ok("import", "internal/importer/testdata/claude.json", "internal/importer/testdata/openai.jsonl", "--extract", "none").prints("3 conversations with 11 messages")
		if turns, facts := count(s, "turn"), count(s, "fact"); turns != 16 || facts != 0 {
			t.Errorf("there are %d turns and %d facts, want 16 and none", turns, facts)
		}
	})
}
