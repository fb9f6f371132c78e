package chat

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge/facts"
)

const maxQuoteBytes, maxValueBytes, maxNameBytes = 1000, 200, 100

var possessive = regexp.MustCompile(`^(?i:my |our |我的|我家|我)`)

// ground makes a fact of a proposal, if what the model was shown supports it.
func (v vocabulary) ground(p proposal, shown excerpt) (kept Kept, fits bool) {
	if kept.Quote, fits = shown.passage.find(p.Quote, maxQuoteBytes); !fits {
		return Kept{}, false
	}
	if predicate, known := v.predicates[text.Fold(p.Predicate)]; known {
		if kept.Finding, fits = v.findingOf(p, predicate, shown, kept.Quote); !fits {
			return Kept{}, false
		}
		kept.Fact, fits = v.rules.Word(shown.speaker, kept.Finding)
		kept.Question = kept.Finding.Question
	} else {
		kept.Fact, fits = v.freeFact(p, shown)
		// The model chose these words, and any of them may be the question's.
		kept.Question = shown.question.span
	}
	kept.UsesPrevious = kept.Question != facts.Span{}
	return kept, fits
}

// findingOf takes every word of a finding from the conversation, and none from the model.
func (v vocabulary) findingOf(p proposal, predicate facts.Predicate, shown excerpt, quote facts.Span) (facts.Finding, bool) {
	words := wordSource{shown: shown, quote: newRegion(shown.passage.whole, quote)}
	adopted := shown.adoptsQuestion(quote, p.Denied)
	shortAnswer := !namesSpeaker(words.quote.String())
	f := facts.Finding{Predicate: predicate.Name, Denied: p.Denied, Quote: quote}
	if fold(string(p.Value)) == facts.None {
		f.Value, words.missing = facts.None, !v.ends(predicate, words.quote.String())
	} else {
		article, noun := cutArticle(string(p.Value))
		f.Value = article + words.take(noun, maxValueBytes, adopted)
	}
	// "Where does your sister live?" "Lisbon."
	f.About.Kind = words.take(possessive.ReplaceAllString(p.Relative, ""), maxNameBytes, adopted || shortAnswer)
	f.About.Name = words.take(p.RelativeName, maxNameBytes, adopted)
	if words.missing || namesSpeaker(f.About.Kind) || f.About.Kind == "" && f.About.Name != "" {
		return facts.Finding{}, false
	}
	if predicate.Dated {
		var dated bool
		if f.When, f.Until, dated = planDays(p, shown.at); !dated {
			return facts.Finding{}, false
		}
	}
	// A date is worked out and not copied, so nothing shows that it is not the question's.
	if words.fromQuestion || adopted || shortAnswer || predicate.Dated {
		f.Question = shown.question.span
	}
	f.Chinese = isChinese(strings.Replace(oneLine(words.quote.String()), f.Value, "", 1), shown.question.String(), f.Value)
	if f.About.Kind != "" {
		f.About.Kind = v.rules.KindOf(f.About.Kind, f.Chinese)
	}
	return f, true
}

// ends reports whether the rules too read a quote as the end of a predicate, as
// in "I quit my job". The value is then no word of the turn, so nothing else grounds it.
func (v vocabulary) ends(predicate facts.Predicate, quote string) bool {
	return slices.ContainsFunc(v.rules.Find(facts.Turn{Text: quote}), func(f facts.Finding) bool {
		return f.Predicate == predicate.Name && f.Value == facts.None
	})
}

// cutArticle splits off what the vocabulary may want and the turn lack: "my cat" gives "a cat".
func cutArticle(value string) (article, noun string) {
	for _, article := range []string{"a ", "an "} {
		if noun, found := strings.CutPrefix(value, article); found && strings.TrimSpace(noun) != "" {
			return article, noun
		}
	}
	return "", value
}

// isChinese goes by the first text that has letters. The words around a value
// come before it, so "I love 麻婆豆腐" is English and "我用 Vim" is not.
func isChinese(texts ...string) bool {
	for _, s := range texts {
		if strings.ContainsFunc(s, unicode.IsLetter) {
			return strings.ContainsFunc(s, func(r rune) bool { return unicode.Is(unicode.Han, r) })
		}
	}
	return false
}
