package mcpapi

import (
	"github.com/google/jsonschema-go/jsonschema"

	"github.com/stemma-memory/stemma/internal/lists"
)

// dialect is a way to write the input schemas. It changes nothing in what a tool accepts.
//
// No one schema suits both providers as it stands: OpenAI's strict mode demands
// additionalProperties, which Gemini's Schema type does not have.
type dialect string

const (
	// portable needs only what hosts do themselves: require every property, or drop additionalProperties.
	portable dialect = ""
	// openAI requires every property, and lets the optional ones be null.
	openAI dialect = "openai"
	// gemini has no additionalProperties.
	gemini dialect = "gemini"
)

var dialects = []dialect{portable, openAI, gemini}

// render returns a copy of an input schema in the dialect.
func (d dialect) render(schema *jsonschema.Schema) *jsonschema.Schema {
	if isFreeForm(schema) {
		// Neither provider takes an object without listed properties.
		return &jsonschema.Schema{Type: "string", Description: "A JSON object, written as a string. " + schema.Description}
	}
	shown := &jsonschema.Schema{Type: schema.Type, Description: schema.Description, Enum: schema.Enum, Minimum: schema.Minimum, Maximum: schema.Maximum}
	if schema.Items != nil {
		shown.Items = d.render(schema.Items)
	}
	if schema.Type != "object" {
		return shown
	}
	shown.Properties, shown.PropertyOrder, shown.Required = map[string]*jsonschema.Schema{}, schema.PropertyOrder, schema.Required
	for name, property := range schema.Properties {
		shown.Properties[name] = d.render(property)
		if d == openAI && isOptional(schema, name) {
			allowNull(shown.Properties[name])
		}
	}
	if d == openAI {
		shown.Required = lists.SortedKeys(schema.Properties)
	}
	if d != gemini {
		shown.AdditionalProperties = schema.AdditionalProperties
	}
	return shown
}

func allowNull(schema *jsonschema.Schema) {
	schema.Type, schema.Types = "", []string{schema.Type, "null"}
	if schema.Enum != nil {
		schema.Enum = append([]any{nil}, schema.Enum...)
	}
}
