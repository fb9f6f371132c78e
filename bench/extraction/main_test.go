package main

import (
	"strings"
	"testing"
)

func TestCounts(t *testing.T) {
	const line = `{"lang":"en","text":"Carol uses Figma and Git.","entities":[["person","carol"],["technology","Figma"]],
		"relations":[["Carol","uses","Figma"],["Carol","uses","Vim"],["Carol","uses","Zoom"]]}`
	var out strings.Builder
	if err := run(strings.NewReader(line), &out, false); err != nil {
		t.Fatal(err)
	}
	got := strings.Join(strings.Fields(out.String()), " ")
	for _, want := range []string{"name all 0.667 (2/3) 1.000 (2/2)", "type all 0.333 (1/3) 0.500 (1/2)", "relations all 0.500 (1/2) 0.333 (1/3)"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in %q", want, got)
		}
	}
}
