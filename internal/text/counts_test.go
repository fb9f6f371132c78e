package text

import (
	"reflect"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/api"
)

func listOf(n int, item string) string { return "[" + strings.Repeat(item+",", n-1) + item + "]" }

func TestCheckCounts(t *testing.T) {
	memories := func(n int, item string) string { return `{"memories":` + listOf(n, item) + `}` }
	for _, c := range []struct{ name, data, want string }{
		{"a full batch", memories(1000, `{"text":"t","tags":`+listOf(100, `"t"`)+`}`), ""},
		{"the shortest entities", memories(100, `{"entities":`+listOf(1000, `{"type":"t","name":"n"}`)+`}`), ""},
		{"a long list in metadata", memories(1, `{"metadata":{"tags":`+listOf(8000, "1")+`}}`), ""},
		{"a list where none belongs", memories(1, `{"text":`+listOf(1001, "1")+`}`), ""},
		{"too many items", memories(1001, `{}`), "memories: has 1001 items; send at most 1000"},
		{"too many within", `{"memories":[{},{"entities":[{"aliases":` + listOf(1001, `""`) + `}]}]}`, "memories[1].entities[0].aliases: has 1001 "},
		{"another spelling", `{"M\u0045morieſ":` + listOf(1001, `{}`) + `}`, "memories: has 1001 "},
		{"a repeated key", `{"memories":` + listOf(1001, `{}`) + `,"memories":[]}`, "memories: has 1001 "},
		{"empty items", memories(100, `{"entities":`+listOf(1000, `{}`)+`}`), ErrEmptyItems.Error()},
	} {
		err := CheckCounts([]byte(c.data), reflect.TypeFor[*api.Batch]())
		if (err == nil) != (c.want == "") || err != nil && !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

func TestAListThatMayBeLongIsStillWeighed(t *testing.T) {
	check := func(item string) error {
		return CheckCounts([]byte(`{"entities":`+listOf(50_000, item)+`}`), reflect.TypeFor[api.EntityBatch](), "entities")
	}
	if filled, empty := check(`{"type":"t","name":"n"}`), check(`{}`); filled != nil || empty != ErrEmptyItems {
		t.Errorf("got %v for filled items and %v for empty ones", filled, empty)
	}
}
