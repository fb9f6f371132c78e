package chat

import (
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge/facts"
)

const (
	// A passage of this size and the instructions mostly fit a context of 4,096 tokens.
	maxPassageBytes, maxPassages = 4000, 4

	maxQuestionBytes = 300
	// maxRemarkBytes is how much may follow a question that still closes its turn: "Where do you live? Then I can look."
	maxRemarkBytes = 120
)

var (
	// The ? of a URL is followed by a letter or a digit.
	questionEnd = regexp.MustCompile(`(\?+)(?:[^0-9A-Za-z]|$)|(？+)|([吗嗎呢])[。\s]*$`)
	sentenceEnd = regexp.MustCompile(`[.!?][*_"')]*\s|[\n。！？]`)
)

// excerpt is all that the model is shown in one call.
type excerpt struct {
	speaker string
	at      time.Time
	// passage is of the turn's Text. question is of its Previous, and may be empty.
	passage, question *region
}

// excerptsOf cuts the start of a turn into passages. Only the first comes with the question.
func excerptsOf(speaker string, turn facts.Turn) (excerpts []excerpt) {
	question := closingQuestion(turn.Previous)
	rest := turn.Text
	for range maxPassages {
		if rest = strings.TrimLeftFunc(rest, unicode.IsSpace); rest == "" {
			break
		}
		from, size := len(turn.Text)-len(rest), len(text.Passages(rest, maxPassageBytes)[0])
		excerpts = append(excerpts, excerpt{
			speaker: speaker, at: turn.At,
			passage:  newRegion(turn.Text, facts.Span{From: from, To: from + size}),
			question: newRegion(turn.Previous, question),
		})
		rest, question = rest[size:], facts.Span{}
	}
	return excerpts
}

func (e excerpt) hasQuestion() bool { return e.question.span != facts.Span{} }

// closingQuestion returns the last question of a turn, or the zero span if that is far from its end or too long.
func closingQuestion(previous string) facts.Span {
	tail := max(0, len(previous)-maxRemarkBytes-len("？"))
	var mark facts.Span
	for _, match := range questionEnd.FindAllStringSubmatchIndex(previous[tail:], -1) {
		// Only one of the three groups took part, and the others are -1.
		mark = facts.Span{From: tail + max(match[2], match[4], match[6]), To: tail + max(match[3], match[5], match[7])}
	}
	from := max(0, mark.From-maxQuestionBytes)
	if ends := sentenceEnd.FindAllStringIndex(previous[from:mark.From], -1); len(ends) > 0 {
		from += ends[len(ends)-1][1]
	}
	words := strings.TrimLeftFunc(previous[from:mark.From], unicode.IsSpace)
	if words == "" || mark.To-from > maxQuestionBytes {
		return facts.Span{}
	}
	return facts.Span{From: mark.From - len(words), To: mark.To}
}
