package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const turns = `{"id": "1", "text": "I live in Berlin and I like jazz"}
{"id": "2", "text": "Riga is where my sister hangs her hat"}`

func write(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "lines.jsonl")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestList(t *testing.T) {
	var out strings.Builder
	if err := run(&out, write(t, turns), "", "", false); err != nil || !strings.Contains(out.String(), "1\tlives_in\tuser lives in Berlin\t") {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func TestScore(t *testing.T) {
	labels := `{"id": "1", "predicate": "lives_in", "value": "berlin"}
{"id": "1", "predicate": "likes", "value": "jazz", "denied": true}
{"id": "2", "about": "sister", "predicate": "lives_in", "value": "Riga"}`
	var out strings.Builder
	err := run(&out, write(t, turns), write(t, labels), "", true)
	got := strings.Join(strings.Fields(out.String()), " ")
	if err != nil || !strings.HasSuffix(got, "all 2 3 2 1 0.50 0.33") || !strings.Contains(got, "missed 2 lives_in Riga") {
		t.Errorf("got %q, %v", got, err)
	}
	if err := run(&out, write(t, turns), write(t, `{"id": "3"}`), "", false); err == nil {
		t.Error("a label without a turn was taken")
	}
}
