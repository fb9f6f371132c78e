package mcpapi

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/stemma-memory/stemma/api"
)

// timeFormat marks the arguments that hold a time.
const timeFormat = "date-time"

func schemaOf[T any]() *jsonschema.Schema {
	return must(jsonschema.For[T](&jsonschema.ForOptions{
		TypeSchemas: map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[api.Object](): {Type: "object"}},
	}))
}

// inputSchema describes arguments once they have been normalized. Hosts are shown a dialect of it.
func inputSchema[In any]() *jsonschema.Schema {
	schema := schemaOf[In]()
	applyTags(schema, reflect.TypeFor[In]())
	for _, name := range schema.Required {
		if property := schema.Properties[name]; property.Type == "string" {
			property.MinLength = new(1)
		}
	}
	return schema
}

// applyTags gives each value a single type, and reads the tags enum, format and max, which bounds a count from 1 up.
func applyTags(schema *jsonschema.Schema, t reflect.Type) {
	if n := len(schema.Types); n > 0 {
		schema.Type, schema.Types = schema.Types[n-1], nil
	}
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if schema.Items != nil {
		applyTags(schema.Items, t.Elem())
	}
	if t.Kind() != reflect.Struct {
		return
	}
	for _, field := range reflect.VisibleFields(t) {
		if field.Anonymous {
			continue
		}
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		property := schema.Properties[name]
		applyTags(property, field.Type)
		property.Format = field.Tag.Get("format")
		if enum, ok := field.Tag.Lookup("enum"); ok {
			values := cmp.Or(property.Items, property)
			for value := range strings.SplitSeq(enum, ",") {
				values.Enum = append(values.Enum, value)
			}
		}
		if most, ok := field.Tag.Lookup("max"); ok {
			property.Minimum, property.Maximum = new(1.0), new(must(strconv.ParseFloat(most, 64)))
		}
	}
}

// isFreeForm reports whether the caller chooses the keys, as in metadata.
func isFreeForm(schema *jsonschema.Schema) bool {
	return schema.Type == "object" && len(schema.Properties) == 0
}

func isOptional(object *jsonschema.Schema, name string) bool {
	return !slices.Contains(object.Required, name)
}

// must is for what depends on the package's own types alone.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
