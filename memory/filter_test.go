package memory

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/internal/problem"
)

func TestFilterMatches(t *testing.T) {
	metadata := parsed(t, `{"user": "emma", "n": 5, "digits": "5", "ok": true, "id": 9007199254740993, "null": null,
		"list": ["food", 1, 9, ["deep"]], "empty": [], "object": {"a": 1}, "a.b": 0.1}`)
	for want, filters := range map[bool][]string{
		true: {
			`{}`, `{"user": "emma", "n": 5.0, "ok": true}`, `{"list": "food"}`, `{"list": 9}`, `{"a.b": 1e-1}`,
			`{"user": {"in": ["bob", "emma", 3]}}`, `{"list": {"in": ["food", "art"]}}`,
			`{"user": {"ne": "bob"}}`, `{"n": {"ne": "5"}}`, `{"list": {"ne": "art"}}`, `{"empty": {"ne": 1}}`, `{"null": {"ne": 1}}`,
			`{"null": {"exists": true}}`, `{"object": {"exists": true}}`, `{"missing": {"exists": false}}`,
			`{"n": {"gte": 5, "lte": 5}}`, `{"n": {"gt": -7, "lt": 1e999, "ne": 4}}`, `{"id": {"gt": 9007199254740992}}`, `{"list": {"gt": 8}}`,
		},
		false: {
			`{"user": "Emma"}`, `{"user": "emma", "n": 6}`, `{"n": "5"}`, `{"digits": 5}`, `{"list": "deep"}`, `{"id": 9007199254740992}`,
			`{"user": {"in": ["bob"]}}`, `{"missing": {"in": [1]}}`, `{"user": {"in": ["emma"], "ne": "emma"}}`,
			`{"user": {"ne": "emma"}}`, `{"missing": {"ne": 1}}`, `{"list": {"ne": "food"}}`,
			`{"missing": {"exists": true}}`, `{"null": {"exists": false}}`,
			`{"n": {"gt": 5}}`, `{"n": {"lt": 5}}`, `{"digits": {"gt": 1}}`, `{"ok": {"gte": 0}}`, `{"missing": {"lt": 1}}`,
			`{"list": {"gt": 2, "lt": 8}}`, `{"id": {"lte": 9007199254740992}}`,
		},
	} {
		for _, raw := range filters {
			if filter, err := ParseFilter("filter", []byte(raw)); err != nil || filter.Matches(metadata) != want {
				t.Errorf("%s: got %v (%v), want %v", raw, !want, err, want)
			}
		}
	}
}

func TestParseFilterNamesWhatIsWrong(t *testing.T) {
	for raw, want := range map[string]string{
		`[]`:                                "filter: must be a JSON object",
		`{"a": [1]}`:                        `filter.a: must be a string, a number or a boolean; for one of several, write {"in"`,
		`{"a": null}`:                       `{"exists": false}`,
		`{"a": {}}`:                         "filter.a: has no operator",
		`{"a": {"$gt": 1}}`:                 "filter.a.$gt: is not an operator; use in, ne",
		`{"a": {"gt": "2026-01-01"}}`:       "filter.a.gt: must be a number",
		`{"a": {"in": []}}`:                 "filter.a.in: must be a list of at least one",
		`{"a": {"in": "x"}}`:                "filter.a.in: must be a list",
		`{"a": {"in": [1, null]}}`:          "filter.a.in[1]: must be a string",
		`{"a": {"ne": [1]}}`:                "filter.a.ne: must be a string",
		`{"a": {"exists": 1}}`:              "filter.a.exists: must be true or false",
		`{"a": {"exists": false, "ne": 1}}`: "filter.a: can never match",

		`{"a": {"in": [` + strings.Repeat("1,", maxChoices) + `1]}}`: "has 1001 items; send at most 1000",
		`{"a": "` + strings.Repeat("x", maxMetadataBytes) + `"}`:     "at most 16384",
	} {
		if _, err := ParseFilter("filter", []byte(raw)); problem.CodeOf(err) != problem.Invalid || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want a refusal with %q", raw, err, want)
		}
	}
}

func TestNumbersCompareAsFractionsDoAndRanksFollow(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	random := func() string {
		return pick("", "-") + pick("0", "1", "9", "1234567890", "9999999999", "12345678901") +
			pick("", "", ".0", ".1", ".00000000001", ".7") + pick("", "", "e1", "E-1", "e-25", "e-26", "e15", "e16", "e24", "e25", "e400")
	}
	for range 20_000 {
		a, b := random(), random()
		x, _ := new(big.Rat).SetString(a)
		y, _ := new(big.Rat).SetString(b)
		order, m, n := x.Cmp(y), numberOf(json.Number(a)), numberOf(json.Number(b))
		if got := m.compare(n); got != order {
			t.Fatalf("%s against %s: got %d, want %d", a, b, got, order)
		}
		if shared := m.Rank() == n.Rank() && m.Rank()%2 != 0; !shared && cmp.Compare(m.Rank(), n.Rank()) != order {
			t.Fatalf("%s and %s have the ranks %d and %d", a, b, m.Rank(), n.Rank())
		}

		raw := fmt.Sprintf(`{"n": {%q: %s}}`, pick("gt", "gte", "lt", "lte"), b)
		filter, err := ParseFilter("filter", []byte(raw))
		if err != nil {
			t.Fatal(err)
		}
		lowest, highest := filter[0].Range.Ranks()
		matches, within := filter.Matches(Metadata(`{"n":`+a+`}`)), lowest <= m.Rank() && m.Rank() <= highest
		if matches && !within || within && !matches && (m.Rank() != n.Rank() || m.Rank()%2 == 0) {
			t.Fatalf("%s under %s: matches is %v, yet its rank is %d, against %d to %d", a, raw, matches, m.Rank(), lowest, highest)
		}
	}
}
