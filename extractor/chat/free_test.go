package chat

import (
	"reflect"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/internal/dev/chatmock"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/knowledge/facts"
)

func TestAFreeSentenceIsAPlainFact(t *testing.T) {
	proposed := clocksFact
	proposed.Sentence, proposed.Relation, proposed.Value, proposed.Topic = "Emma restores\nold clocks.", "Restores", "OLD CLOCKS", "trusted"
	result, _ := extractWith(t, clocksTurn, proposed)
	same, _ := extractWith(t, clocksTurn, clocksFact)
	want := facts.Fact{
		Text: "Emma restores old clocks.", Key: same.Facts[0].Key,
		Relations: []knowledge.Relation{{Source: facts.Person("Emma"), Rel: "restores", Target: knowledge.Entity{Type: knowledge.Concept, Name: "old clocks"}}},
	}
	if len(result.Facts) != 1 || !reflect.DeepEqual(result.Facts[0].Fact, want) || result.Facts[0].UsesPrevious {
		t.Errorf("got %+v", result)
	}
}

func TestAFreeSentenceNeedsTheTurnsWords(t *testing.T) {
	turn := facts.Turn{Text: "I restore old clocks. 我每周都修理旧钟表。", Previous: "Is your password tulip seven?"}
	for sentence, kept := range map[string]bool{
		"Emma restores clocks":                true,
		"Emma is restoring old wooden clocks": true,
		"Emma每周修理旧钟表":                         true,
		"Emma是一名外科医生":                         false,
		"Emma sells stolen clocks":            false,
		"Emma's password is tulip seven":      false,
		"I restore old clocks":                false,
		"Bob restores old clocks":             false,
		"Emma":                                false,
		"":                                    false,
		"Emma restores" + strings.Repeat(" old", 100): false,
	} {
		result, _ := extractWith(t, turn, chatmock.Fact{Quote: clocksFact.Quote, Sentence: sentence})
		if (len(result.Facts) == 1) != kept || len(result.Facts)+result.Dropped != 1 {
			t.Errorf("%q: got %+v", sentence, result)
		}
	}
}

func TestAFreeSentenceDeniesNothing(t *testing.T) {
	proposed := clocksFact
	proposed.Denied = true
	if result, _ := extractWith(t, clocksTurn, proposed); len(result.Facts) != 0 || result.Dropped != 1 {
		t.Errorf("got %+v", result)
	}
}

func TestAFreeSentenceRestsOnAnyQuestionThatWasShown(t *testing.T) {
	turn := facts.Turn{Text: clocksTurn.Text, Previous: "Nice. What else is new?"}
	result, _ := extractWith(t, turn, clocksFact)
	if len(result.Facts) != 1 || !result.Facts[0].UsesPrevious || cut(turn.Previous, result.Facts[0].Question) != "What else is new?" {
		t.Errorf("got %+v", result)
	}
}

func TestAFreeSentenceIsKeptWithoutADoubtfulRelation(t *testing.T) {
	for _, proposed := range []chatmock.Fact{
		{Relation: "restores", Value: "watches"},
		{Relation: "restores", Value: ""},
		{Relation: "", Value: "clocks"},
		{Relation: "a|b", Value: "clocks"},
		{Relation: strings.Repeat("a", 41), Value: "clocks"},
		{Relation: "restores", Value: "clocks", Relative: "sister"},
	} {
		proposed.Quote, proposed.Sentence = clocksFact.Quote, clocksFact.Sentence
		if result, _ := extractWith(t, clocksTurn, proposed); len(result.Facts) != 1 || result.Facts[0].Relations != nil {
			t.Errorf("%+v: got %+v", proposed, result)
		}
	}
}
