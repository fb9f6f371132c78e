package importer

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/stemma-memory/stemma/api"
)

func requests(t *testing.T, p *Plan) (all []chatRequest) {
	t.Helper()
	for _, body := range bodies(t, p) {
		var r chatRequest
		if err := json.Unmarshal([]byte(body), &r); err != nil {
			t.Fatal(err)
		}
		all = append(all, r)
	}
	return all
}

// turns returns a line for each message that a plan would send.
func turns(t *testing.T, p *Plan) (lines []string) {
	t.Helper()
	for _, r := range requests(t, p) {
		for _, m := range r.Transcript.Messages {
			lines = append(lines, fmt.Sprintf("%s %s %s %s %s %s%s", r.Conversation, r.Transcript.Metadata, *m.ID, *cmp.Or(m.At, new("-")), m.Role, m.Content, m.ToolCalls))
		}
	}
	return lines
}

func TestWhatChatExportsSend(t *testing.T) {
	for file, want := range map[string][]string{
		"chatgpt.json": {
			`chatgpt:c1 {"title":"Moving"} u1 2025-03-01T10:00:00.25Z user "I live in Lisbon. 你好"`,
			`chatgpt:c1 {"title":"Moving"} a1 2025-03-01T10:00:02Z assistant [{"function":{"arguments":"weather()","name":"web"},"type":"function"}]`,
			`chatgpt:c1 {"title":"Moving"} t1 2025-03-01T10:00:03Z tool "Sunny"`,
			`chatgpt:c1 {"title":"Moving"} a2 2025-03-01T10:00:03Z assistant "It is sunny there."`,
			`chatgpt:c2  u1 2025-03-02T10:00:00Z user "Name a soup."`,
		},
		"claude.json": {
			`claude:c1 {"title":"Soup"} m1/file/0 2025-03-01T10:00:00Z tool "I live in Riga."`,
			`claude:c1 {"title":"Soup"} m1 2025-03-01T10:00:00Z user "Read this café review"`,
			`claude:c1 {"title":"Soup"} m2/call/1 2025-03-01T10:01:00Z assistant [{"function":{"arguments":"{\"q\":\"Riga\"}","name":"search"},"type":"function"}]`,
			`claude:c1 {"title":"Soup"} m2/result/2 2025-03-01T10:01:00Z tool "A city"`,
			`claude:c1 {"title":"Soup"} m2 2025-03-01T10:01:00Z assistant "It is kind."`,
		},
	} {
		if diff := gocmp.Diff(want, turns(t, planOf(t, sample(file), Options{}))); diff != "" {
			t.Errorf("%s:\n%s", file, diff)
		}
	}
}

// chatLine writes a chat in which the user and the assistant take turns.
func chatLine(texts ...string) string {
	var t api.Transcript
	for i, said := range texts {
		t.Messages = append(t.Messages, api.Message{Role: []string{"user", "assistant"}[i%2], Content: api.Text(said)})
	}
	return string(must(encode(t)))
}

func TestChatsWithoutIDsAreToldApartAndKnownAgain(t *testing.T) {
	tea, soup, longer := chatLine("Hi", "Hello", "Tea"), chatLine("Hi", "Hello", "Soup"), chatLine("Hi", "Hello", "Tea", "Green?")
	first, later := planOf(t, tea+soup+tea, Options{}), turns(t, planOf(t, longer+soup, Options{}))
	if first.Conversations != 2 || first.Messages != 6 {
		t.Errorf("two chats with one greeting gave %+v", first.Summary)
	}
	if diff := gocmp.Diff(turns(t, first), slices.Delete(slices.Clone(later), 3, 4)); diff != "" {
		t.Errorf("a later export must only add a message:\n%s", diff)
	}
	if diff := gocmp.Diff(later, turns(t, planOf(t, tea+longer+soup, Options{}))); diff != "" {
		t.Errorf("a log of requests must give each message once:\n%s", diff)
	}
	long := requests(t, planOf(t, chatLine(slices.Repeat([]string{"Again"}, 1001)...), Options{}))
	if len(long) != 2 || len(long[1].Transcript.Messages) != 1 || long[0].Conversation != long[1].Conversation {
		t.Errorf("1001 messages went in %d requests", len(long))
	}
}

func TestAnExportAsFilesFolderOrZip(t *testing.T) {
	dir := t.TempDir()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, content := range map[string]string{
		"conversations-000.json": sample("chatgpt.json"), "conversations-001.json": sample("claude.json"), "conversations-002.json": "[]", "user.json": "{}",
	} {
		must(must(archive.Create("export/" + name)).Write([]byte(content)))
		must(0, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	must(0, archive.Close())
	want := turns(t, planOf(t, sample("chatgpt.json"), Options{}))
	want = append(want, turns(t, planOf(t, sample("claude.json"), Options{}))...)
	for name, plan := range map[string]*Plan{
		"files":  must(PrepareChats(t.Context(), must(filepath.Glob(dir+"/conv*")), Options{})),
		"folder": must(PrepareChats(t.Context(), []string{dir}, Options{})),
		"zip":    must(Prepare(t.Context(), &packed, "", Options{})),
	} {
		if diff := gocmp.Diff(want, turns(t, plan)); diff != "" || plan.Conversations != 3 {
			t.Errorf("%s gave %d conversations:\n%s", name, plan.Conversations, diff)
		}
		plan.Close()
	}
	if _, err := PrepareChats(t.Context(), []string{dir, "testdata/facts.csv"}, Options{}); err == nil || !strings.Contains(err.Error(), "facts.csv: holds no conversations") {
		t.Errorf("a table among chats: %v", err)
	}
}

func TestOptionsThatWouldBeIgnoredAreRefused(t *testing.T) {
	for _, c := range []struct {
		file    string
		options Options
		want    string
	}{
		{"claude.json", Options{Source: "mine"}, "leave out --source"},
		{"facts.csv", Options{User: new("Emma")}, "are for conversations"},
		{"mem0.json", Options{TextColumn: "note"}, "--text-column is for tables"},
	} {
		if _, err := prepare(t, sample(c.file), c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.file, err, c.want)
		}
	}
}
