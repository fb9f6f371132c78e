package memory

import (
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/internal/problem"
)

func parsed(t *testing.T, raw string) Metadata {
	t.Helper()
	m, err := ParseMetadata("metadata", []byte(raw))
	if err != nil {
		t.Fatalf("%.40s: %v", raw, err)
	}
	return m
}

func TestMetadataKeepsItsSpelling(t *testing.T) {
	for raw, want := range map[string]string{
		` { } `:                                  `{}`,
		`{"b": 1.50, "a": 18446744073709551615}`: `{"b":1.50,"a":18446744073709551615}`,
		`{"s": "<a & b> \u00e9"}`:                `{"s":"<a & b> \u00e9"}`,
	} {
		if got := string(parsed(t, raw).JSON()); got != want {
			t.Errorf("%s: got %s, want %s", raw, got, want)
		}
	}
}

func TestMetadataLimits(t *testing.T) {
	sized := func(n int) string { return `{"k":"` + strings.Repeat("x", n-8) + `"}` }
	objects := func(n int) string { return strings.Repeat(`{"k":`, n) + "1" + strings.Repeat("}", n) }
	arrays := func(n int) string { return `{"k":` + strings.Repeat("[", n-1) + strings.Repeat("]", n-1) + "}" }
	escaped := func(n int) string {
		return strings.Replace(sized(n), strings.Repeat("x", 14), `\u4e2d\ud83d\ude00\\u0041`, 1)
	}
	for _, raw := range []string{sized(16 << 10), escaped(16 << 10), objects(8), arrays(8), `{"k":"[[[[[[[[[{\"[[[[[[[[["}`} {
		parsed(t, raw)
	}
	shadowed := `{"k":` + objects(8) + `,"k":1}`
	for _, raw := range []string{sized(16<<10 + 1), escaped(16<<10 + 1), objects(9), arrays(9), shadowed, ``, ` `, `null`, `[]`, `"s"`, `{`, `{}{}`} {
		if _, err := ParseMetadata("metadata", []byte(raw)); problem.CodeOf(err) != problem.Invalid || !strings.HasPrefix(err.Error(), "metadata: ") {
			t.Errorf("%.70s: got %v, want a refusal that names the field", raw, err)
		}
	}
}

func TestCanonicalMetadata(t *testing.T) {
	groups := [][]string{
		{`{}`, `{ }`},
		{`{"a":1,"b":{"c":2,"d":[30]}}`, `{"b":{"d":[3e1],"c":2.0},"a":1}`},
		{`{"a":100}`, `{"a":1E+2}`, `{"a":100.00}`, `{"\u0061":0.1e3}`},
		{`{"a":0}`, `{"a":-0.0}`, `{"a":0e9}`},
		{`{"a":"é/"}`, `{"a":"\u00e9\/"}`},
		{`{"a":1e99999999999999999999}`, `{"a":10e99999999999999999998}`},
		{`{"a":-100}`}, {`{"a":"100"}`}, {`{"a":"1e2"}`}, {`{"A":100}`}, {`{"a":null}`}, {`{"a":true}`}, {`{"a":"true"}`},
		{`{"a":[1,2]}`}, {`{"a":[2,1]}`}, {`{"a":9007199254740992}`}, {`{"a":9007199254740993}`},
	}
	for i, group := range groups {
		for j, others := range groups {
			for _, other := range others {
				a, b := parsed(t, group[0]), parsed(t, other)
				if same := i == j; (a.Canonical() == b.Canonical()) != same || (Fingerprint("é", a) == Fingerprint(" e\u0301\n", b)) != same {
					t.Errorf("%s and %s: want the same form and fingerprint: %v", group[0], other, same)
				}
			}
		}
	}
}

func TestNumbersShareAFormExactlyWhenTheyAreEqual(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	formOf, valueOf := map[string]string{}, map[string]string{}
	for range 5000 {
		n := pick(r, "", "-") + pick(r, "0", "1", "10", "15", "100", "101") +
			pick(r, "", ".0", ".5", ".50", ".01", ".015") + pick(r, "", "e0", "E1", "e+2", "e-1", "e-02")
		exact, _ := new(big.Rat).SetString(n)
		value, form := exact.String(), parsed(t, fmt.Sprintf(`{"n":%s}`, n)).Canonical()
		if known, seen := formOf[value]; seen && known != form {
			t.Fatalf("%s has the form %s, but an equal number has %s", n, form, known)
		}
		if known, seen := valueOf[form]; seen && known != value {
			t.Fatalf("%s shares the form %s with %s", n, form, known)
		}
		formOf[value], valueOf[form] = form, value
	}
}

func TestScalars(t *testing.T) {
	scalars, others := parsed(t, `{"s":"1","n":1.0,"b":true,"null":null,"list":[1],"object":{"s":"x"}}`).Scalars()
	slices.Sort(others)
	if !maps.Equal(scalars, map[string]string{"s": `"1"`, "n": "1e0", "b": "true"}) || !slices.Equal(others, []string{"list", "null", "object"}) {
		t.Errorf("got %v and %v", scalars, others)
	}
}
