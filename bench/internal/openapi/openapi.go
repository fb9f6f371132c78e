// Package openapi reads a running service's OpenAPI document, so that a benchmark can reach every route.
package openapi

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/bench/internal/process"
)

// Document is as much of the OpenAPI document as the benchmarks need.
type Document struct {
	Paths      map[string]map[string]Operation
	Components struct{ Schemas map[string]*Schema }
}

// Operation is one route.
type Operation struct {
	ID           string `json:"operationId"`
	Method, Path string `json:"-"`
	Parameters   []struct{ Name string }
	RequestBody  *struct {
		Content map[string]struct{ Schema *Schema }
	}
}

// Schema describes a JSON value.
type Schema struct {
	Ref string `json:"$ref"`
	// Type is a name, or a list of names if the value may be null.
	Type       any
	Items      *Schema
	Properties map[string]*Schema
}

// Read fetches the document of the service at a URL.
func Read(ctx context.Context, url string) (Document, error) {
	return process.Get[Document](ctx, url+"/openapi.json")
}

// Operations lists the routes by id.
func (d Document) Operations() (all []Operation) {
	for path, methods := range d.Paths {
		for method, op := range methods {
			op.Method, op.Path = strings.ToUpper(method), path
			all = append(all, op)
		}
	}
	slices.SortFunc(all, func(a, b Operation) int { return cmp.Compare(a.ID, b.ID) })
	return all
}

// Resolve follows a schema's reference, if it is one.
func (d Document) Resolve(s *Schema) *Schema {
	if s.Ref == "" {
		return s
	}
	return d.Components.Schemas[path.Base(s.Ref)]
}

// Takes reports whether the route has a parameter.
func (o Operation) Takes(parameter string) bool {
	return slices.ContainsFunc(o.Parameters, func(p struct{ Name string }) bool { return p.Name == parameter })
}
