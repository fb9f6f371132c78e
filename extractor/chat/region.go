package chat

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge/facts"
)

// contracted matches what makes "can" into "can't".
var contracted = regexp.MustCompile(`^['’][tT]\b`)

// region is a part of a text in which words are looked up whatever their case,
// width, spacing and quote marks. Its spans are in the whole text.
type region struct {
	whole string
	span  facts.Span
	// folded is the part without those differences, and origins has the character that each of its bytes came from.
	folded  string
	origins []facts.Span
}

func newRegion(whole string, span facts.Span) *region {
	r := &region{whole: whole, span: span}
	var folded strings.Builder
	for from := span.From; from < span.To; {
		to := from + norm.NFKC.NextBoundaryInString(whole[from:span.To], true)
		character := strings.Map(significant, text.Fold(whole[from:to]))
		folded.WriteString(character)
		for range len(character) {
			r.origins = append(r.origins, facts.Span{From: from, To: to})
		}
		from = to
	}
	r.folded = folded.String()
	return r
}

func significant(r rune) rune {
	if unicode.IsSpace(r) || unicode.In(r, unicode.Quotation_Mark, unicode.Cf) || r == '`' || r == 'ʼ' {
		return -1
	}
	return r
}

func fold(s string) string { return newRegion(s, facts.Span{To: len(s)}).folded }

func (r *region) String() string { return r.whole[r.span.From:r.span.To] }

// find returns where the words first stand as whole words, with or without the
// punctuation that closes them. They must have a letter or a digit, and at most limit bytes.
func (r *region) find(words string, limit int) (facts.Span, bool) {
	if len(words) > limit || !strings.ContainsFunc(words, isAlphanumeric) {
		return facts.Span{}, false
	}
	folded := fold(words)
	for _, wanted := range []string{folded, strings.TrimRight(folded, ".,;:!?。、")} {
		for start := 0; wanted != ""; start++ {
			i := strings.Index(r.folded[start:], wanted)
			if i < 0 {
				break
			}
			start += i
			span := facts.Span{From: r.origins[start].From, To: r.origins[start+len(wanted)-1].To}
			if span.To-span.From <= limit && !r.splitsWord(span.From) && !r.splitsWord(span.To) {
				return span, true
			}
		}
	}
	return facts.Span{}, false
}

// spelling returns the words as the text has them, on one line.
func (r *region) spelling(words string, limit int) (string, bool) {
	span, found := r.find(strings.TrimRight(words, ".。 "), limit)
	return oneLine(r.whole[span.From:span.To]), found
}

func (r *region) splitsWord(at int) bool {
	before, _ := utf8.DecodeLastRuneInString(r.whole[:at])
	after, _ := utf8.DecodeRuneInString(r.whole[at:])
	return inSpacedWord(before) && (inSpacedWord(after) || contracted.MatchString(r.whole[at:]))
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// inSpacedWord is false for the scripts in which a word may touch the next.
func inSpacedWord(r rune) bool {
	return isAlphanumeric(r) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

func oneLine(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}
