package cypher

import (
	"strings"
	"sync"
	"text/template"
)

// Shape is what Cypher does not allow as a parameter. It holds no text.
//
// A statement that varies is a text/template, and its Shape is the data.
type Shape struct {
	// Forward and Backward say which ways RELATES edges are followed.
	Forward, Backward bool
	// Depth is the most hops, or 0 for any number.
	Depth int
}

// defaultShape is the shape in which Get and Folder return a statement.
var defaultShape = Shape{Forward: true, Backward: true, Depth: 15}

// templateFuncs are what a statement may call. In (a){{left .}}[r]{{right .}}(b),
// left and right draw the two ends of the arrow.
var templateFuncs = template.FuncMap{
	"left": func(s Shape) string {
		if s.Backward && !s.Forward {
			return "<-"
		}
		return "-"
	},
	"right": func(s Shape) string {
		if !s.Backward {
			return "->"
		}
		return "-"
	},
	"minus":  func(a, b int) int { return a - b },
	"links":  func() string { return links },
	"belief": func() string { return belief },
	"rival":  func() string { return rival },
	"shown":  func(name string) string { return strings.ReplaceAll(shown, "edge.", name+".") },
}

// variant is one statement in one shape.
type variant struct {
	name  string
	shape Shape
}

// rendered maps each variant that has been asked for to its Statement.
var rendered sync.Map

// Shaped returns a statement in the given shape. It panics if there is no such
// file or its template is malformed, since both are fixed when the program is built.
func Shaped(name string, shape Shape) Statement {
	key := variant{name, shape}
	if statement, ok := rendered.Load(key); ok {
		return statement.(Statement)
	}
	text, err := render(name, shape)
	if err != nil {
		panic(err)
	}
	statement := Statement{Name: name, Text: text}
	rendered.Store(key, statement)
	return statement
}

func render(name string, shape Shape) (string, error) {
	source, err := files.ReadFile(name + ".cypher")
	if err != nil {
		return "", err
	}
	parsed, err := template.New(name).Funcs(templateFuncs).Parse(string(source))
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = parsed.Execute(&text, shape)
	return text.String(), err
}
