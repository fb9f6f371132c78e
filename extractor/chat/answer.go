package chat

import (
	"regexp"
	"strings"

	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge/facts"
)

// These match folded text. A yes or a no must be a clause of its own, unlike in "No idea".
var (
	plainYes = regexp.MustCompile(`^(?:(?:yes|yeah|yep|yup|sure|correct|of course|that['’]?s right)(?: i (?:am|do|have|did))?|i (?:am|do|have|did)|` +
		`(?:是|对+|嗯+|有|没错|当然)[的啊呀了]?)` + clauseEnd)
	plainNo = regexp.MustCompile(`^(?:(?:no|nope|nah)(?: ` + iDoNot + `)?|` + iDoNot + `|never|not (?:really|at all|any ?more)|no longer|` +
		`(?:不|不是|不对|没|没有)[的啊呀了]?)` + clauseEnd)
	firstPerson = regexp.MustCompile(`\b(?:i|im|ive|me|my|mine|we|our)\b|[我俺咱]`)
)

const (
	iDoNot    = `(?:i['’]?m not|i am not|i (?:do|have|did)(?: not|n['’]?t))`
	clauseEnd = `\s*(?:$|[\n,.;!~。、—–\p{So}]|- )`
)

// adoptsQuestion reports whether a quote is a plain yes or no that makes the
// question's words the speaker's. After a no they can only be denied.
func (e excerpt) adoptsQuestion(quote facts.Span, denied bool) bool {
	if !e.hasQuestion() || strings.ContainsFunc(e.passage.whole[e.passage.span.From:quote.From], isAlphanumeric) {
		return false
	}
	said := text.Simplified(text.Fold(e.passage.String()))
	return plainYes.MatchString(said) || denied && plainNo.MatchString(said)
}

// namesSpeaker reports whether the words have an "I" or a "my", as the answer "Lisbon." has not.
func namesSpeaker(words string) bool { return firstPerson.MatchString(text.Fold(words)) }
