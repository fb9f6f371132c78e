package chat

import (
	"encoding/json"
	"fmt"
	"strings"
)

// schemaOf returns the JSON schema of an answer. OpenAI's strict mode wants every
// property required and no others allowed. A server that makes a grammar of it
// keeps the order, so the model finds its quote before it says what that means.
func schemaOf(v vocabulary) json.RawMessage {
	const anyText = `{"type":"string"}`
	fact := objectOf(
		property{"quote", anyText},
		property{"predicate", oneOf(append(v.predicateNames(), freePredicate))},
		property{"value", anyText},
		property{"denied", `{"type":"boolean"}`},
		property{"relative", anyText},
		property{"relative_name", anyText},
		property{"first_day", anyText},
		property{"last_day", anyText},
		property{"sentence", anyText},
		property{"relation", anyText},
		property{"topic", oneOf(append(v.topicNames(), ""))},
	)
	return json.RawMessage(objectOf(property{"facts", `{"type":"array","items":` + fact + `}`}))
}

type property struct{ name, schema string }

func objectOf(properties ...property) string {
	var names, members []string
	for _, p := range properties {
		names = append(names, p.name)
		members = append(members, fmt.Sprintf("%q:%s", p.name, p.schema))
	}
	return fmt.Sprintf(`{"type":"object","properties":{%s},"required":%s,"additionalProperties":false}`, strings.Join(members, ","), listOf(names))
}

func oneOf(choices []string) string { return `{"type":"string","enum":` + listOf(choices) + `}` }

func listOf(items []string) string {
	encoded, _ := json.Marshal(items) // Strings always encode.
	return string(encoded)
}
