package facts

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stemma-memory/stemma/internal/text"
)

type tokenKind uint8

const (
	latin  tokenKind = iota // a word or number of any script with spaces
	han                     // one Chinese character
	quoted                  // all that stands between two quotation marks
	pause                   // what ends a clause
	stop                    // what ends a sentence
)

// token is a unit of text as patterns see it. A contraction gives several with one span.
type token struct {
	Span
	kind tokenKind
	// word is folded and in Simplified characters. stem is word without a final s.
	word, stem string
	capital    bool
}

var (
	closingQuotes = map[rune]string{'"': `"”`, '“': `”"`, '＂': "＂", '‘': "’'", '\'': "'’", '「': "」", '『': "』", '《': "》", '«': "»", '„': "“”", '`': "`"}
	contractions  = map[string]string{"m": "is", "re": "is", "ve": "have", "ll": "will", "d": "would", "s": "'s"}
	abbreviations = map[string]bool{"st": true, "dr": true, "mr": true, "mrs": true, "ms": true, "mt": true, "prof": true}
)

func isHan(r rune) bool { return r >= 0x3007 && unicode.Is(unicode.Han, r) }

func isLetter(r rune) bool {
	return !isHan(r) && (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.Is(unicode.Mn, r) && r < 0xFE00)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

// fold is the form in which words and values are compared.
func fold(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf || r <= ' ' }) {
		return strings.ToLower(s)
	}
	return strings.ReplaceAll(text.Simplified(text.Fold(s)), "’", "'")
}

func stemOf(word string) string {
	switch n := len(word); {
	case n < 4 || word[n-1] != 's' || word[n-2] == 's':
		return word
	case n > 5 && strings.HasSuffix(word, "ies") && word != "movies" && word != "cookies":
		return word[:n-3] + "y"
	case strings.HasSuffix(word, "ches"), strings.HasSuffix(word, "shes"), word == "goes":
		return word[:n-2]
	default:
		return word[:n-1]
	}
}

// tokenizer cuts one text into tokens.
type tokenizer struct {
	text      string
	spellings map[string][]string
	tokens    []token
	// unclosed holds the quotation marks that nothing later closes, so that each is searched for once.
	unclosed string
}

func tokenize(s string, spellings map[string][]string) []token {
	t := tokenizer{text: s, spellings: spellings, tokens: make([]token, 0, len(s)/3+1)}
	for i := 0; i < len(s); {
		i = t.next(i)
	}
	return t.tokens
}

func (t *tokenizer) add(kind tokenKind, word string, from, to int) {
	capital := kind == latin && unicode.IsUpper(firstRune(t.text[from:]))
	t.tokens = append(t.tokens, token{Span: Span{from, to}, kind: kind, word: word, stem: stemOf(word), capital: capital})
}

// next reads what stands at i, and returns its end.
func (t *tokenizer) next(i int) int {
	rest := t.text[i:]
	r, size := utf8.DecodeRuneInString(rest)
	end := i + size
	if length := t.notProse(i); length > 0 {
		t.add(stop, ".", i, i+length)
		return i + length
	}
	switch {
	case isHan(r):
		t.add(han, text.Simplified(rest[:size]), i, end)
	case isLetter(r):
		return t.word(i)
	case closingQuotes[r] != "":
		return t.quotation(i, r, end)
	case r == '?' || r == '？':
		t.add(stop, "?", i, end)
	case strings.ContainsRune(".!;\n。！；．…", r):
		t.add(stop, ".", i, end)
	case r == '、':
		t.add(pause, "、", i, end)
	case r == '&':
		t.add(latin, "and", i, end)
	case unicode.IsSpace(r):
		if isHan(lastRune(t.text[:i])) && isHan(firstRune(strings.TrimLeft(rest, " \t\u3000"))) {
			t.add(pause, ",", i, end)
		}
	case r == '*' || r == '_' || r == '’' || unicode.Is(unicode.Cf, r):
	default:
		t.add(pause, ",", i, end)
	}
	return end
}

// notProse returns the length of the code block or the quoted line at i, or 0.
func (t *tokenizer) notProse(i int) int {
	rest := t.text[i:]
	startsLine := i == 0 || t.text[i-1] == '\n'
	opening, closing := 1, "\n"
	switch {
	case strings.HasPrefix(rest, "```"), strings.HasPrefix(rest, `"""`), startsLine && strings.HasPrefix(rest, "~~~"):
		opening, closing = 3, rest[:3]
	case !startsLine || rest[0] != '>':
		return 0
	}
	if n := strings.Index(rest[opening:], closing); n >= 0 {
		return opening + n + len(closing)
	}
	return len(rest)
}

// quotation reads from the mark at i to the one that closes it. An apostrophe within a word closes nothing.
func (t *tokenizer) quotation(i int, mark rune, inside int) int {
	single := mark == '\'' || mark == '‘'
	if before := lastRune(t.text[:i]); single && isLetter(before) || isDigit(before) && mark == '"' || strings.ContainsRune(t.unclosed, mark) {
		return inside
	}
	for at, r := range t.text[inside:] {
		if !strings.ContainsRune(closingQuotes[mark], r) {
			continue
		}
		end := inside + at + utf8.RuneLen(r)
		if !single || !isLetter(firstRune(t.text[end:])) {
			t.add(quoted, `"`, i, end)
			return end
		}
	}
	if single || mark == '`' {
		t.unclosed += string(mark)
		return inside
	}
	t.add(stop, ".", i, len(t.text))
	return len(t.text)
}

func (t *tokenizer) word(from int) int {
	to := from
	for to < len(t.text) {
		r, size := utf8.DecodeRuneInString(t.text[to:])
		if !isLetter(r) && !joins(t.text[from:to], r, t.text[to+size:]) {
			break
		}
		to += size
	}
	word := fold(t.text[from:to])
	if abbreviations[word] && strings.HasPrefix(t.text[to:], ". ") {
		to++
	}
	base, suffix, _ := strings.Cut(word, "'")
	switch {
	case t.spellings[word] != nil:
		t.spell(word, from, to)
	case suffix == "t" && strings.HasSuffix(base, "n"):
		t.spell(base[:len(base)-1], from, to)
		t.add(latin, "not", from, to)
	case contractions[suffix] != "":
		split := to
		if at := strings.IndexAny(t.text[from:to], "'’＇"); at > 0 {
			split = from + at
		}
		t.spell(base, from, split)
		t.add(latin, contractions[suffix], split, to)
	default:
		t.add(latin, word, from, to)
	}
	return to
}

func (t *tokenizer) spell(word string, from, to int) {
	words := t.spellings[word]
	if words == nil {
		t.add(latin, word, from, to)
	}
	for _, w := range words {
		t.add(latin, w, from, to)
	}
}

// joins reports whether a sign is a part of the word before it, as in gluten-free, 5/12, Node.js and C++.
func joins(before string, sign rune, after string) bool {
	next := firstRune(after)
	switch sign {
	case '\'', '’', '＇', '-', '&':
		return isLetter(next)
	case '%':
		return isDigit(lastRune(before))
	case '+', '#':
		return len(before) <= 2 && !isDigit(lastRune(before))
	case '/', ':':
		return isDigit(lastRune(before)) && isDigit(next)
	case '.':
		return isDigit(lastRune(before)) && isDigit(next) || strings.HasPrefix(after, "js") || strings.HasPrefix(after, "com") ||
			unicode.IsUpper(lastRune(before)) && unicode.IsUpper(next) && strings.HasPrefix(after[utf8.RuneLen(next):], ".")
	}
	return false
}
