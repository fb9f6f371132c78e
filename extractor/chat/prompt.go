package chat

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
)

//go:embed prompt.txt
var promptText string

// instructionsFor returns the system message. It holds nothing of any turn, so a server can cache it.
func instructionsFor(v vocabulary, schema json.RawMessage) string {
	var predicates strings.Builder
	for _, name := range v.predicateNames() {
		fmt.Fprintf(&predicates, "- %s: %s", name, v.predicates[name].Meaning)
		if v.predicates[name].Dated {
			predicates.WriteString(" (needs first_day)")
		}
		predicates.WriteString("\n")
	}
	return strings.NewReplacer("{predicates}\n", predicates.String(), "{free}", freePredicate, "{schema}", string(schema)).Replace(promptText)
}

// message returns the user's message. Since json.Marshal escapes < and >, a turn
// can't spell a control token of the chat template, such as <|im_end|>.
func (e excerpt) message() string {
	data := struct {
		Speaker  string `json:"speaker"`
		Date     string `json:"date,omitempty"`
		Question string `json:"question,omitempty"`
		Turn     string `json:"turn"`
	}{Speaker: e.speaker, Question: e.question.String(), Turn: e.passage.String()}
	if !e.at.IsZero() {
		data.Date = e.at.Format("Monday 2006-01-02")
	}
	encoded, _ := json.Marshal(data) // Strings always encode.
	return string(encoded)
}
