package rules

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/stemma-memory/stemma/internal/text"
)

type kind uint8

const (
	sign  kind = iota
	word       // a run of letters and digits in a script that spaces its words
	glyph      // one character of a script that doesn't
)

type token struct {
	raw, fold string
	gap       string // the white space before it
	kind      kind
}

func kindOf(r rune) kind {
	switch {
	case !unicode.IsLetter(r) && !unicode.IsDigit(r):
		return sign
	case r >= 0xE00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)):
		return glyph
	}
	return word
}

// scan measures the token that s starts with. Combining marks stay with their base.
func scan(s string) (k kind, size int) {
	first, size := utf8.DecodeRuneInString(s)
	k = kindOf(first)
	for size < len(s) {
		r, n := utf8.DecodeRuneInString(s[size:])
		if !(k == word && kindOf(r) == word) && !(r >= 0x300 && unicode.IsMark(r)) {
			break
		}
		size += n
	}
	return k, size
}

func fold(s string) string {
	for _, r := range s {
		if r >= utf8.RuneSelf && (r < 0x4E00 || r > 0x9FFF) {
			return text.Fold(s)
		}
	}
	return strings.ToLower(s)
}

// tokenize reads s in NFKC, so full-width letters and signs arrive as ASCII.
func tokenize(s string) []token {
	s = norm.NFKC.String(strings.ToValidUTF8(s, "\uFFFD"))
	tokens := make([]token, 0, len(s)/3+1)
	for {
		rest := strings.TrimLeftFunc(s, unicode.IsSpace)
		if rest == "" {
			return tokens
		}
		k, size := scan(rest)
		tokens = append(tokens, token{raw: rest[:size], fold: fold(rest[:size]), gap: s[:len(s)-len(rest)], kind: k})
		s = rest[size:]
	}
}

func (t token) capital() bool {
	r, _ := utf8.DecodeRuneInString(t.raw)
	return unicode.IsUpper(r)
}

func (t token) hasUpper() bool { return strings.ContainsFunc(t.raw, unicode.IsUpper) }

func (t token) number() bool {
	return t.kind == word && !strings.ContainsFunc(t.raw, func(r rune) bool { return r < '0' || r > '9' })
}

// passage is a run of tokens. Reading outside it gives an empty sign.
type passage []token

func (p passage) at(i int) token {
	if i < 0 || i >= len(p) {
		return token{}
	}
	return p[i]
}

// glued reports whether token i exists and touches the one before it.
func (p passage) glued(i int) bool { return i > 0 && i < len(p) && p[i].gap == "" }

// String is the passage as written, with each gap as one space.
func (p passage) String() string {
	var b strings.Builder
	for i, t := range p {
		if i > 0 && t.gap != "" {
			b.WriteByte(' ')
		}
		b.WriteString(t.raw)
	}
	return b.String()
}

// trie finds the longest of its phrases at a place, whatever the case and spacing.
type trie[T any] struct {
	next   map[string]*trie[T]
	values []T
}

func (t *trie[T]) add(phrase string, value T) {
	for _, tok := range tokenize(phrase) {
		if t.next == nil {
			t.next = map[string]*trie[T]{}
		}
		if t.next[tok.fold] == nil {
			t.next[tok.fold] = &trie[T]{}
		}
		t = t.next[tok.fold]
	}
	t.values = append(t.values, value)
}

// match gives the end and the values of the longest phrase at i, or i and nil.
func (t *trie[T]) match(p passage, i int) (end int, values []T) {
	end = i
	for j := i; j >= 0 && j < len(p); j++ {
		if t = t.next[p[j].fold]; t == nil {
			break
		}
		if t.values != nil {
			end, values = j+1, t.values
		}
	}
	return end, values
}
