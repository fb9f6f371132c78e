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

func schemaOf[T any]() *jsonschema.Schema {
	return must(jsonschema.For[T](&jsonschema.ForOptions{
		TypeSchemas: map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[api.Object](): {Type: "object"}},
	}))
}

// inputSchema also reads the tags enum and max, which bounds a count from 1 up.
func inputSchema[In any]() *jsonschema.Schema {
	schema := schemaOf[In]()
	for field := range reflect.TypeFor[In]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		property := schema.Properties[name]
		// Some model providers refuse a list of types, such as ["null", "array"].
		if n := len(property.Types); n > 0 {
			property.Type, property.Types = property.Types[n-1], nil
		}
		if property.Type == "string" && slices.Contains(schema.Required, name) {
			property.MinLength = new(1)
		}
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
	return schema
}

// must is for what depends on the package's own types alone.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
