package mcpapi_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

// schema is a JSON Schema as a host receives it.
type schema map[string]any

func (a *agent) inputSchema(tool string) schema { return a.tools[tool].InputSchema.(map[string]any) }

func (s schema) properties() map[string]schema {
	properties := map[string]schema{}
	listed, _ := s["properties"].(map[string]any)
	for name, property := range listed {
		properties[name] = property.(map[string]any)
	}
	return properties
}

func (s schema) has(keyword string, value any) bool {
	list, _ := s[keyword].([]any)
	return s[keyword] == value || slices.Contains(list, value)
}

func (s schema) walk(path string, depth int, visit func(path string, depth int, s schema)) {
	visit(path, depth, s)
	for name, property := range s.properties() {
		property.walk(path+"."+name, depth+1, visit)
	}
	if items, ok := s["items"].(map[string]any); ok {
		schema(items).walk(path+"[]", depth+1, visit)
	}
}

// sharedFaults holds a schema to what both providers demand, and to the keywords that both know.
func sharedFaults(s schema, depth int, alsoKnown ...string) (faults []string) {
	known := append([]string{"type", "description", "properties", "required", "items", "enum", "minimum", "maximum"}, alsoKnown...)
	for keyword := range s {
		if !slices.Contains(known, keyword) {
			faults = append(faults, "has the keyword "+keyword)
		}
	}
	return append(faults, broken(map[string]bool{
		"has no type":                               s["type"] == nil,
		"is a root that is no object":               depth == 0 && s["type"] != "object",
		"is nested too deeply":                      depth > 5,
		"is an object without properties":           s.has("type", "object") && len(s.properties()) == 0,
		"has items but is no array, or the reverse": s.has("type", "array") != (s["items"] != nil),
		"has over 100 properties":                   len(s.properties()) > 100,
		"has an enum that is not of string":         s["enum"] != nil && !s.has("type", "string"),
	})...)
}

func openAIFaults(s schema, depth int) []string {
	faults := sharedFaults(s, depth, "additionalProperties")
	for name := range s.properties() {
		if !s.has("required", name) {
			faults = append(faults, "does not require "+name)
		}
	}
	return append(faults, broken(map[string]bool{
		"allows other properties":       s.has("type", "object") && s["additionalProperties"] != false,
		"has an enum that forbids null": s["enum"] != nil && s.has("type", "null") && !s.has("enum", nil),
	})...)
}

func geminiFaults(s schema, depth int) []string {
	_, single := s["type"].(string)
	return append(sharedFaults(s, depth), broken(map[string]bool{
		"has a list of types":     !single,
		"has an empty enum value": s["enum"] != nil && (s.has("enum", "") || s.has("enum", nil)),
	})...)
}

func broken(rules map[string]bool) (faults []string) {
	for fault, found := range rules {
		if found {
			faults = append(faults, fault)
		}
	}
	return faults
}

// dialectHeader asks for a dialect of the schemas.
type dialectHeader string

func (d dialectHeader) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Stemma-Schema", string(d))
	return http.DefaultTransport.RoundTrip(r)
}

func inDialect(c apitest.Client, dialect string) mcp.Transport {
	return &mcp.StreamableClientTransport{Endpoint: c.URL + "/mcp", HTTPClient: &http.Client{Transport: dialectHeader(dialect)}}
}

func TestSchemasSuitOpenAIAndGemini(t *testing.T) {
	s := apitest.Start(t, apitest.Preferred(t))
	requireAll := func(s schema) {
		var names []any
		for name := range s.properties() {
			names = append(names, name)
		}
		if names != nil {
			s["required"] = names
		}
	}
	for _, c := range []struct {
		name, dialect string
		host          func(schema)
		faults        func(schema, int) []string
	}{
		{"OpenAI, as sent", "openai", func(schema) {}, openAIFaults},
		{"Gemini, as sent", "gemini", func(schema) {}, geminiFaults},
		{"OpenAI, by a host that requires every property", "", requireAll, openAIFaults},
		{"Gemini, by a host that drops additionalProperties", "", func(s schema) { delete(s, "additionalProperties") }, geminiFaults},
	} {
		a := connect(t, inDialect(s.Client, c.dialect))
		same(t, "tools", slices.Sorted(maps.Keys(a.tools)), slices.Sorted(maps.Keys(leastArguments)))
		for name, tool := range a.tools {
			if len(tool.Description) > 1024 {
				t.Errorf("%s has a description of over 1,024 bytes", name)
			}
			a.inputSchema(name).walk(name, 0, func(path string, depth int, s schema) {
				c.host(s)
				for _, fault := range c.faults(s, depth) {
					t.Errorf("%s: %s %s", c.name, path, fault)
				}
			})
		}
	}
	if _, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), inDialect(s.Client, "other"), nil); err == nil {
		t.Error("an unknown dialect was served")
	}
}

