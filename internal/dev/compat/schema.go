package compat

import (
	"encoding/json"
	"path"
	"slices"
)

// direction says who makes a value. A request may come to allow more, and a reply to promise more.
type direction int

const (
	request direction = iota
	reply
)

// schema is a JSON Schema. The zero value allows anything.
type schema struct {
	Ref                  string `json:"$ref"`
	Type                 typeNames
	Format, Pattern      string
	Default              literal
	Enum                 []literal
	Required             []string
	Properties           map[string]*schema
	AdditionalProperties *schema
	Items                *schema
	OneOf, AnyOf, AllOf  []*schema
	UniqueItems          bool

	Minimum, ExclusiveMinimum, MinLength, MinItems, MinProperties *float64
	Maximum, ExclusiveMaximum, MaxLength, MaxItems, MaxProperties *float64

	// allowsNothing is true for the schema `false`.
	allowsNothing bool
}

func (s *schema) UnmarshalJSON(data []byte) error {
	var allows bool
	if json.Unmarshal(data, &allows) == nil {
		s.allowsNothing = !allows
		return nil
	}
	type fields schema
	return json.Unmarshal(data, (*fields)(s))
}

// typeNames is written as one name or as a list.
type typeNames []string

func (t *typeNames) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]string)(t))
}

// within reports whether every value of these types has one of the others.
func (t typeNames) within(others typeNames) bool {
	isCovered := func(name string) bool {
		return slices.Contains(others, name) || name == "integer" && slices.Contains(others, "number")
	}
	for _, name := range t {
		if len(others) > 0 && !isCovered(name) {
			return false
		}
	}
	return len(t) > 0 || len(others) == 0
}

// literal is a JSON value in one spelling, so that equal values are equal strings.
type literal string

func (l *literal) UnmarshalJSON(data []byte) error {
	var value any
	if err := json.Unmarshal(data, &value); err != nil {
		return err
	}
	data, err := json.Marshal(value)
	*l = literal(data)
	return err
}

type schemaPair struct {
	direction     direction
	before, after *schema
}

var anything = &schema{}

func (d document) resolve(s *schema) *schema {
	if s != nil && s.Ref != "" {
		s = d.Components.Schemas[path.Base(s.Ref)]
	}
	if s == nil {
		return anything
	}
	return s
}

func (c *comparison) schema(where string, d direction, before, after *schema) {
	if before != nil && before.Ref != "" {
		where = path.Base(before.Ref)
	}
	before = c.before.resolve(before)
	after = c.after.resolve(after)
	pair := schemaPair{d, before, after}
	if c.compared[pair] {
		return
	}
	c.compared[pair] = true

	typeIsKept := before.Type.within(after.Type)
	if d == reply {
		typeIsKept = after.Type.within(before.Type)
	}
	if !typeIsKept {
		c.report(where, "the type changed from %v to %v", before.Type, after.Type)
		return
	}
	if before.Format != after.Format {
		c.report(where, "the format changed from %q to %q", before.Format, after.Format)
	}
	for _, value := range before.Enum {
		if after.Enum != nil && !slices.Contains(after.Enum, value) {
			c.report(where, "the value %s was removed", value)
		}
	}
	if d == request {
		c.constraints(where, before, after)
	}
	c.properties(where, d, before, after)
	c.schema(where+"[]", d, before.Items, after.Items)
	c.alternatives(where, d, before, after)
}

func (c *comparison) properties(where string, d direction, before, after *schema) {
	for name, property := range before.Properties {
		switch {
		case after.Properties[name] == nil:
			c.report(where+"."+name, "the field was removed")
			continue
		case d == reply && slices.Contains(before.Required, name) && !slices.Contains(after.Required, name):
			c.report(where+"."+name, "the field may now be missing")
		}
		c.schema(where+"."+name, d, property, after.Properties[name])
	}
	for _, name := range after.Required {
		if d == request && !slices.Contains(before.Required, name) {
			c.report(where+"."+name, "the field is now required")
		}
	}
	if !c.before.resolve(before.AdditionalProperties).allowsNothing {
		c.schema(where+".*", d, before.AdditionalProperties, after.AdditionalProperties)
	}
}

// alternatives are compared by their place, so a new one goes last.
func (c *comparison) alternatives(where string, d direction, before, after *schema) {
	released := slices.Concat(before.OneOf, before.AnyOf, before.AllOf)
	current := slices.Concat(after.OneOf, after.AnyOf, after.AllOf)
	if len(current) < len(released) {
		c.report(where, "an alternative was removed")
		return
	}
	for i := range released {
		c.schema(where, d, released[i], current[i])
	}
}

// constraints reports the requests that were valid, and now are refused or mean something else.
func (c *comparison) constraints(where string, before, after *schema) {
	raised := func(before, after *float64) bool { return after != nil && (before == nil || *after > *before) }
	lowered := func(before, after *float64) bool { return after != nil && (before == nil || *after < *before) }
	for keyword, stricter := range map[string]bool{
		"minimum":          raised(before.Minimum, after.Minimum),
		"exclusiveMinimum": raised(before.ExclusiveMinimum, after.ExclusiveMinimum),
		"minLength":        raised(before.MinLength, after.MinLength),
		"minItems":         raised(before.MinItems, after.MinItems),
		"minProperties":    raised(before.MinProperties, after.MinProperties),
		"maximum":          lowered(before.Maximum, after.Maximum),
		"exclusiveMaximum": lowered(before.ExclusiveMaximum, after.ExclusiveMaximum),
		"maxLength":        lowered(before.MaxLength, after.MaxLength),
		"maxItems":         lowered(before.MaxItems, after.MaxItems),
		"maxProperties":    lowered(before.MaxProperties, after.MaxProperties),
		"enum":             after.Enum != nil && before.Enum == nil,
		"pattern":          after.Pattern != "" && after.Pattern != before.Pattern,
		"uniqueItems":      after.UniqueItems && !before.UniqueItems,
		"the schema":       after.allowsNothing && !before.allowsNothing,
	} {
		if stricter {
			c.report(where, "%s is stricter", keyword)
		}
	}
	if before.Default != "" && before.Default != after.Default {
		c.report(where, "the default is no longer %s", before.Default)
	}
}
