package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestTablesAlignWideCharacters(t *testing.T) {
	var got strings.Builder
	if err := writeTable(&got, "", [][]string{{"abcde", "1"}, {"座位", "2"}, {"👩‍👩‍👧", "3"}, {"e\u0301", "4"}, {"a\nb", "5"}}); err != nil {
		t.Fatal(err)
	}
	if want := "abcde  1\n座位   2\n👩‍👩‍👧     3\ne\u0301      4\na\\nb   5\n"; got.String() != want {
		t.Errorf("got\n%swant\n%s", &got, want)
	}
}

func TestClipKeepsWholeCharacters(t *testing.T) {
	for text, want := range map[string]string{"abcd": "abcd", "abcde": "abc…", "窗口座位": "窗…", "a👩‍👩‍👧bc": "a👩‍👩‍👧…"} {
		if got := clip(text, 4); got != want {
			t.Errorf("%s is cut to %s, want %s", text, got, want)
		}
	}
}

func drawTree(next map[string][]string, fold bool) (drawing string) {
	for _, line := range layTree("0", next, fold) {
		drawing += line.lead + strings.TrimSpace(line.id+" "+line.note) + "\n"
	}
	return drawing
}

func TestTreeFoldsALongChain(t *testing.T) {
	next := map[string][]string{}
	for i := range 1000 {
		next[fmt.Sprint(i)] = []string{fmt.Sprint(i + 1)}
	}
	if got, want := drawTree(next, true), "└─ 1\n   ↳ 2\n   ↳ 3\n   ⋮ 996 more in a chain\n   ↳ 1000\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if n := len(layTree("0", next, false)); n != 1000 {
		t.Errorf("unfolded, it has %d lines", n)
	}
}

func TestTreeUnfoldsEachDiamondOnce(t *testing.T) {
	diamonds := func(n int) map[string][]string {
		next := map[string][]string{}
		for i := range n {
			top, bottom := fmt.Sprint(i), []string{fmt.Sprint(i + 1)}
			next[top], next[top+"a"], next[top+"b"] = []string{top + "a", top + "b"}, bottom, bottom
		}
		return next
	}
	if got, want := drawTree(diamonds(1), true), "├─ 0a\n│  ↳ 1\n└─ 0b\n   ↳ 1 (see above)\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	lines, ids := layTree("0", diamonds(100), true), map[string]bool{}
	for _, line := range lines {
		ids[line.id] = true
		if len([]rune(line.lead)) > 20 {
			t.Fatalf("%s is indented by %q", line.id, line.lead)
		}
	}
	if len(ids) != 300 || len(lines) > 450 {
		t.Errorf("%d lines show %d of 300 memories", len(lines), len(ids))
	}
}
