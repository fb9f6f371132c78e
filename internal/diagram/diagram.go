// Package diagram draws directed graphs. Users' text appears only inside
// escaped labels, never as a node's name or as syntax.
package diagram

import (
	"fmt"
	"strings"
	"unicode"
)

// Graph collects nodes and edges in the order in which they are drawn.
type Graph struct {
	positions map[string]int
	labels    []string
	edges     []edge
}

type edge struct {
	from, to int
	label    string
	dashed   bool
}

// Node adds a node, unless its key has been added.
func (g *Graph) Node(key, label string) {
	if _, added := g.positions[key]; added {
		return
	}
	if g.positions == nil {
		g.positions = map[string]int{}
	}
	g.positions[key] = len(g.labels)
	g.labels = append(g.labels, label)
}

// Edge joins two nodes that have been added.
func (g *Graph) Edge(from, to, label string, dashed bool) {
	g.edges = append(g.edges, edge{g.positions[from], g.positions[to], label, dashed})
}

// Mermaid returns a Mermaid flowchart.
func (g *Graph) Mermaid() string {
	var b strings.Builder
	b.WriteString("flowchart LR\n")
	for i, label := range g.labels {
		fmt.Fprintf(&b, "  n%d[\"%s\"]\n", i, mermaidText(label))
	}
	for _, e := range g.edges {
		arrow := "-->"
		if e.dashed {
			arrow = "-.->"
		}
		fmt.Fprintf(&b, "  n%d %s|\"%s\"| n%d\n", e.from, arrow, mermaidText(e.label), e.to)
	}
	return b.String()
}

// mermaidText writes all but plainly harmless characters as entity codes,
// because Mermaid reads HTML, Markdown and directives even inside quotes.
func mermaidText(s string) string {
	var b strings.Builder
	for _, r := range s {
		if unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) || strings.ContainsRune(" -_.,/'", r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}

var dotText = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`, "\r", "", "\x00", "")

// DOT returns a Graphviz digraph.
func (g *Graph) DOT() string {
	var b strings.Builder
	b.WriteString("digraph {\n  rankdir=LR;\n")
	for i, label := range g.labels {
		fmt.Fprintf(&b, "  n%d [label=\"%s\"];\n", i, dotText.Replace(label))
	}
	for _, e := range g.edges {
		style := ""
		if e.dashed {
			style = ", style=dashed"
		}
		fmt.Fprintf(&b, "  n%d -> n%d [label=\"%s\"%s];\n", e.from, e.to, dotText.Replace(e.label), style)
	}
	b.WriteString("}\n")
	return b.String()
}
