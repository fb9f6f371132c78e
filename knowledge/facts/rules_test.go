package facts

import (
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/internal/text"
)

const extension = `predicates:
  - name: shoe_size
    meaning: The person's shoe size. The value is the number.
    topic: clothing
    single: true
    en: ["{who} wears size {value}", "{who} does not wear size {value}"]
    zh: ["{who}穿{value}码", "{who}不穿{value}码"]
relatives:
  - {en: [godmother], zh: [教母]}
words:
  job: sommelier|luthier
patterns:
  shoe_size:
    - I (wear|take) [a] size {<integer>}
    - I 穿 {<integer>} 码
  lives_in: I am holed up in {<place>}
answers:
  - question: what size
    answer: <reply> {shoe_size:<integer>} <answered>
`

func TestExtension(t *testing.T) {
	r, err := Load([]byte(text.BOM + strings.ReplaceAll(extension, "\n", "\r\n")))
	if err != nil {
		t.Fatal(err)
	}
	checkTable(t, r, `
my godmother wears size 38 => godmother.shoe_size=38
我不穿42码 => !shoe_size=42
What size? >> 41 => shoe_size=41
I'm a luthier and I'm holed up in Cremona => works_as=a luthier; lives_in=Cremona
I'm a nurse => works_as=a nurse`)
	if got := showFact(factOf(t, r, "I take a size 39")); got != "Emma wears size 39 | shoe_size=39 | Emma shoe_size 39#concept" {
		t.Error(got)
	}
	checkTable(t, Default(), "I'm a luthier")
}

func TestAnEmptyExtension(t *testing.T) {
	if r, err := Load([]byte("# nothing yet\n")); err != nil || len(r.Vocabulary()) != len(Default().Vocabulary()) {
		t.Errorf("got %v", err)
	}
}

func TestExtensionErrors(t *testing.T) {
	for in, want := range map[string]string{
		"words:\n  a: \xff":      "line 2: is not UTF-8",
		"\npattern:\n  likes: x": `line 2: unknown field "pattern"`,
		"words: [":               "line 1:",
		"patterns:\n  likes:\n    - I dig {<thng>}":                     "line 3: there is no list <thng>",
		"patterns:\n  digs: I dig {<thing>}":                            `line 2: there is no predicate "digs"`,
		"patterns:\n  likes: I dig (a|b {<thing>}":                      "line 2: lacks a closing )",
		"patterns:\n  likes: I dig it":                                  "line 2: has no value",
		"patterns:\n  likes:\n    - {a: b}":                             "line 3: expected a pattern",
		"words:\n  job: a||b":                                           "line 2: has an empty alternative",
		"words:\n  job: a)":                                             "line 2: expected a word",
		"words:\n  loop: very <loop>":                                   "<loop> refers to itself",
		"words:\n  digits: x":                                           `list "digits"`,
		"relatives:\n  - {en: [pal]}":                                   "relative 1: needs words",
		"answers:\n  - question: why":                                   "answer 1: needs",
		"predicates:\n  - name: size":                                   `predicate "size": needs a meaning`,
		strings.Replace(extension, "name: shoe_size", "name: likes", 1): `predicate "likes": exists already`,
		strings.Replace(extension, "single: true", "type: a#b", 1):      `predicate "shoe_size": type`,
		strings.Replace(extension, "wears size {value}", "wears", 1):    "needs {who} and {value}",
	} {
		if _, err := Load([]byte(in)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q\n got %v\nwant %s", in, err, want)
		}
	}
}
