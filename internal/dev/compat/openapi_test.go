package compat

import (
	"strings"
	"testing"
)

const releasedDocument = `{
  "paths": {"/notes": {"post": {
    "operationId": "note", "security": [{}],
    "parameters": [{"name": "limit", "in": "query", "schema": {"type": "integer", "maximum": 100, "default": 10}}],
    "requestBody": {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Draft"}}}},
    "responses": {"200": {"content": {"text/json": {"schema": {"$ref": "#/components/schemas/Note"}}}}}
  }}},
  "components": {"schemas": {
    "Draft": {"type": "object", "additionalProperties": false, "required": ["text"], "properties": {
      "text": {"type": "string"},
      "kinds": {"type": "array", "items": {"type": "string", "enum": ["fact", "wish"]}}
    }},
    "Note": {"type": "object", "required": ["id"], "properties": {
      "id": {"format": "uuid", "type": "string"},
      "status": {"enum": ["current", "stale"]},
      "parent": {"$ref": "#/components/schemas/Note"}
    }}
  }}
}`

func TestOpenAPIBreaks(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{`"/notes"`, `"/other"`, "POST /notes: the route was removed"},
		{`"post"`, `"put"`, "POST /notes: the route was removed"},
		{`"note"`, `"other"`, "its id changed"},
		{`"security": [{}],`, ``, "now needs a key"},
		{`"limit"`, `"other"`, "the parameter limit was removed"},
		{`"in": "query"`, `"in": "query", "required": true`, "the parameter limit is now required"},
		{`"maximum": 100`, `"maximum": 99`, "maximum is stricter"},
		{`"default": 10`, `"default": 20`, "the default is no longer 10"},
		{`"requestBody": {`, `"requestBody": {"required": true,`, "now requires a body"},
		{`"200"`, `"201"`, "the reply 200 was removed"},
		{`"text/json"`, `"text/plain"`, "text/json was removed"},
		{`"kinds"`, `"other"`, "Draft.kinds: the field was removed"},
		{`["text"]`, `["text", "kinds"]`, "Draft.kinds: the field is now required"},
		{`["text"]`, `["text", "added"]`, "Draft.added: the field is now required"},
		{`["fact", "wish"]`, `["fact"]`, `Draft.kinds[]: the value "wish" was removed`},
		{`"text": {"type": "string"`, `"text": {"type": "integer"`, "Draft.text: the type changed"},
		{`"text": {`, `"text": {"maxLength": 5,`, "Draft.text: maxLength is stricter"},
		{`"status"`, `"other"`, "Note.status: the field was removed"},
		{`["current", "stale"]`, `["current"]`, `Note.status: the value "stale" was removed`},
		{`["id"]`, `[]`, "Note.id: the field may now be missing"},
		{`"uuid", "type": "string"`, `"uuid", "type": ["string", "null"]`, "Note.id: the type changed"},

		{`"paths": {`, `"paths": {"/added": {"get": {}},`, ""},
		{`"maximum": 100`, `"maximum": 200`, ""},
		{`"integer"`, `"number"`, ""},
		{`["text"]`, `[]`, ""},
		{`["id"]`, `["id", "status"]`, ""},
		{`"wish"`, `"wish", "plan"`, ""},
		{`"properties": {`, `"properties": {"added": {},`, ""},
		{`Draft`, `Renamed`, ""},
	} {
		current := strings.ReplaceAll(releasedDocument, c.from, c.to)
		if current == releasedDocument {
			t.Fatalf("the document has no %s", c.from)
		}
		breaks, err := OpenAPIBreaks([]byte(releasedDocument), []byte(current))
		succeed(t, err)
		if c.want == "" {
			expect(t, breaks)
		} else {
			expect(t, breaks, c.want)
		}
	}
}
