package transcript

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/internal/jsonwalk"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
)

// content is a message's text, apart from the tools' results that it carries.
type content struct{ own, results []string }

// read adds a string, a part, or a list of parts. It walks the JSON, since decoding a hostile list would take many times its size.
func (c *content) read(field string, raw []byte) error {
	if len(raw) == 0 {
		return nil
	}
	value := jsonwalk.Of(raw)
	if !value.IsList() {
		return c.readPart(field, value)
	}
	return eachItem(field, value, c.readPart)
}

func eachItem(field string, list jsonwalk.Value, do func(field string, item jsonwalk.Value) error) error {
	if err := text.CheckCount(field, list.Count()); err != nil {
		return err
	}
	for i, item := range list.Items() {
		if err := do(fmt.Sprintf("%s[%d]", field, i), item); err != nil {
			return err
		}
	}
	return nil
}

func (c *content) readPart(field string, part jsonwalk.Value) error {
	if part.IsString() {
		c.own = append(c.own, string(part.Text()))
		return nil
	}
	if !part.IsObject() {
		return problem.Invalidf(field, `must be a string, or a part such as {"type": "text", "text": "Hello"}`)
	}
	switch kind := textOf(member(part, "type")); {
	case kind == "text" || kind == "input_text" || kind == "output_text" || kind == "" && member(part, "text") != nil:
		c.own = append(c.own, textOf(member(part, "text")))
	case kind == "":
		return problem.Invalidf(field, `has no type; write it like {"type": "text", "text": "Hello"}`)
	case kind == "refusal":
		c.own = append(c.own, textOf(member(part, "refusal")))
	case strings.HasSuffix(kind, "tool_use"):
		c.own = append(c.own, call(member(part, "name"), member(part, "input")))
	case strings.HasSuffix(kind, "tool_result") || kind == "search_result":
		c.results = append(c.results, resultOf(member(part, "content")))
	}
	return nil
}

// readCalls adds OpenAI's tool_calls or function_call.
func (c *content) readCalls(field string, raw []byte) error {
	readCall := func(field string, item jsonwalk.Value) error {
		if !item.IsObject() {
			return problem.Invalidf(field, "must be an object with the name and the arguments of a call")
		}
		if function := member(item, "function", "custom"); function != nil && function.IsObject() {
			item = function
		}
		c.own = append(c.own, call(member(item, "name"), member(item, "arguments", "input")))
		return nil
	}
	if len(raw) == 0 {
		return nil
	}
	if calls := jsonwalk.Of(raw); calls.IsList() {
		return eachItem(field, calls, readCall)
	}
	return readCall(field, jsonwalk.Of(raw))
}

func call(name, arguments jsonwalk.Value) string { return textOf(name) + "(" + textOf(arguments) + ")" }

// resultOf returns what a tool gave: the texts of its parts, or whatever else it is as JSON.
func resultOf(result jsonwalk.Value) string {
	if len(result) == 0 || !result.IsList() {
		return textOf(result)
	}
	var joined strings.Builder
	for _, item := range result.Items() {
		if item.IsObject() && strings.Contains(textOf(member(item, "type")), "image") {
			continue
		}
		if item.IsObject() && member(item, "text") != nil {
			item = member(item, "text")
		}
		joined.WriteString(textOf(item) + "\n")
	}
	return strings.TrimSuffix(joined.String(), "\n")
}

// member returns the first of an object's values that has one of the keys, or nil.
func member(object jsonwalk.Value, keys ...string) jsonwalk.Value {
	for key, value := range object.Members() {
		if slices.Contains(keys, string(key)) && !value.IsNull() {
			return value
		}
	}
	return nil
}

// textOf returns a string's text, and any other value as JSON.
func textOf(value jsonwalk.Value) string {
	if len(value) > 0 && value.IsString() {
		return string(value.Text())
	}
	return string(value)
}
