package rules

import (
	"slices"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
)

func TestExtension(t *testing.T) {
	r, err := Load([]byte(`
names:
  工具: [zed]
verbs:
  - {rel: replaces, active: [replaces], passive: [is replaced by]}
chains:
  - {name: needs, first: 使用, second: depends_on, implies: depends_on}
`))
	if err != nil {
		t.Fatal(err)
	}
	if _, got := r.Extract("Vim was replaced by Zed.", observed, nil); showRelations(got) != "zed#tool replaces Vim#tool" {
		t.Errorf("got %s", showRelations(got))
	}
	want := append(Default().Chains(), knowledge.Chain{Name: "needs", First: "uses", Second: "depends_on", Implies: "depends_on"})
	if !slices.Equal(r.Chains(), want) || len(want) != 7 {
		t.Errorf("chains are %v", r.Chains())
	}
	if _, err := Load([]byte("# nothing yet\n")); err != nil {
		t.Error(err)
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for _, in := range []string{
		"\nnmes: {}", "words:\n  stp: [a]", "names:\n  a#b: [x]", "names:\n  tool: x", "names:\n  tool: ['']",
		"names:\n  tool: [x", "verbs:\n  - rel: x", "chains:\n  - {name: x}", "dates:\n  days: {x: soon}", "\n\xff",
		"chains:\n  - {name: works_on_uses, first: a, second: b, implies: c}", "\nnames:",
	} {
		if _, err := Load([]byte(in)); err == nil || !strings.HasPrefix(err.Error(), "line 2: ") {
			t.Errorf("%q gave %v", in, err)
		}
	}
}

func TestProbesAndMentionsFindNames(t *testing.T) {
	for _, n := range []string{"C++/CLI", `O'Neil "Jr"`, "Node.js", "JD Reader DRM", "小林", "Straße", "Ｒｅｄｉｓ", "星河 2 号"} {
		in, folded := "问问 "+n+"的事?", text.Fold(n)
		exact, prefixes := Probes(in)
		if !slices.Contains(exact, folded) && !slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(folded, p) }) {
			t.Errorf("%s is not in %q or under %q", n, exact, prefixes)
		}
		if got := showEntities(Default().Mentions(in, []knowledge.Name{name(n, "x", n)})); got != n+"#x" {
			t.Errorf("%s gave %s", in, got)
		}
	}
}

func TestMentions(t *testing.T) {
	known := []knowledge.Name{
		name("Go", "technology", "Go"), name("C", "technology", "C"), name("the", "x", "The"), name("Atlas", "project", "Atlas"),
		name("Atlas", "tool", "Atlas"), name("Atlas Two", "project", "Atlas Two"),
	}
	for in, want := range map[string]string{
		"Who uses Go?": "Go#technology", "谁用go": "Go#technology", "Where did the team go?": "", "Go to Google": "",
		"Who knows C++?": "", "what is atlas?": "Atlas#project; Atlas#tool", "atlas two": "Atlas Two#project",
	} {
		if got := showEntities(Default().Mentions(in, known)); got != want {
			t.Errorf("%s: got %q, want %q", in, got, want)
		}
	}
}
