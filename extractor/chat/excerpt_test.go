package chat

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stemma-memory/stemma/internal/dev/chatmock"
	"github.com/stemma-memory/stemma/knowledge/facts"
)

func TestOnlyTheClosingQuestionIsShown(t *testing.T) {
	for previous, want := range map[string]string{
		"":                                      "",
		"?":                                     "",
		"Your code is 4711.":                    "",
		"See https://a.test/?q=4711":            "",
		"Your code is 4711. Where do you live?": "Where do you live?",
		"Is it 4711? And where do you live?? 😊":       "And where do you live??",
		"**Code 4711.** Do you ski? Then I can book.": "Do you ski?",
		"- 4711\n- Do you use Node.js?":               "- Do you use Node.js?",
		"验证码是4711。你住在哪里？":                             "你住在哪里？",
		"验证码是4711！你吃素吗":                               "你吃素吗",
		"Do you ski? " + strings.Repeat("Snow. ", 40): "",
		strings.Repeat("很", 200) + "好吗？":              "",
		strings.Repeat("Snow. ", 900) + "Do you ski?": "Do you ski?",
	} {
		_, calls := extractWith(t, facts.Turn{Text: "Yes.", Previous: previous})
		if want := (chatmock.Call{Speaker: "Emma", Date: "Wednesday 2026-07-08", Question: want, Turn: "Yes."}); len(calls) != 1 || calls[0] != want {
			t.Errorf("after %q the model was shown %+v", previous, calls)
		}
	}
}

func TestABlankTurnMakesNoCall(t *testing.T) {
	if result, calls := extractWith(t, facts.Turn{Text: " \n"}, clocksFact); len(calls) != 0 || len(result.Facts) != 0 {
		t.Errorf("got %+v after %d calls", result, len(calls))
	}
}

func TestALongTurnIsReadInAFewPassages(t *testing.T) {
	for _, filler := range []string{"It rained all day. ", "雨"} {
		text := "  " + strings.Repeat(filler, 5000/len(filler)) + " I restore old clocks. " + strings.Repeat(filler, 50000/len(filler))
		result, calls := extractWith(t, facts.Turn{Text: text, Previous: "How was it?"}, clocksFact)
		if len(calls) != maxPassages {
			t.Fatalf("made %d calls", len(calls))
		}
		read := ""
		for i, call := range calls {
			if len(call.Turn) > maxPassageBytes || strings.ContainsRune(call.Turn, utf8.RuneError) || (call.Question != "") != (i == 0) {
				t.Errorf("call %d has a broken character, %d bytes, or the question %q", i, len(call.Turn), call.Question)
			}
			read += call.Turn
		}
		if !strings.HasPrefix(fold(text), fold(read)) {
			t.Error("the passages overlap, or leave a gap")
		}
		if len(result.Facts) != 1 || cut(text, result.Facts[0].Quote) != clocksFact.Quote || result.Facts[0].UsesPrevious || result.Dropped != maxPassages-1 {
			t.Errorf("got %+v", result)
		}
	}
}

func TestFactsAreCappedAndNotRepeated(t *testing.T) {
	var text string
	var proposed []chatmock.Fact
	for i := range maxProposals + 10 {
		quote := fmt.Sprintf("I own clock %d.", i)
		text += quote + " "
		proposed = append(proposed, chatmock.Fact{Quote: quote, Sentence: fmt.Sprintf("Emma owns clock %d", i)})
	}
	result, _ := extractWith(t, facts.Turn{Text: text}, proposed...)
	if len(result.Facts) != MaxFacts || result.Dropped != len(proposed)-MaxFacts {
		t.Errorf("kept %d and dropped %d of %d", len(result.Facts), result.Dropped, len(proposed))
	}
	result, _ = extractWith(t, facts.Turn{Text: text}, proposed[1], proposed[0], proposed[1])
	if len(result.Facts) != 2 || result.Facts[0].Text != proposed[0].Sentence || result.Dropped != 0 {
		t.Errorf("want two facts in the turn's order, got %+v", result)
	}
}
