package chat

import (
	"regexp"
	"strings"

	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/knowledge/facts"
)

const maxSentenceBytes = 400

var relationName = regexp.MustCompile(`^\pL[\pL_]{0,39}$`)

// freeFact takes a sentence in the model's own words. It has no claim and denies
// nothing, so it can't outrank or supersede another fact.
func (v vocabulary) freeFact(p proposal, shown excerpt) (facts.Fact, bool) {
	// A sentence that is marked as denied may or may not hold its negation.
	if p.Denied || len(p.Sentence) > maxSentenceBytes {
		return facts.Fact{}, false
	}
	sentence := oneLine(p.Sentence)
	rest, named := withoutSpeaker(sentence, shown.speaker)
	if !named || !mostlyIn(rest, shown.passage.String()) {
		return facts.Fact{}, false
	}
	fact := facts.Fact{Text: sentence, Key: "sentence:" + strings.TrimRight(fold(sentence), ".!。")}
	if len(fact.Key) > text.MaxName { // Folding lengthens some characters.
		return facts.Fact{}, false
	}
	if v.topics[p.Topic] {
		fact.Tags = []string{p.Topic}
	}
	rel := knowledge.RelKind(p.Relation)
	object, found := shown.passage.spelling(string(p.Value), maxValueBytes)
	// A predicate's relation would outlast its denial, which finds a fact by its key.
	_, reserved := v.predicates[rel]
	if found && !reserved && p.Relative == "" && p.RelativeName == "" && relationName.MatchString(rel) {
		fact.Relations = []knowledge.Relation{{Source: facts.Person(shown.speaker), Rel: rel, Target: knowledge.Entity{Type: knowledge.Concept, Name: object}}}
	}
	return fact, true
}

// withoutSpeaker cuts the speaker's name from a sentence. One that lacks it does not stand alone.
func withoutSpeaker(sentence, speaker string) (rest string, named bool) {
	name, named := newRegion(sentence, facts.Span{To: len(sentence)}).find(speaker, text.MaxName)
	return sentence[:name.From] + " " + sentence[name.To:], named
}

// mostlyIn reports whether more than half of a sentence's content words are in a passage, in any inflection.
func mostlyIn(sentence, passage string) bool {
	words := keywords.NewRarity(nil).Query(sentence)
	return words.Share(words.Match(passage)) > 0.5
}
