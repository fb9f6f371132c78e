package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

const sample = `  1 A licence
01 03 n 01 animal 0 001 ~ 02 n 0000 | a root
02 03 n 02 dog 0 hound 0 002 @ 01 n 0000 + 09 v 0101 | a kind
03 03 n 01 tail 0 002 #p 02 n 0000 #p 02 n 0101 | a part
04 03 n 01 stone 0 000 | on its own
`

func read(t *testing.T, content string) (*nouns, error) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "data.noun"), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return readNouns(folder)
}

func TestSmallRunAgreesWithTheSearch(t *testing.T) {
	testenv.SkipIfShort(t)
	n, err := read(t, sample)
	if err != nil {
		t.Fatal(err)
	}
	for depth, want := range map[int][]int{1: {0, 1, -1, -1}, 15: {0, 1, 2, -1}} {
		if got := n.distances(0, depth); !slices.Equal(got, want) {
			t.Errorf("distances within %d hops are %v, want %v", depth, got, want)
		}
	}
	var out strings.Builder
	b := &bench{out: &out, nouns: n, walks: 20, hub: 1001}
	if err := b.run(t.Context(), rig.Embedded); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"4 entities", "2 relations", "path: all 20", "traverse: all 20", "1001 edges, each once"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%q is missing from:\n%s", want, out.String())
		}
	}
}

func TestABrokenFileIsRefused(t *testing.T) {
	for content, want := range map[string]string{
		"":                                     "no relations",
		"01 03 n 01 dog 0 002 @ 01 n 0000":     "synset 1",
		"01 03 n 01 dog 0 001 @ 07 n 0000 | a": "07, which is missing",
	} {
		if _, err := read(t, content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
