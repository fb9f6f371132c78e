package dataset

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	aMemory   = `{"namespace": "n", "id": "a", "text": "Likes tea", "source_id": "chat", "observed_at": "2026-03-02"}`
	aQuestion = `{"namespace": "n", "query": "drink", "evidence": ["a", "b"], "category": 2}`
)

func read(t *testing.T, memories, questions string) (Set, error) {
	folder := t.TempDir()
	for name, content := range map[string]string{"memories.jsonl": memories, "questions.jsonl": questions} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Read(folder)
}

func TestRead(t *testing.T) {
	set, err := read(t, aMemory+"\n", aQuestion)
	if err != nil {
		t.Fatal(err)
	}
	const want = `{"id":"a","text":"Likes tea","source_id":"chat","observed_at":"2026-03-02"}`
	if body, err := json.Marshal(set.Memories[0].Body()); err != nil || string(body) != want {
		t.Errorf("got %s, %v; want %s", body, err, want)
	}
	for k, want := range map[int]float64{1: 0, 2: 0.5, 25: 1} {
		if got := set.Questions[0].Recall([]string{"x", "b", "a"}, k); got != want {
			t.Errorf("recall@%d is %v, want %v", k, got, want)
		}
	}
}

func TestABrokenFolderIsRefused(t *testing.T) {
	for _, c := range []struct{ memories, questions, want string }{
		{"", aQuestion, "memories.jsonl is empty"},
		{aMemory + "\n}", aQuestion, "item 2"},
		{aMemory, `{"query": "drink"}`, "question 1 has no evidence"},
	} {
		if _, err := read(t, c.memories, c.questions); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