// leastArguments has a call of each tool, in a namespace that the test prepares.
var leastArguments = map[string]string{
	"add_messages":   `{"conversation_id": "talk", "messages": [{"role": "user", "content": "Hello"}]}`,
	"remember":       `{"text": "Likes tea"}`,
	"relate":         `{"from": "Ann", "rel": "uses", "to": "Go"}`,
	"merge_entities": `{"entity": "Annie", "into": "Ann"}`,
	"get_context":    `{"query": "seats"}`,
	"search":         `{"query": "seats"}`,
	"explain":        `{"id": "m"}`,
	"explore":        `{"entity": "Ann"}`,
	"find_path":      `{"from": "Ann", "to": "Annie"}`,
	"list_recalls":   `{}`,
	"forget":         `{"source_id": "doomed"}`,
}

// fill gives an object every property of its schema, as a strict host does.
func fill(s schema, value any, empty func(schema) any) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			fill(s["items"].(map[string]any), item, empty)
		}
	case map[string]any:
		for name, property := range s.properties() {
			if given, ok := v[name]; ok {
				fill(property, given, empty)
			} else {
				v[name] = empty(property)
			}
		}
	}
}

func emptyOfItsType(s schema) any {
	switch s["type"] {
	case "string":
		return ""
	case "array":
		return []any{}
	case "object":
		object := map[string]any{}
		fill(s, object, emptyOfItsType)
		return object
	}
	return nil
}

func TestEmptyOptionalArgumentsAreAbsent(t *testing.T) {
	s := apitest.Start(t, apitest.Preferred(t))
	for name, empty := range map[string]func(schema) any{
		"null":    func(schema) any { return nil },
		"strings": func(schema) any { return "" },
		"objects": func(schema) any { return struct{}{} },
		"typed":   emptyOfItsType,
	} {
		t.Run(name, func(t *testing.T) {
			a := overHTTP(t, s.In(name))
			a.call("remember", `{"id": "m", "text": "Prefers window seats", "source_id": "chat"}`)
			a.call("remember", `{"id": "d", "text": "Doomed", "source_id": "doomed"}`)
			a.call("relate", `{"from": "Ann", "rel": "knows", "to": "Annie"}`)
			results := map[string]result{}
			for _, tool := range slices.Sorted(maps.Keys(a.tools)) {
				var arguments map[string]any
				check(t, json.Unmarshal([]byte(leastArguments[tool]), &arguments))
				fill(a.inputSchema(tool), arguments, empty)
				encoded, err := json.Marshal(arguments)
				check(t, err)
				results[tool] = a.call(tool, string(encoded))
			}
			same(t, "forgotten", results["forget"].Deleted, []string{"d"})
			same(t, "found", slices.Contains(ids(results["search"].Hits), "m"), true)
		})
	}
}

func TestAHostThatCannotSendNullSendsZeroAndFalse(t *testing.T) {
	_, a := start(t, overHTTP)
	a.call("remember", `{"id": "m", "text": "Prefers window seats"}`)
	same(t, "hits", ids(a.call("search", `{"query": "seats", "limit": 0, "min_confidence": 0, "tags": [""], "record": false}`).Hits), []string{"m"})
	const flags = `"cascade": false, "keep_corroborated": false, "replace": false, "with_turns": false, "dry_run": false`
	same(t, "forgotten", a.call("forget", fmt.Sprintf(`{"id": "m", %s}`, flags)).Deleted, []string{"m"})
}
