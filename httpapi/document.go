package httpapi

import (
	"encoding/json"
	"fmt"
	"path"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// publish returns the OpenAPI document as callers get it. Its replies allow the fields and
// values that a later release may add, so that a generated client outlives an upgrade.
// It changes a copy, since requests are validated against the original.
func publish(original *huma.OpenAPI) ([]byte, error) {
	encoded, err := json.Marshal(original)
	if err != nil {
		return nil, err
	}
	var document map[string]any
	if err := json.Unmarshal(encoded, &document); err != nil {
		return nil, err
	}
	schemas := members(members(document["components"])["schemas"])
	inRequests, inReplies := map[string]bool{}, map[string]bool{}
	for _, operations := range members(document["paths"]) {
		for _, operation := range members(operations) {
			markReachable(members(operation)["requestBody"], schemas, inRequests)
			markReachable(members(operation)["responses"], schemas, inReplies)
		}
	}
	for name := range inReplies {
		schema := members(schemas[name])
		schema["additionalProperties"] = true
		if inRequests[name] {
			continue
		}
		for _, property := range members(schema["properties"]) {
			openEnum(members(property))
		}
	}
	return json.Marshal(document)
}

// members returns nil for what is no JSON object.
func members(value any) map[string]any {
	object, _ := value.(map[string]any)
	return object
}

// markReachable marks the schemas that a part of the document leads to.
func markReachable(part any, schemas map[string]any, marked map[string]bool) {
	for key, value := range members(part) {
		reference, isText := value.(string)
		if name := path.Base(reference); key == "$ref" && isText && !marked[name] {
			marked[name] = true
			value = schemas[name]
		}
		markReachable(value, schemas, marked)
	}
}

// openEnum turns the values that a property, or each of its items, must have into those that it has today.
func openEnum(property map[string]any) {
	holder := property
	if items := members(property["items"]); items != nil {
		holder = items
	}
	values, _ := holder["enum"].([]any)
	if values == nil {
		return
	}
	delete(holder, "enum")
	holder["x-extensible-enum"] = values
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = fmt.Sprint(value)
	}
	description, _ := property["description"].(string)
	property["description"] = strings.TrimSpace(description + " Known values: " + strings.Join(names, ", ") + ".")
}
