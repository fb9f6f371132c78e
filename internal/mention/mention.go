// Package mention tells whether a text mentions any of some strings, ignoring case and width. It does no I/O.
package mention

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stemma-memory/stemma/internal/jsonwalk"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/text"
)

// Matcher holds the strings. The zero Matcher matches nothing.
type Matcher struct{ needles []needle }

type needle struct {
	// folded has one space for any run of them, and first is its first word.
	folded, first string
	// A word that begins or ends in a script with spaces must not be part of a longer one.
	boundedBefore, boundedAfter bool
}

// New returns a matcher for those of the strings that are not blank.
func New(wanted []string) Matcher {
	var m Matcher
	for _, folded := range lists.Distinct(lists.Map(wanted, text.Fold)) {
		words := strings.Fields(folded)
		if len(words) == 0 {
			continue
		}
		start, _ := utf8.DecodeRuneInString(folded)
		end, _ := utf8.DecodeLastRuneInString(folded)
		m.needles = append(m.needles, needle{strings.Join(words, " "), words[0], inWord(start), inWord(end)})
	}
	return m
}

// unspaced are the scripts in which words, or a word and its particles, run together.
var unspaced = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan}

// inWord reports whether a character can be part of a word that spaces set apart.
func inWord(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mn, unicode.Mc) && !unicode.In(r, unicode.Lm, unicode.Variation_Selector) && !unicode.In(r, unspaced...)
}

// In reports whether any of the texts mentions any of the strings.
func (m Matcher) In(texts ...string) bool {
	for _, s := range texts {
		folded := text.Fold(s)
		if slices.ContainsFunc(m.needles, func(n needle) bool { return n.in(folded) }) {
			return true
		}
	}
	return false
}

// InJSON is In for the keys, strings and numbers of valid JSON, or of "".
func (m Matcher) InJSON(encoded string) bool {
	if encoded == "" {
		return false
	}
	for token := range jsonwalk.Of([]byte(encoded)).Tokens() {
		if token.IsString() && m.In(string(token.Text())) || token.IsNumber() && m.In(string(token)) {
			return true
		}
	}
	return false
}

func (n needle) in(folded string) bool {
	if n.first != n.folded && strings.Contains(folded, n.first) {
		folded = strings.Join(strings.Fields(folded), " ")
	}
	for from := 0; ; {
		i := strings.Index(folded[from:], n.folded)
		if i < 0 {
			return false
		}
		before, _ := utf8.DecodeLastRuneInString(folded[:from+i])
		after, _ := utf8.DecodeRuneInString(folded[from+i+len(n.folded):])
		if !(n.boundedBefore && inWord(before) || n.boundedAfter && inWord(after)) {
			return true
		}
		from += i + 1
	}
}
