package keywords

import (
	"iter"
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"
	"golang.org/x/text/unicode/norm"

	"github.com/stemma-memory/stemma/internal/text"
)

type tokenKind int

const (
	word tokenKind = iota
	stopWord
	character
)

type token struct {
	text string
	kind tokenKind
}

type class int

const (
	separator class = iota
	spaced
	// unspaced scripts don't mark words, or (Korean) join particles to them.
	unspaced
	symbol
)

var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
	unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

func classOf(r rune) class {
	switch {
	case r > unicode.MaxLatin1 && (r == 'ー' || unicode.In(r, unspacedScripts...)):
		return unspaced
	case unicode.Is(unicode.Variation_Selector, r):
		return separator
	case unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r):
		return spaced
	case unicode.Is(unicode.So, r):
		return symbol
	}
	return separator
}

// tokens yields stemmed words, emoji, and for scripts without spaces each
// character and each pair of neighbours.
func tokens(s string) iter.Seq[token] {
	return func(yield func(token) bool) {
		runes := []rune(text.Fold(s))
		for start, end := 0, 0; start < len(runes); start = end {
			end = start + 1
			switch classOf(runes[start]) {
			case spaced:
				end = wordEnd(runes, end)
				if !yield(wordToken(string(runes[start:end]))) {
					return
				}
			case unspaced:
				if !yield(token{string(runes[start]), character}) {
					return
				}
				if end < len(runes) && classOf(runes[end]) == unspaced && !yield(token{string(runes[start : end+1]), word}) {
					return
				}
			case symbol:
				if !yield(token{string(runes[start]), word}) {
					return
				}
			}
		}
	}
}

// wordEnd keeps the signs that tell C, C++ and C# apart.
func wordEnd(runes []rune, end int) int {
	for end < len(runes) && classOf(runes[end]) == spaced {
		end++
	}
	signs := end
	for signs < len(runes) && (runes[signs] == '+' || runes[signs] == '#') {
		signs++
	}
	if strings.ContainsRune("cf", runes[end-1]) && (end == 1 || classOf(runes[end-2]) != spaced) {
		return signs
	}
	return end
}

func wordToken(w string) token {
	w = strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36f { // The accents of Latin, Greek and Cyrillic.
			return -1
		}
		return r
	}, norm.NFD.String(w))
	if english.IsStopWord(w) {
		return token{w, stopWord}
	}
	if strings.ContainsFunc(w, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return token{w, word}
	}
	return token{english.Stem(w, true), word}
}
