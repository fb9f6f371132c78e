package keywords

import (
	"hash/fnv"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
	"golang.org/x/text/unicode/norm"

	"github.com/stemma-memory/stemma/internal/text"
)

type tokenKind int

const (
	word tokenKind = iota
	stopWord
	// negated is the word after a "not", which tells "allowed" from "not allowed".
	negated
	// joined holds parts of an identifier in their order, which tells api-dev from dev-api.
	joined
	// character is one of a script without spaces, and pair is two neighbours.
	character
	pair
)

// token is a term before stemming, which is slow and often not needed.
type token struct {
	text string
	kind tokenKind
}

func (t token) id() uint32 {
	term := t.text
	if t.kind == word || t.kind == negated {
		term = stem(term)
	}
	if t.kind == negated {
		term = "¬" + term
	}
	h := fnv.New32a()
	h.Write([]byte(term))
	return h.Sum32()
}

// opening is the same for all tokens of one term, since stemming leaves the start of a word.
func (t token) opening() rune {
	r, _ := utf8.DecodeRuneInString(t.text)
	return r
}

func stem(w string) string {
	if strings.ContainsFunc(w, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return w
	}
	return english.Stem(w, true)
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
	case r >= 'a' && r <= 'z':
		return spaced
	case r == ' ':
		return separator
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

// tokens yields words and emoji, and for scripts without spaces each character
// and each pair of neighbours. Simplified and Traditional Chinese give the same.
func tokens(s string) iter.Seq[token] {
	return func(yield func(token) bool) {
		t := tokenizer{runes: []rune(text.Simplified(text.Fold(s)))}
		for start := 0; start < len(t.runes); {
			t.found = t.found[:0]
			start = t.read(start)
			for _, found := range t.found {
				if !yield(found) {
					return
				}
			}
		}
	}
}

type tokenizer struct {
	runes []rune
	found []token
	// denying is true from a "not" to the next word that is no stop word, or the end of the clause.
	denying bool
}

func (t *tokenizer) add(kind tokenKind, text string) { t.found = append(t.found, token{text, kind}) }

func (t *tokenizer) is(c class, at int) bool { return at < len(t.runes) && classOf(t.runes[at]) == c }

// read finds the tokens at start, and returns where the next may be.
func (t *tokenizer) read(start int) int {
	r := t.runes[start]
	switch classOf(r) {
	case spaced:
		return t.readWords(start)
	case unspaced:
		t.add(character, string(r))
		if t.is(unspaced, start+1) {
			t.add(pair, string(t.runes[start:start+2]))
		}
	case symbol:
		t.add(word, string(r))
	}
	t.denying = t.denying && r == ' '
	return start + 1
}

// readWords reads a word, or several that signs join into an identifier, an address or a version.
func (t *tokenizer) readWords(start int) (end int) {
	parts := make([]string, 0, 4)
	for {
		end = wordEnd(t.runes, start+1)
		part := withoutAccents(string(t.runes[start:end]))
		t.addWord(part, start)
		parts = append(parts, part)
		if !t.is(spaced, end+1) || !strings.ContainsRune("-_./:@", t.runes[end]) {
			break
		}
		start = end + 1
	}
	if number, ok := strings.CutPrefix(parts[0], "v"); ok && len(parts) > 1 && number != "" && strings.Trim(number, "0123456789") == "" {
		parts[0] = number
		t.add(word, number)
	}
	for i := 1; i < len(parts); i++ {
		t.add(joined, parts[i-1]+"-"+parts[i])
	}
	if len(parts) > 2 {
		t.add(joined, strings.Join(parts, "-"))
	}
	return end
}

func (t *tokenizer) addWord(w string, start int) {
	contracted := w == "t" && start > 1 && t.runes[start-2] == 'n' && strings.ContainsRune("'’", t.runes[start-1])
	denies := contracted || w == "not" || w == "no" || w == "never" || w == "cannot" || w == "without"
	if english.IsStopWord(w) {
		t.add(stopWord, w)
		t.denying = t.denying || denies
		return
	}
	t.add(word, w)
	if t.denying {
		t.add(negated, w)
	}
	t.denying = denies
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

func withoutAccents(w string) string {
	return strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36f { // The accents of Latin, Greek and Cyrillic.
			return -1
		}
		return r
	}, norm.NFD.String(w))
}
