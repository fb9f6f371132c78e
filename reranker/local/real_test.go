package local

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

// TestRealModel needs a multilingual cross-encoder.
func TestRealModel(t *testing.T) {
	name := os.Getenv("STEMMA_TEST_RERANKER")
	if name == "" {
		t.Skip("set STEMMA_TEST_RERANKER to a model's name or folder")
	}
	fast, exact := quiet(name), New(Options{Model: name, Float32: true, Logger: discard})
	texts := []string{
		"Ana is allergic to peanuts.",
		"The deployment failed because the disk was full.",
		"他每天早上骑自行车去上班。",
		"My grandmother plays the cello. " + strings.Repeat("The shipment left on schedule. ", 2000),
	}
	for query, want := range map[string]int{
		"Which food makes Ana ill?":            0,
		"部署为什么失败？":                             1,
		"How does he get to work?":             2,
		"What instrument does my granny play?": 3,
	} {
		scores := score(t, fast, query, texts...)
		if got := slices.Index(scores, slices.Max(scores)); got != want {
			t.Errorf("%q found text %d, want %d: %v", query, got, want, scores)
		}
		for i, precise := range score(t, exact, query, texts...) {
			if !(math.Abs(scores[i]-precise) < 0.5) {
				t.Errorf("%q, text %d: got %g, and %g in float32", query, i, scores[i], precise)
			}
		}
	}
	if ids, err := fast.Tokens("tea", texts[3]); err != nil || len(ids) != MaxTokens {
		t.Errorf("a long pair has %d tokens, and the error %v", len(ids), err)
	}
}
