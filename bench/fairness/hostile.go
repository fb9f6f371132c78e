package main

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/stemma-memory/stemma/bench/internal/openapi"
)

// A place is somewhere in a route's body, as the JSON before and after a value.
type place struct{ before, after string }

func (p place) field(name string) place { return place{p.before + `{"` + name + `":`, "}" + p.after} }

func (p place) item() place { return place{p.before + "[", "]" + p.after} }

// places has the first place in a body for each sort of value. A route may lack any but the top.
type places map[string]place

// The sorts of places.
const (
	atTop    = "top"
	atList   = "list"
	atObject = "object"
	atString = "string"
)

// find walks a schema, and keeps the first place of each sort.
func (ps places) find(document openapi.Document, schema *openapi.Schema, at place) {
	keep := func(sort string) {
		if _, known := ps[sort]; !known {
			ps[sort] = at
		}
	}
	switch schema = document.Resolve(schema); {
	case schema.Items != nil:
		keep(atList)
		ps.find(document, schema.Items, at.item())
	case schema.Type == "string":
		keep(atString)
	case schema.Type == "object" && len(schema.Properties) == 0:
		keep(atObject)
	}
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		ps.find(document, schema.Properties[name], at.field(name))
	}
}

// placesOf returns nil for a route that reads no body.
func placesOf(document openapi.Document, op openapi.Operation) places {
	switch {
	case op.ID == "mcp":
		return memoryPlaces(place{`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"remember","arguments":`, "}}"})
	case op.ID == "import":
		return memoryPlaces(place{})
	case op.ID == "apply-journal":
		return places{atTop: {}}
	case op.RequestBody == nil:
		return nil
	}
	ps := places{atTop: {}}
	ps.find(document, op.RequestBody.Content["application/json"].Schema, place{})
	return ps
}

// memoryPlaces is for the routes that take a memory in a body that the document does not describe.
func memoryPlaces(memory place) places {
	beside := func(name string) place {
		return place{memory.before + `{"text":"t","` + name + `":`, "}" + memory.after}
	}
	return places{atTop: {}, atList: beside("tags"), atObject: beside("metadata"), atString: memory.field("text")}
}

// A kind is well-formed JSON that is dear to decode.
type kind struct {
	name, at string
	// value returns at most size bytes, and nearly that many.
	value func(size int) string
}

var kinds = []kind{
	{"a list for a body", atTop, listOf("{}")},
	{"unknown keys", atTop, manyKeys},
	{"one long key", atTop, func(size int) string { return filled(`{"`, "k", `":0}`, size) }},
	{"deep nesting", atTop, func(size int) string { return nested(size / 2) }},
	{"empty items", atList, listOf("{}")},
	{"empty strings", atList, listOf(`""`)},
	{"full lists in a list", atList, listOf(`{"entities":` + listOf("{}")(3000) + `}`)},
	{"free-form keys", atObject, manyKeys},
	{"free-form nests", atObject, func(size int) string { return `{"a":` + listOf(nested(100))(size-len(`{"a":}`)) + `}` }},
	{"one long number", atObject, func(size int) string { return filled(`{"a":0.`, "1", `}`, size) }},
	{"one escaped string", atString, func(size int) string { return filled(`"`, `\u00e9`, `"`, size) }},
	{"numbers for a string", atString, listOf("0")},
}

func (k kind) body(at place, size int) []byte {
	return []byte(at.before + k.value(size-len(at.before)-len(at.after)) + at.after)
}

func filled(before, unit, after string, size int) string {
	return before + strings.Repeat(unit, (size-len(before)-len(after))/len(unit)) + after
}

func listOf(item string) func(size int) string {
	return func(size int) string { return filled("[", item+",", item+"]", size) }
}

func nested(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }

func manyKeys(size int) string {
	object := append(make([]byte, 0, size), `{"k":0`...)
	for i := int64(0); len(object) < size-20; i++ {
		object = append(strconv.AppendInt(append(object, `,"k`...), i, 36), `":0`...)
	}
	return string(object) + "}"
}
