package cypher

import (
	"strings"
	"testing"
)

func TestShapedChangesOnlyDirectionAndDepth(t *testing.T) {
	step := `[step:RELATES WHERE ($kinds = [] OR step.kind IN $kinds) AND ` + strings.ReplaceAll(shown, "edge.", "step.") + `]`
	reach := `MATCH (start)-` + step + `-{0,14}(e)`
	const (
		last = `(e)-[r:RELATES]-()`
		path = `(start)-[:RELATES*..15]-(end)`
	)
	for _, c := range []struct {
		name  string
		shape Shape
		// changes are pairs of what the file has and what takes its place.
		changes []string
	}{
		{"graph/walk", Shape{true, true, 15}, nil},
		{"graph/walk", Shape{true, true, 2}, []string{"{0,14}", "{0,1}"}},
		{"graph/walk", Shape{true, true, 0}, []string{"{0,14}", "{0,}"}},
		{"graph/walk", Shape{true, true, 1}, []string{reach, "WITH start AS e"}},
		{"graph/walk", Shape{true, false, 3}, []string{reach, "MATCH (start)-" + step + "->{0,2}(e)", last, "(e)-[r:RELATES]->()"}},
		{"graph/walk", Shape{false, true, 0}, []string{reach, "MATCH (start)<-" + step + "-{0,}(e)", last, "(e)<-[r:RELATES]-()"}},
		{"graph/walk", Shape{true, false, 1}, []string{reach, "WITH start AS e", last, "(e)-[r:RELATES]->()"}},
		{"graph/walk", Shape{false, true, 1}, []string{reach, "WITH start AS e", last, "(e)<-[r:RELATES]-()"}},
		{"graph/path", Shape{true, true, 15}, nil},
		{"graph/path", Shape{true, true, 0}, []string{path, "(start)-[:RELATES*]-(end)"}},
		{"graph/path", Shape{true, true, 1}, []string{path, "(start)-[:RELATES*..1]-(end)"}},
		{"graph/path", Shape{true, false, 3}, []string{path, "(start)-[:RELATES*..3]->(end)"}},
		{"graph/path", Shape{false, true, 14}, []string{path, "(start)<-[:RELATES*..14]-(end)"}},
	} {
		want := Get(c.name)
		for i := 0; i < len(c.changes); i += 2 {
			if n := strings.Count(want.Text, c.changes[i]); n != 1 {
				t.Fatalf("%s has %q %d times, want once", c.name, c.changes[i], n)
			}
			want.Text = strings.Replace(want.Text, c.changes[i], c.changes[i+1], 1)
		}
		for _, call := range []string{"first", "cached"} {
			if got := Shaped(c.name, c.shape); got != want {
				t.Errorf("%s as %+v, on the %s call:\n%s\nwant:\n%s", c.name, c.shape, call, got.Text, want.Text)
			}
		}
	}
}
