package mcpapi

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/stemma-memory/stemma/internal/jsonwalk"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
)

// normalizer rewrites arguments as models write them into what their schema describes.
type normalizer struct {
	// zone is the call's time_zone, or nil.
	zone *time.Location
	// unquoted counts the values that were read out of strings.
	unquoted int
}

func normalize(schema *jsonschema.Schema, sent members) (json.RawMessage, error) {
	zone, err := zoneOf(sent)
	if err != nil {
		return nil, err
	}
	n := normalizer{zone: zone}
	return n.members("", schema, sent)
}

// members leaves out the optional ones that are empty. It keeps unknown ones, for the schema to refuse.
func (n *normalizer) members(prefix string, schema *jsonschema.Schema, sent members) (json.RawMessage, error) {
	kept := members{}
	for _, name := range lists.SortedKeys(sent) {
		property := schema.Properties[name]
		if property == nil {
			kept[name] = sent[name]
			continue
		}
		v, err := n.unquote(prefix+name, property, jsonwalk.Of(sent[name]))
		if err != nil {
			return nil, err
		}
		if v.IsNull() || isOptional(schema, name) && isEmpty(property, v) {
			continue
		}
		if kept[name], err = n.value(prefix+name, property, v); err != nil {
			return nil, err
		}
	}
	return encode(kept)
}

// unquote reads a number, a list or an object out of a string. Any other string stays as it is.
func (n *normalizer) unquote(field string, schema *jsonschema.Schema, v jsonwalk.Value) (jsonwalk.Value, error) {
	if !v.IsString() || schema.Type == "string" || schema.Type == "boolean" || !json.Valid(v.Text()) {
		return v, nil
	}
	inner := jsonwalk.Of(v.Text())
	if schema.Type == "array" && schema.Items.Type == "string" && !inner.IsList() {
		return v, nil // It is the one item, such as the tag 2026.
	}
	if err := text.CheckJSON(inner); err != nil {
		return nil, problem.Invalidf(field, "%v", err)
	}
	if n.unquoted += inner.Count(); n.unquoted > maxValues {
		return nil, tooManyValues(field, n.unquoted)
	}
	return inner, nil
}

// isEmpty reports whether a value is what a host sends when it may leave nothing out.
// Within a free-form object, an empty value is the caller's own: {"user_id": ""} is a condition.
func isEmpty(schema *jsonschema.Schema, v jsonwalk.Value) bool {
	switch {
	case v.IsString():
		return len(v.Text()) == 0
	case v.IsNumber():
		return string(v) == "0" && schema.Minimum != nil
	case v.IsList():
		for _, item := range v.Items() {
			if schema.Items == nil || !isEmpty(schema.Items, item) {
				return false
			}
		}
		return true
	case v.IsObject():
		for name, value := range v.Members() {
			if property := schema.Properties[string(name)]; property == nil || !isEmpty(property, value) {
				return false
			}
		}
		return true
	}
	return v.IsNull()
}

func (n *normalizer) value(field string, schema *jsonschema.Schema, v jsonwalk.Value) (json.RawMessage, error) {
	switch schema.Type {
	case "array":
		return n.list(field, schema.Items, v)
	case "object":
		return n.object(field, schema, v)
	case "integer":
		return wholeNumber(field, v)
	case "number":
		if !v.IsNumber() {
			return nil, problem.Invalidf(field, "must be a number")
		}
	case "boolean":
		if string(v) != "true" && string(v) != "false" {
			return nil, problem.Invalidf(field, "must be true or false, without quotes")
		}
	case "string":
		return n.text(field, schema, v)
	}
	return json.RawMessage(v), nil
}

// list takes any other value as a list of that one.
func (n *normalizer) list(field string, item *jsonschema.Schema, v jsonwalk.Value) (json.RawMessage, error) {
	if !v.IsList() {
		v = jsonwalk.Value("[" + string(v) + "]")
	}
	items := []json.RawMessage{}
	for i, sent := range v.Items() {
		position := fmt.Sprintf("%s[%d]", field, i)
		unquoted, err := n.unquote(position, item, sent)
		if err != nil {
			return nil, err
		}
		normal, err := n.value(position, item, unquoted)
		if err != nil {
			return nil, err
		}
		items = append(items, normal)
	}
	return encode(items)
}

func (n *normalizer) object(field string, schema *jsonschema.Schema, v jsonwalk.Value) (json.RawMessage, error) {
	if !v.IsObject() {
		return nil, problem.Invalidf(field, "must be a JSON object, or a string that holds one")
	}
	if isFreeForm(schema) {
		return json.RawMessage(v), nil
	}
	var sent members
	if err := json.Unmarshal(v, &sent); err != nil {
		return nil, err
	}
	return n.members(field+".", schema, sent)
}

func (n *normalizer) text(field string, schema *jsonschema.Schema, v jsonwalk.Value) (json.RawMessage, error) {
	switch {
	case v.IsNumber():
		return encode(string(v))
	case !v.IsString():
		return nil, problem.Invalidf(field, "must be a string")
	case schema.Format == timeFormat:
		return encode(withOffset(string(v.Text()), n.zone))
	}
	return json.RawMessage(v), nil
}

func wholeNumber(field string, v jsonwalk.Value) (json.RawMessage, error) {
	number, err := strconv.ParseFloat(string(v), 64)
	if err != nil || number != math.Trunc(number) || math.Abs(number) > math.MaxInt32 {
		return nil, problem.Invalidf(field, "must be a whole number of at most %d", math.MaxInt32)
	}
	return encode(int(number))
}
