package text

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestPassagesHoldEverySentenceWhole(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		var sentences []string
		for i := range 1 + r.IntN(40) {
			sentences = append(sentences, []string{fmt.Sprintf("Item %d is here. ", i), fmt.Sprintf("第%d项在这里。", i)}[r.IntN(2)])
		}
		passages := Passages(strings.Join(sentences, ""), 120)
		for _, sentence := range sentences {
			if !slices.ContainsFunc(passages, func(p string) bool { return strings.Contains(p, strings.TrimSpace(sentence)) }) {
				t.Fatalf("none of %q holds %q", passages, sentence)
			}
		}
	}
}

func TestPassagesOfAnUnbrokenTextAreValidAndFew(t *testing.T) {
	passages := Passages(strings.Repeat("长😀", 1000), 100)
	if len(passages) > 140 || slices.ContainsFunc(passages, func(p string) bool { return len(p) > 100 || !utf8.ValidString(p) }) {
		t.Errorf("got %d passages: %q", len(passages), passages)
	}
}

func TestSimplified(t *testing.T) {
	if got := Simplified("周嵐的簽證下個月到期，這週 visa"); got != "周岚的签证下个月到期，这周 visa" {
		t.Errorf("got %q", got)
	}
}
