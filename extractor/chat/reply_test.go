package chat

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/extractor"
	"github.com/stemma-memory/stemma/internal/dev/chatmock"
	"github.com/stemma-memory/stemma/knowledge/facts"
)

func choice(finishReason, message string) string {
	return `{"choices":[{"finish_reason":` + finishReason + `,"message":{` + message + `}}]}`
}

func TestTheAnswerIsFoundInEachFormOfReply(t *testing.T) {
	answer := chatmock.Answer(clocksFact)
	content := `"content":` + strconv.Quote(answer)
	const draft = `{"facts":[]}`
	for name, body := range map[string]string{
		"reasoning":             choice(`"stop"`, `"reasoning":`+strconv.Quote(draft)+`,`+content),
		"reasoning_content":     choice(`"stop"`, `"reasoning_content":`+strconv.Quote(draft)+`,"refusal":null,`+content),
		"no finish_reason":      choice(`null`, content),
		"an odd finish_reason":  choice(`"eos_token"`, content),
		"content in parts":      choice(`"stop"`, `"content":[{"type":"thinking","text":`+strconv.Quote(draft)+`},{"type":"text","text":`+strconv.Quote(answer)+`}]`),
		"a think block":         saying("\n<think>Perhaps " + draft + "</think>\n" + answer),
		"only its closing tag":  saying("Perhaps " + draft + "</think>" + answer),
		"a fence":               saying("```json\n" + answer + "\n```"),
		"thinking and a fence":  saying("<think></think>```\n" + answer + "\n```"),
		"prose around it":       saying("Here are the {facts}: " + answer + " Anything else?"),
		"a list without object": saying("```json\n" + answer[len(`{"facts":`):len(answer)-1] + "\n```"),
	} {
		result, err := open(t, Options{URL: serve(t, always(200, body)).url}).Extract(t.Context(), "Emma", clocksTurn)
		if err != nil || len(result.Facts) != 1 || result.Facts[0].Text != clocksFact.Sentence {
			t.Errorf("%s: got %+v, %v", name, result, err)
		}
	}
}

func TestATagInAQuoteIsNotThinking(t *testing.T) {
	s := serve(t, always(200, saying(`{"facts":[{"quote":"I parse </think> tags","sentence":"Emma parses tags"}]}`)))
	result, err := open(t, Options{URL: s.url}).Extract(t.Context(), "Emma", facts.Turn{Text: "I parse </think> tags"})
	if err != nil || len(result.Facts) != 1 {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestBadRepliesFail(t *testing.T) {
	answer := chatmock.Answer(clocksFact)
	for name, c := range map[string]struct {
		body string
		want error
	}{
		"a web page":         {"<html>clocks</html>", errNotChat},
		"no choices":         {`{"choices":[]}`, errNotChat},
		"no content":         {choice(`"stop"`, `"content":null`), errEmpty},
		"only reasoning":     {choice(`"stop"`, `"content":"","reasoning":`+strconv.Quote(answer)), errEmpty},
		"only thinking":      {saying("<think>" + answer + "</think>"), errEmpty},
		"a refusal":          {choice(`"stop"`, `"content":null,"refusal":"No clocks"`), errRefused},
		"a filter":           {choice(`"content_filter"`, `"content":`+strconv.Quote(answer)), errRefused},
		"cut off":            {choice(`"length"`, `"content":`+strconv.Quote(answer)), errCutOff},
		"cut off in thought": {saying("<think>" + answer), errCutOff},
		"cut off in silence": {choice(`"abort"`, `"content":`+strconv.Quote(answer[:len(answer)-2])), errNonsense},
		"prose":              {saying("I like clocks too!"), errNonsense},
		"null":               {saying("null"), errNonsense},
		"another object":     {saying(`{"memories":[]}`), errNonsense},
		"no list":            {saying(`{"facts":"clocks"}`), errNonsense},
		"braces":             {saying(strings.Repeat(`{"facts":[`, 20000)), errNonsense},
	} {
		_, err := open(t, Options{URL: serve(t, always(200, c.body)).url}).Extract(t.Context(), "Emma", clocksTurn)
		if !errors.Is(err, c.want) || !errors.Is(err, extractor.ErrBadReply) || !strings.Contains(err.Error(), "STEMMA_LLM_") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAMalformedFactDropsOnlyItself(t *testing.T) {
	s := serve(t, always(200, saying(`{"facts":[7, null, {"quote":["I"]}, {"quote":"I restore","sentence":"Emma restores","denied":"maybe"},
		{"quote":"I restore old clocks","sentence":"Emma restores old clocks","value":12,"topic":null}]}`)))
	result, err := open(t, Options{URL: s.url}).Extract(t.Context(), "Emma", clocksTurn)
	if err != nil || len(result.Facts) != 1 || result.Dropped != 4 {
		t.Errorf("got %+v, %v", result, err)
	}
}
