package main

import (
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/extractor/chat"
	"github.com/stemma-memory/stemma/internal/dev/chatmock"
)

func TestScoreAModel(t *testing.T) {
	mock := chatmock.Start(t, func(string) []chatmock.Fact {
		return []chatmock.Fact{
			{Quote: "Riga is where my sister", Predicate: "lives_in", Value: "Riga", Relative: "sister"},
			{Quote: "I like jazz", Sentence: "user likes jazz"},
		}
	})
	modelOptions = chat.Options{URL: mock.URL, Model: "small"}
	defer func() { modelOptions = chat.Options{} }()
	labels := write(t, `{"id": "2", "about": "sister", "predicate": "lives_in", "value": "Riga"}`)
	for mode, want := range map[chatmock.Mode]string{
		chatmock.Working:  "all 2 1 1 1 1.00 1.00 turns: 2, bad replies: 0, dropped facts: 2, free sentences (not scored): 1,",
		chatmock.Nonsense: "all 2 1 0 0 - 0.00 turns: 2, bad replies: 2,",
		chatmock.Down:     "",
	} {
		mock.SetMode(mode)
		var out strings.Builder
		err := run(&out, write(t, turns), labels, "", false)
		if got := strings.Join(strings.Fields(out.String()), " "); !strings.Contains(got, want) || (err != nil) != (mode == chatmock.Down) {
			t.Errorf("mode %d: got %q, %v", mode, got, err)
		}
	}
}
