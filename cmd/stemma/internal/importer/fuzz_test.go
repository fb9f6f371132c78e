package importer

import (
	"bytes"
	"io"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/internal/archive"
	"github.com/stemma-memory/stemma/internal/text"
)

// fuzzFormat checks that any input is refused, or gives what it was counted as,
// the same each time, and in lines that the service can parse. No seed may be refused.
func fuzzFormat(f *testing.F, format Format, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		plan, err := prepare(t, content, Options{Format: format})
		switch {
		case err != nil && slices.Contains(seeds, content):
			t.Fatalf("a seed was refused: %v", err)
		case err != nil:
		case plan.Format == Export:
			checkExportPlan(t, plan)
		case plan.Format.IsChat():
			if first, again := turns(t, plan), turns(t, planOf(t, content, Options{Format: format})); len(first) != plan.Total() || !slices.Equal(first, again) {
				t.Fatalf("%+v is not what is sent, or a second reading differs: %q", plan.Summary, first)
			}
		default:
			checkStagedPlan(t, plan, planOf(t, content, Options{Format: format}))
		}
	})
}

// checkExportPlan reads the lines that would be uploaded.
func checkExportPlan(t *testing.T, plan *Plan) {
	var headers, ends, records int
	for line := range bytes.Lines(must(io.ReadAll(plan.input.text()))) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		parsed, err := archive.Parse(line)
		switch {
		case err != nil:
			t.Fatalf("%s: %v", line, err)
		case parsed.Header != nil:
			headers++
		case parsed.End != nil:
			ends++
		default:
			records++
		}
	}
	if headers == 0 || ends != headers || records != plan.Total() {
		t.Fatalf("%+v was counted, and %d headers, %d ends and %d records are sent", plan.Summary, headers, ends, records)
	}
}

// checkStagedPlan compares two readings of one input.
func checkStagedPlan(t *testing.T, plan, again *Plan) {
	sent := bodies(t, plan)
	if len(sent) != plan.Total() || !slices.Equal(sent, bodies(t, again)) {
		t.Fatalf("%+v is not what is sent, or a second reading differs: %q", plan.Summary, sent)
	}
	for _, body := range sent[plan.Entities+plan.Relations:] {
		parsed, err := archive.Parse([]byte(body))
		if err == nil {
			err = checkStatement(*parsed.Statement)
		}
		if err != nil || parsed.Statement.ID == nil || parsed.Statement.SourceID == nil {
			t.Fatalf("%s: %v", body, err)
		}
	}
}

func FuzzRecognition(f *testing.F) {
	fuzzFormat(f, "", emptyExport, "[]", sample("mem0.json"), savedAs(utf16LE, byteOrderMark)(sample("facts.csv")),
		sample("chatgpt.json"), sample("claude.json"), sample("openai.jsonl"), "text\n\xcf\xb2\xbb\xb6")
}

func FuzzExport(f *testing.F) {
	const export = `{"type":"header","format":"stemma","version":1}
{"type":"revoked","source":"leak"}

{"type":"assertion","seq":8,"at":"2026-08-01T00:00:00Z","entity":{"type":"a","name":"b"}}
{"type":"end"}
`
	fuzzFormat(f, Export, emptyExport, export, export+export)
}

func FuzzMemories(f *testing.F) {
	fuzzFormat(f, Memories, sample("memories.jsonl"), `{"memories":[{"text":"a"}]}`)
}
func FuzzMem0(f *testing.F) { fuzzFormat(f, Mem0, sample("mem0.json"), `[{"memory":"a"}]`) }
func FuzzCSV(f *testing.F)  { fuzzFormat(f, CSV, sample("facts.csv"), "Title\ntext;metadata\na;{}\n") }

func FuzzMCP(f *testing.F) {
	fuzzFormat(f, MCP, sample("memory.jsonl"), `{"entities":[{"name":"a","observations":["b"]}],"relations":[]}`)
}

func FuzzMemoryGraph(f *testing.F) {
	fuzzFormat(f, MemoryGraph, string(must(os.ReadFile(graphDB(f, "")))))
}

func FuzzDates(f *testing.F) {
	seeds := []string{"1/2/2024 3:04 PM", "2024年2月1日", "45323,5", "1 Feb 24 10:00:00.5 +0530"}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		when, _, err := new(dateReader).read("", value)
		if err != nil && slices.Contains(seeds, value) {
			t.Fatalf("a seed was refused: %v", err)
		}
		if err != nil {
			return
		}
		if again, err := text.ParseTime("", when.Format(time.RFC3339Nano)); err != nil || !again.Equal(when) {
			t.Fatalf("%q was read as %v, which the service reads as %v, %v", value, when, again, err)
		}
	})
}
