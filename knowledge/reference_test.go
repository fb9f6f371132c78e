package knowledge

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
)

var (
	goLanguage = Entity{"技术", "Go"}
	goGame     = Entity{"game", "go"}
	cSharp     = Entity{"technology", "C#"}
	lin        = Entity{"person", "小林"}
	issue      = Entity{Concept, "issue #42"}
	hashed     = Entity{Concept, "Go#game"}
	namedAsID  = Entity{Concept, lin.ID()}
	planet     = Entity{"planet", "Mercury"}
	metal      = Entity{"metal", "Mercury"}
)

// catalogFor holds only what a store would be asked for, so that it also tests Folds.
func catalogFor(r Reference) *Catalog {
	names := []Name{{Folded: "golang", Entity: goLanguage}, {Folded: "c#", Entity: goGame}, {Folded: "lin", Entity: lin}}
	for _, e := range []Entity{goLanguage, goGame, cSharp, lin, issue, hashed, namedAsID, planet, metal} {
		names = append(names, Name{Folded: text.Fold(e.Name), Entity: e})
	}
	c := NewCatalog(nil)
	for _, name := range names {
		for _, folded := range r.Folds() {
			if name.Folded == folded || r.IsID() && name.Entity.ID() == string(r) {
				c.Add(name)
			}
		}
	}
	return c
}

func TestAReferenceFindsWhatExists(t *testing.T) {
	for reference, want := range map[Reference]Entity{
		Reference(lin.ID()): lin, // An id beats a name.
		"Go":                goLanguage,
		"go":                goGame,
		" Go ":              goLanguage,
		"Go#technology":     goLanguage,
		"ＧＯ#Technology":     goLanguage,
		"GO#game":           goGame,
		"Go#game":           hashed, // An exact bare name beats an inexact name#type.
		"C#":                cSharp, // A name beats another entity's alias.
		"C##技术":             cSharp,
		"Golang":            goLanguage,
		"LIN#人物":            lin,
		"Issue #42":         issue,
		"Mercury#metal":     metal,
	} {
		c := catalogFor(reference)
		for _, resolve := range []func(string, Reference) (Entity, error){c.Resolve, c.ResolveOrCreate} {
			if got, err := resolve("start", reference); got != want || err != nil {
				t.Errorf("%q is %v, %v; want %v", reference, got, err, want)
			}
		}
	}
}

func TestAWriteCreatesWhatAReadDoesNotFind(t *testing.T) {
	for reference, want := range map[Reference]Entity{
		"Rust":             {Concept, "Rust"},
		"Rust#technology":  {"technology", "Rust"},
		"Mercury#god":      {"god", "Mercury"},
		"F##技术":            {"技术", "F#"},
		"x#tool_v2":        {"tool_v2", "x"},
		"F#":               {Concept, "F#"},
		"#tag":             {Concept, "#tag"},
		"issue #43":        {Concept, "issue #43"},
		"F# and more":      {Concept, "F# and more"},
		"a#b:c":            {Concept, "a#b:c"},
		"0123456789ABCDEF": {Concept, "0123456789ABCDEF"},
	} {
		c := catalogFor(reference)
		if _, err := c.Resolve("start", reference); problem.CodeOf(err) != problem.NotFound {
			t.Errorf("a read of %q returned %v, want not_found", reference, err)
		}
		if got, err := c.ResolveOrCreate("source", reference); got != want || err != nil {
			t.Errorf("a write of %q made %v, %v; want %v", reference, got, err, want)
		}
		if got, err := c.Resolve("start", reference); got != want || err != nil {
			t.Errorf("after the write, %q is %v, %v; want %v", reference, got, err, want)
		}
	}
}

func TestRefusedReferences(t *testing.T) {
	long := Reference(strings.Repeat("x", text.MaxName+1))
	for reference, want := range map[Reference]problem.Code{
		"Mercury": problem.Ambiguous, "GO": problem.Ambiguous, "c#": problem.Ambiguous,
		"0123456789abcdef": problem.NotFound,
		long:               problem.Invalid, long + "#tool": problem.Invalid, "x#" + long: problem.Invalid,
	} {
		_, err := catalogFor(reference).ResolveOrCreate("target", reference)
		if problem.CodeOf(err) != want || !strings.HasPrefix(err.Error(), "target: ") {
			t.Errorf("%.20q returned %v, want %s about the target", reference, err, want)
		}
	}
}

func TestAmbiguityListsTwentyMatches(t *testing.T) {
	c := NewCatalog(nil)
	for i := range 23 {
		c.Adopt(Entity{fmt.Sprintf("type%02d", 22-i), "x"})
	}
	_, err := c.Resolve("start", "x")
	if err == nil || !strings.Contains(err.Error(), "x#type19 ("+Entity{"type19", "x"}.ID()+"), and 3 more") {
		t.Errorf("got %v, want the first 20 in order and a count of the rest", err)
	}
}

func TestAdoptKeepsTheFirstSpelling(t *testing.T) {
	first, c := Entity{"项目", "café"}, NewCatalog(nil)
	c.Adopt(first)
	if got := c.Adopt(Entity{"project", " cafe\u0301"}); got != first {
		t.Errorf("another spelling became %v, want %v", got, first)
	}
	if other := (Entity{"project", "Café"}); c.Adopt(other) != other {
		t.Errorf("%v was taken for %v, although case tells entities apart", other, first)
	}
}
