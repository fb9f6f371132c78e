package chat

import (
	"encoding/json"
	"strings"

	"github.com/stemma-memory/stemma/internal/lists"
)

const (
	// maxProposals is how many of one answer's facts are looked at.
	maxProposals = 4 * MaxFacts
	// maxStarts is how many braces in an answer are tried as the start of its JSON.
	maxStarts = 8
)

// proposal is a fact as the model gives it. Nothing in it is trusted.
type proposal struct {
	Quote        string      `json:"quote"`
	Predicate    string      `json:"predicate"`
	Value        looseString `json:"value"`
	Denied       bool        `json:"denied"`
	Relative     string      `json:"relative"`
	RelativeName string      `json:"relative_name"`
	FirstDay     string      `json:"first_day"`
	LastDay      string      `json:"last_day"`
	Sentence     string      `json:"sentence"`
	Relation     string      `json:"relation"`
	Topic        string      `json:"topic"`
}

// looseString also takes a number, as a model without a grammar gives for an age.
type looseString string

func (s *looseString) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(s)) == nil {
		return nil
	}
	return json.Unmarshal(data, (*json.Number)(s))
}

// readProposals returns the facts in an answer, and counts those that are malformed or too many.
func readProposals(answer string) (proposals []proposal, unread int, err error) {
	items, found := listIn(answer)
	if !found {
		return nil, 0, errNonsense
	}
	for _, item := range lists.First(items, maxProposals) {
		var p proposal
		if json.Unmarshal(item, &p) == nil {
			proposals = append(proposals, p)
		}
	}
	return proposals, len(items) - len(proposals), nil
}

// listIn finds the list of facts, within any fence or prose. It also takes the list without its object.
func listIn(answer string) (items []json.RawMessage, found bool) {
	bare := strings.Trim(strings.TrimPrefix(answer, "```json"), "` \r\n")
	if json.Unmarshal([]byte(bare), &items) == nil && items != nil {
		return items, true
	}
	for range maxStarts {
		start := strings.IndexByte(answer, '{')
		if start < 0 {
			break
		}
		var object struct {
			Facts []json.RawMessage `json:"facts"`
		}
		if json.NewDecoder(strings.NewReader(answer[start:])).Decode(&object) == nil && object.Facts != nil {
			return object.Facts, true
		}
		answer = answer[start+1:]
	}
	return nil, false
}
