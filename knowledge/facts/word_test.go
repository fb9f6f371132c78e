package facts

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
)

func factOf(t *testing.T, r *Rules, in string) Fact {
	t.Helper()
	found := r.Find(Turn{Text: in, At: said})
	if len(found) == 0 {
		t.Fatalf("%s: nothing found", in)
	}
	fact, ok := r.Word("Emma", found[len(found)-1])
	if !ok {
		t.Fatalf("%s: no fact", in)
	}
	return fact
}

func showFact(f Fact) string {
	parts := []string{f.Text, f.ClaimKey + "=" + f.ClaimValue}
	for _, r := range f.Relations {
		parts = append(parts, fmt.Sprintf("%s %s %s#%s", r.Source.Name, r.Rel, r.Target.Name, r.Target.Type))
	}
	return strings.Join(parts, " | ")
}

func TestWord(t *testing.T) {
	for in, want := range map[string]string{
		"I moved to Lisbon":        "Emma lives in Lisbon | lives_in=lisbon | Emma lives_in Lisbon#place",
		"I don't live in Lisbon":   "Emma does not live in Lisbon | =",
		"I quit my job":            "Emma has no employer | works_at=none",
		"I hate jazz":              "Emma dislikes jazz | = | Emma dislikes jazz#concept",
		"My sister lives in Riga":  "Emma's sister lives in Riga | sister.lives_in=riga | Emma has_sister Emma's sister#person | Emma's sister lives_in Riga#place",
		"My wife is called Anna":   "Emma's wife is called Anna | wife.name=anna | Emma married_to Anna#person",
		"I have a dog named Max":   "Emma's dog is called Max | = | Emma has_pet Max#animal",
		"我的生日是5月12日":               "Emma的生日是5月12日 | birthday=05-12 | Emma has_birthday 5月12日#birthday",
		"I have an exam next week": "Emma has a plan for 2026-07-13 to 2026-07-19: an exam | = | Emma plans exam#event",
	} {
		if got := showFact(factOf(t, Default(), in)); got != want {
			t.Errorf("%s\n got %s\nwant %s", in, got, want)
		}
	}
}

func TestADenialHasTheKeyOfItsStatement(t *testing.T) {
	for statement, denial := range map[string]string{
		"I live in Berlin":      "i no longer live in ＢＥＲＬＩＮ",
		"I like jazz":           "I can't stand Jazz",
		"I'm a vegetarian":      "我不再吃素了",
		"我住在臺北":                 "我不住在台北了",
		"I smoke":               "我戒烟了",
		"I have a cat":          "I don't have cats",
		"My mom lives in Oslo":  "my mother doesn't live in Oslo",
		"My birthday is 12 May": "我的生日不是5月12日",
	} {
		a, b := factOf(t, Default(), statement), factOf(t, Default(), denial)
		if a.Key != b.Key || a.Denied || !b.Denied || b.ClaimKey != "" {
			t.Errorf("%s: %+v\n%s: %+v", statement, a, denial, b)
		}
	}
}

func TestHowLongFactsLast(t *testing.T) {
	if f := factOf(t, Default(), "I'm allergic to nuts"); !f.Durable || !slices.Equal(f.Tags, []string{"health"}) || !f.ExpiresAt.IsZero() {
		t.Errorf("an allergy: %+v", f)
	}
	if f := factOf(t, Default(), "I have an exam tomorrow"); f.Durable || f.ExpiresAt.Format("01-02 15") != "07-10 00" {
		t.Errorf("a plan: %+v", f)
	}
}

func TestWordRefuses(t *testing.T) {
	for _, f := range []Finding{
		{Predicate: "unheard_of", Value: "x"},
		{Predicate: "likes", Value: " \n?"},
		{Predicate: "likes", Value: strings.Repeat("x", 600)},
		{Predicate: "likes", Value: "None"},
		{Predicate: "dislikes", Value: "jazz", Denied: true},
		{Predicate: "plans", Value: "a trip"},
	} {
		if fact, ok := Default().Word("Emma", f); ok {
			t.Errorf("%+v gives %+v", f, fact)
		}
	}
}

func TestWordTakesAnyFinding(t *testing.T) {
	for _, p := range Default().Vocabulary() {
		for _, speaker := range []string{"", strings.Repeat("名", 170)} {
			for _, about := range []Relative{{}, {Kind: "God:mother#"}, {Name: "Ana"}, {Kind: "狗", Name: "\xff\n旺财"}} {
				f := Finding{About: about, Predicate: p.Name, Value: "a {who}\n\x00b", When: said, Until: said.AddDate(0, 0, 1)}
				fact, ok := Default().Word(speaker, f)
				if !ok || !strings.Contains(fact.Text, "a {who} b") || speaker == "" && about.Name == "" && !strings.HasPrefix(fact.Text, "user") {
					t.Fatalf("%+v gives %+v", f, fact)
				}
				checkStorable(t, fact)
			}
		}
	}
}

func checkStorable(t *testing.T, fact Fact) {
	t.Helper()
	names := []string{fact.Key}
	for _, r := range fact.Relations {
		names = append(names, r.Source.Name, r.Rel, r.Target.Name)
		if err := knowledge.CheckType("type", r.Target.Type); err != nil {
			t.Errorf("%+v: %v", fact, err)
		}
	}
	if err := text.CheckEach("name", names, text.CheckName); err != nil {
		t.Errorf("%+v: %v", fact, err)
	}
}
