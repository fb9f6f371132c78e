package chat

import (
	"strings"
	"time"
	"unicode"

	"github.com/stemma-memory/stemma/extractor"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge/facts"
)

const (
	maxQuoteBytes, maxValueBytes, maxNameBytes = 1000, 200, 100
	// maxPlanYears is how far ahead a plan may end.
	maxPlanYears = 10
)

// ground makes a fact of a proposal, if what the model was shown supports it.
func (v vocabulary) ground(p proposal, shown excerpt) (extractor.Found, bool) {
	quote, quoted := shown.passage.find(p.Quote, maxQuoteBytes)
	if !quoted {
		return extractor.Found{}, false
	}
	found, fits := extractor.Found{Quote: quote}, false
	if predicate, known := v.predicates[text.Fold(p.Predicate)]; known {
		var finding facts.Finding
		if finding, fits = findingOf(p, predicate, shown, quote); fits {
			found.Fact, fits = v.rules.Word(shown.speaker, finding)
			found.Question = finding.Question
		}
	} else {
		found.Fact, fits = v.freeFact(p, shown)
		// The model chose these words, and any of them may be the question's.
		found.Question = shown.question.span
	}
	found.UsesPrevious = found.Question != facts.Span{}
	return found, fits
}

// findingOf takes every word of a finding from the conversation, and none from the model.
func findingOf(p proposal, predicate facts.Predicate, shown excerpt, quote facts.Span) (facts.Finding, bool) {
	words := wordSource{shown: shown, quote: newRegion(shown.passage.whole, quote)}
	adopted := shown.adoptsQuestion(quote, p.Denied)
	shortAnswer := !standsAlone(words.quote.String())
	f := facts.Finding{Predicate: predicate.Name, Denied: p.Denied, Quote: quote}
	f.Value = words.take(string(p.Value), maxValueBytes, adopted)
	// "Where does your sister live?" "Lisbon."
	f.About.Kind = words.take(p.Relative, maxNameBytes, adopted || shortAnswer)
	f.About.Name = words.take(p.RelativeName, maxNameBytes, adopted)
	if words.missing || f.About.Kind == "" && f.About.Name != "" {
		return facts.Finding{}, false
	}
	if predicate.Dated {
		var dated bool
		if f.When, f.Until, dated = planDays(p, shown.at); !dated && !p.Denied {
			return facts.Finding{}, false
		}
	}
	// A date is worked out and not copied, so nothing shows that it is not the question's.
	if words.fromQuestion || adopted || shortAnswer || !f.When.IsZero() {
		f.Question = shown.question.span
	}
	f.Chinese = isChinese(words.quote.String(), f.Value)
	return f, true
}

// wordSource looks up a proposal's words, and notes where they were.
type wordSource struct {
	shown excerpt
	quote *region

	fromQuestion, missing bool
}

// take returns the words as the turn spells them, or else the question if that is allowed.
func (s *wordSource) take(words string, limit int, orQuestion bool) string {
	if strings.TrimSpace(words) == "" {
		return ""
	}
	for _, r := range []*region{s.quote, s.shown.passage} {
		if spelt, found := r.spelling(words, limit); found {
			return spelt
		}
	}
	if spelt, found := s.shown.question.spelling(words, limit); found && orQuestion {
		s.fromQuestion = true
		return spelt
	}
	s.missing = true
	return ""
}

// planDays reads the days of a plan, which must not be over when it is told. until is exclusive.
func planDays(p proposal, at time.Time) (when, until time.Time, ok bool) {
	when, err := time.ParseInLocation(time.DateOnly, p.FirstDay, at.Location())
	last := when
	if err == nil && p.LastDay != "" {
		last, err = time.ParseInLocation(time.DateOnly, p.LastDay, at.Location())
	}
	until = last.AddDate(0, 0, 1)
	if err != nil || last.Before(when) || !until.After(at) || when.Before(at.AddDate(-1, 0, 0)) || last.After(at.AddDate(maxPlanYears, 0, 0)) {
		return time.Time{}, time.Time{}, false
	}
	return when, until, true
}

// isChinese goes by the words around the value, so "I love 麻婆豆腐" is English and "我用 Vim" is not.
func isChinese(quote, value string) bool {
	around := strings.Replace(oneLine(quote), value, "", 1)
	if !strings.ContainsFunc(around, unicode.IsLetter) {
		around = value
	}
	return strings.ContainsFunc(around, func(r rune) bool { return unicode.Is(unicode.Han, r) })
}
