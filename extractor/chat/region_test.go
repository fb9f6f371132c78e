package chat

import (
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/knowledge/facts"
)

func TestWordsAreFoundAsTheTextHasThem(t *testing.T) {
	for _, c := range []struct{ text, words, want string }{
		{"Well, I LIVE in Lisbon now", "i live in lisbon", "I LIVE in Lisbon"},
		{"So I’m  a\n“nurse” here", `I'm a "nurse" here`, "I’m  a\n“nurse” here"},
		{"好的，我用ＶＳ　Ｃｏｄｅ，很顺手", "我用 VS Code,", "我用ＶＳ　Ｃｏｄｅ，"},
		{"I live in Lisbon, for now", "I live in Lisbon.", "I live in Lisbon"},
		{"İ live on Hauptstraße 5", "HAUPTSTRASSE 5", "Hauptstraße 5"},
		{"a cafe\u0301 in town", "café", "cafe\u0301"},
		{"\xff\xfe I ski", "I ski", "I ski"},
		{"a party for art", "art", "art"},
		{"a party", "art", ""},
		{"I am 134", "34", ""},
		{"I can't swim", "I can", ""},
		{"Anna's dog", "Anna", "Anna"},
		{"I use C", "C++", ""},
		{"I live in Lisbon", "I live ... Lisbon", ""},
		{"Hello.", ".", ""},
		{"Hello", "", ""},
		{"I" + strings.Repeat(" ", 100) + "ski", "I ski", ""},
	} {
		span, found := newRegion(c.text, facts.Span{To: len(c.text)}).find(c.words, 100)
		if got := cut(c.text, span); got != c.want || found != (c.want != "") {
			t.Errorf("%q in %q: got %q, want %q", c.words, c.text, got, c.want)
		}
	}
}

func FuzzASpanIsWithinItsText(f *testing.F) {
	f.Add("好的，我用ＶＳ　Ｃｏｄｅ", "vs code")
	f.Add("ﬁne \xe4\xb8 e\u0301\u0301", "FINE")
	f.Fuzz(func(t *testing.T, text, words string) {
		span, found := newRegion(text, facts.Span{To: len(text)}).find(words, 100)
		if found && (span.From >= span.To || span.To > len(text) || span.To-span.From > 100) {
			t.Errorf("%q in %q: got %v", words, text, span)
		}
	})
}
