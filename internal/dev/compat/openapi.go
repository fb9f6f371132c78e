package compat

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// document holds the parts of an OpenAPI document that a client depends on.
type document struct {
	Paths      map[string]map[string]operation
	Components struct{ Schemas map[string]*schema }
}

type operation struct {
	OperationID string
	// Security is empty where the document's own applies.
	Security    []map[string][]string
	Parameters  []parameter
	RequestBody body
	Responses   map[string]body
}

func (o operation) needsKey() bool {
	return !slices.ContainsFunc(o.Security, func(schemes map[string][]string) bool { return len(schemes) == 0 })
}

type parameter struct {
	Name, In string
	Required bool
	Explode  *bool
	Schema   *schema
}

type body struct {
	Required bool
	Content  map[string]struct{ Schema *schema }
	Headers  map[string]json.RawMessage
}

// comparison collects the breaks between two documents.
type comparison struct {
	before, after document
	breaks        []string
	// compared keeps a schema that is shared, or that holds itself, from being compared again.
	compared map[schemaPair]bool
}

func (c *comparison) report(where, format string, args ...any) {
	c.breaks = append(c.breaks, where+": "+fmt.Sprintf(format, args...))
}

// OpenAPIBreaks returns the changes that could break a client of the released
// document: a request that is no longer taken, or a reply that it can't read.
func OpenAPIBreaks(released, current []byte) ([]string, error) {
	c := comparison{compared: map[schemaPair]bool{}}
	if err := json.Unmarshal(released, &c.before); err != nil {
		return nil, fmt.Errorf("the release's document: %w", err)
	}
	if err := json.Unmarshal(current, &c.after); err != nil {
		return nil, fmt.Errorf("this tree's document: %w", err)
	}
	for path, operations := range c.before.Paths {
		for method, before := range operations {
			where := strings.ToUpper(method) + " " + path
			after, kept := c.after.Paths[path][method]
			if !kept {
				c.report(where, "the route was removed")
				continue
			}
			c.operation(where, before, after)
		}
	}
	slices.Sort(c.breaks)
	return c.breaks, nil
}

func (c *comparison) operation(where string, before, after operation) {
	if before.OperationID != after.OperationID {
		c.report(where, "its id changed from %s to %s", before.OperationID, after.OperationID)
	}
	if after.needsKey() && !before.needsKey() {
		c.report(where, "now needs a key")
	}
	c.parameters(where, before.Parameters, after.Parameters)
	if after.RequestBody.Required && !before.RequestBody.Required {
		c.report(where, "now requires a body")
	}
	c.body(where+" body", request, before.RequestBody, after.RequestBody)
	for status, response := range before.Responses {
		current, kept := after.Responses[status]
		if !kept {
			c.report(where, "the reply %s was removed", status)
			continue
		}
		c.body(where+" reply "+status, reply, response, current)
	}
}

func findParameter(list []parameter, like parameter) (parameter, bool) {
	for _, p := range list {
		if p.Name == like.Name && p.In == like.In {
			return p, true
		}
	}
	return parameter{}, false
}

// explodes reports whether a list is sent by repeating the parameter.
func (p parameter) explodes() bool { return p.Explode == nil || *p.Explode }

func (c *comparison) parameters(where string, before, after []parameter) {
	for _, p := range before {
		current, kept := findParameter(after, p)
		if !kept {
			c.report(where, "the parameter %s was removed", p.Name)
			continue
		}
		if p.explodes() != current.explodes() {
			c.report(where, "the parameter %s separates its items differently", p.Name)
		}
		c.schema(where+" parameter "+p.Name, request, p.Schema, current.Schema)
	}
	for _, p := range after {
		released, _ := findParameter(before, p)
		if p.Required && !released.Required {
			c.report(where, "the parameter %s is now required", p.Name)
		}
	}
}

func (c *comparison) body(where string, d direction, before, after body) {
	for mediaType, content := range before.Content {
		current, kept := after.Content[mediaType]
		if !kept {
			c.report(where, "%s was removed", mediaType)
			continue
		}
		c.schema(where, d, content.Schema, current.Schema)
	}
	for name := range before.Headers {
		if after.Headers[name] == nil {
			c.report(where, "the header %s was removed", name)
		}
	}
}
