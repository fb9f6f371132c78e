package main

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/dataset"
	"github.com/stemma-memory/stemma/bench/internal/synthetic"
	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/embedder/openai"
	"github.com/stemma-memory/stemma/internal/simd"
)

// countingModel counts the texts that it embeds.
type countingModel struct {
	embedder.Embedder
	words synthetic.Embedder
	texts int
}

func (m *countingModel) Load(context.Context) error { return nil }

func (m *countingModel) Query(_ context.Context, text string) (embedder.Vector, error) {
	m.texts++
	return m.words.Vector(text), nil
}

func (m *countingModel) Documents(_ context.Context, texts []string) (vectors [][]embedder.Vector, _ error) {
	m.texts += len(texts)
	for _, text := range texts {
		vectors = append(vectors, []embedder.Vector{m.words.Vector(text)})
	}
	return vectors, nil
}

func TestTimedQueriesAlwaysReachTheModel(t *testing.T) {
	model := &countingModel{}
	c := newCorpus([]dataset.Memory{{Statement: api.Statement{Text: "one two three four"}}})
	c.vectors = []embedder.Vector{model.words.Vector("one two three four")}
	e, err := newEndpoint(t.Context(), model, c)
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	for _, test := range []struct {
		url, text string
		want      embedder.Vector
		embedded  int
	}{
		{e.corpusURL(), "a question", model.words.Vector("a question"), 2},
		{e.corpusURL(), c.text(7), c.vector(7), 0},
		{e.cachedURL(), "a question", model.words.Vector("a question"), 1},
	} {
		client := openai.New(openai.Options{URL: test.url})
		if err := client.Load(t.Context()); err != nil {
			t.Fatal(err)
		}
		model.texts = 0
		for range 2 {
			if got, err := client.Query(t.Context(), test.text); err != nil || simd.Dot(got, test.want) < 0.9999 {
				t.Errorf("%s, %q: got the wrong vector, or %v", test.url, test.text, err)
			}
		}
		if model.texts != test.embedded {
			t.Errorf("%s, %q: the model ran %d times, want %d", test.url, test.text, model.texts, test.embedded)
		}
	}
}

func TestRowsSayWhatWasMissed(t *testing.T) {
	var out strings.Builder
	b := &bench{out: &out}
	b.atLeast("a", 0.7299, 0.73)
	b.atLeast("b", 0.73, 0.73)
	b.atMost("c", 1.301, 1.3)
	b.none("d", 1, 9)
	b.none("e", 0, 9)
	b.printRows()
	verdicts := slices.DeleteFunc(strings.Fields(out.String()), func(word string) bool { return word != "met" && word != "MISSED" })
	if got := strings.Join(verdicts, " "); got != "MISSED met MISSED MISSED met" {
		t.Errorf("got\n%s", &out)
	}
}
