package diagram

import (
	"html"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestDrawings(t *testing.T) {
	var g Graph
	g.Node("end", "座位 1")
	g.Node("b", `say "hi"`)
	g.Node("end", "ignored")
	g.Edge("b", "end", "derived from", false)
	g.Edge("end", "b", "uses", true)

	mermaid := `flowchart LR
  n0["座位 1"]
  n1["say #34;hi#34;"]
  n1 -->|"derived from"| n0
  n0 -.->|"uses"| n1
`
	dot := `digraph {
  rankdir=LR;
  n0 [label="座位 1"];
  n1 [label="say \"hi\""];
  n1 -> n0 [label="derived from"];
  n0 -> n1 [label="uses", style=dashed];
}
`
	if got := g.Mermaid(); got != mermaid {
		t.Errorf("got\n%swant\n%s", got, mermaid)
	}
	if got := g.DOT(); got != dot {
		t.Errorf("got\n%swant\n%s", got, dot)
	}
}

// hostileLabels are pieces of each language's syntax, alone and in random joins.
func hostileLabels() []string {
	pieces := []string{
		`"`, `\`, `\"`, `\N`, `\n`, "\n", "\r", "\x00", "\u2028", "`", "|", "#", "#34;", ";", "&", "&quot;", "猫", "😀",
		`"]; n0 -> n9 [label="`, `"] --> n9["`, "<b>x</b>", "%%{init: {}}%%", "\nclick n0 call f()", "$$x$$", "fa:fa-car", "}",
	}
	labels, r := append([]string(nil), pieces...), rand.New(rand.NewPCG(1, 1))
	for range 500 {
		label := ""
		for range 2 + r.IntN(4) {
			label += pieces[r.IntN(len(pieces))]
		}
		labels = append(labels, label)
	}
	return labels
}

func loop(label string) *Graph {
	var g Graph
	g.Node(label, label)
	g.Edge(label, label, label, false)
	return &g
}

func TestMermaidLabelsStayText(t *testing.T) {
	const quoted = `"((?:[\pL\pN ,./'_-]|#\d+;)+)"`
	shape := regexp.MustCompile(`^flowchart LR\n  n0\[` + quoted + `\]\n  n0 -->\|` + quoted + `\| n0\n$`)
	entity := regexp.MustCompile(`#\d+;`)
	for _, label := range hostileLabels() {
		drawing := loop(label).Mermaid()
		match := shape.FindStringSubmatch(drawing)
		if match == nil {
			t.Fatalf("%q breaks out:\n%s", label, drawing)
		}
		for _, written := range match[1:] {
			shown := entity.ReplaceAllStringFunc(written, func(code string) string {
				n, _ := strconv.Atoi(strings.Trim(code, "#;"))
				return string(rune(n))
			})
			if shown != label {
				t.Fatalf("%q is shown as %q", label, shown)
			}
		}
	}
}

func TestDOTLabelsStayText(t *testing.T) {
	const quoted = `"((?:[^"\\\n\r\x00]|\\["\\n])*)"`
	shape := regexp.MustCompile(`^digraph \{\n  rankdir=LR;\n  n0 \[label=` + quoted + `\];\n  n0 -> n0 \[label=` + quoted + `\];\n\}\n$`)
	unescape, unprintable := strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\n`, "\n"), strings.NewReplacer("\r", "", "\x00", "")
	for _, label := range hostileLabels() {
		drawing := loop(label).DOT()
		match := shape.FindStringSubmatch(drawing)
		if match == nil {
			t.Fatalf("%q breaks out:\n%s", label, drawing)
		}
		for _, written := range match[1:] {
			if shown := html.UnescapeString(unescape.Replace(written)); shown != unprintable.Replace(label) {
				t.Fatalf("%q is shown as %q", label, shown)
			}
		}
	}
}
