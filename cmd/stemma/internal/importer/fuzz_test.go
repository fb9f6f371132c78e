package importer

import (
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/internal/archive"
	"github.com/stemma-memory/stemma/internal/text"
)

// fuzzFormat checks that any input is refused, or gives what it was counted as,
// the same each time, and in lines that the service can parse.
func fuzzFormat(f *testing.F, format Format, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		plan, err := prepare(t, content, Options{Format: format})
		if err != nil || plan.Format == Export {
			return
		}
		sent := bodies(t, plan)
		if len(sent) != plan.Total() || !slices.Equal(sent, bodies(t, planOf(t, content, Options{Format: format}))) {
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
	})
}

func FuzzRecognition(f *testing.F) {
	fuzzFormat(f, "", emptyExport, "[]", sample("mem0.json"), savedAs(utf16LE, byteOrderMark)(sample("facts.csv")), "text\n\xcf\xb2\xbb\xb6")
}

func FuzzExport(f *testing.F) { fuzzFormat(f, Export, emptyExport) }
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
	for _, seed := range []string{"1/2/2024 3:04 PM", "2024年2月1日", "45323,5", "1 Feb 24 10:00:00.5 +0530"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		when, _, err := new(dateReader).read("", value)
		if err != nil {
			return
		}
		if again, err := text.ParseTime("", when.Format(time.RFC3339Nano)); err != nil || !again.Equal(when) {
			t.Fatalf("%q was read as %v, which the service reads as %v, %v", value, when, again, err)
		}
	})
}
