package chat

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/stemma-memory/stemma/extractor"
)

var (
	errNotChat  = badReply("it is not a chat completion; check STEMMA_LLM_URL")
	errCutOff   = badReply("it was cut off; check STEMMA_LLM_MAX_TOKENS and the model's context length")
	errRefused  = badReply("the model refused the turn; check STEMMA_LLM_MODEL")
	errEmpty    = badReply("it is empty; check STEMMA_LLM_MODEL and STEMMA_LLM_MAX_TOKENS")
	errNonsense = badReply("it is not the JSON that was asked for; check STEMMA_LLM_MODEL")

	// A gateway that has already sent status 200 reports its provider's outage in the body.
	errGateway = errors.New("the chat endpoint sent an error in place of a reply; check the server at STEMMA_LLM_URL")
)

func badReply(why string) error { return fmt.Errorf("%w: %s", extractor.ErrBadReply, why) }

// reply leaves out the fields that hold reasoning: a draft in them is not an answer.
type reply struct {
	Error   *json.RawMessage `json:"error"`
	Choices []struct {
		FinishReason looseString `json:"finish_reason"`
		Message      struct {
			Content content `json:"content"`
			Refusal string  `json:"refusal"`
		} `json:"message"`
	} `json:"choices"`
}

// content is a string, or a list of parts of which those of text count.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	var parts []struct{ Type, Text string }
	if json.Unmarshal(data, &parts) != nil {
		return json.Unmarshal(data, (*string)(c))
	}
	var joined strings.Builder
	for _, part := range parts {
		if part.Type == "text" {
			joined.WriteString(part.Text)
		}
	}
	*c = content(joined.String())
	return nil
}

// readAnswer returns what the model said after any thinking. An unknown
// finish_reason is no failure, since an unfinished answer will not parse.
func readAnswer(body []byte) (string, error) {
	var r reply
	err := json.Unmarshal(body, &r)
	switch {
	case err == nil && len(r.Choices) == 0 && r.Error != nil:
		return "", errGateway
	case err != nil || len(r.Choices) == 0:
		return "", errNotChat
	}
	choice := r.Choices[0]
	answer, finished := afterThinking(strings.TrimSpace(string(choice.Message.Content)))
	switch {
	case choice.Message.Refusal != "" || choice.FinishReason == "content_filter":
		return "", errRefused
	case choice.FinishReason == "length" || !finished:
		return "", errCutOff
	case answer == "":
		return "", errEmpty
	}
	return answer, nil
}

// afterThinking removes a leading <think> block, whose opening tag some chat templates put in the prompt.
func afterThinking(said string) (answer string, finished bool) {
	if strings.HasPrefix(said, "```") || json.Valid([]byte(said)) {
		return said, true // Any tag is in a quote.
	}
	if _, answer, found := strings.Cut(said, "</think>"); found {
		return strings.TrimSpace(answer), true
	}
	return said, !strings.HasPrefix(said, "<think>")
}
