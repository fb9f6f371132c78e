package text

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/internal/problem"
)

func TestCanonicalAndFold(t *testing.T) {
	for _, c := range []struct{ in, canonical, folded string }{
		{" Cafe\u0301\n", "Café", "café"},
		{"\u3000座位\u00a0", "座位", "座位"},
		{"ＧＯ  ｶﾞ", "ＧＯ  ｶﾞ", "go  ガ"},
		{"Straße", "Straße", "strasse"},
		{"㎒", "㎒", "mhz"},
	} {
		if canonical, folded := Canonical(c.in), Fold(c.in); canonical != c.canonical || folded != c.folded {
			t.Errorf("%q: got %q and %q, want %q and %q", c.in, canonical, folded, c.canonical, c.folded)
		}
	}
}

func refused(err error, field string) bool {
	return problem.CodeOf(err) == problem.Invalid && strings.HasPrefix(err.Error(), field+": ")
}

func TestNamesAndIDs(t *testing.T) {
	for _, c := range []struct {
		s        string
		name, id bool
	}{
		{"a/b c%2F?#", true, true}, {"用户👩‍👧", true, true}, {"...", true, true}, {strings.Repeat("x", 512), true, true},
		{".", true, false}, {"..", true, false}, {"a\nb", true, false}, {"a\x00", true, false}, {"a\x7f", true, false}, {"a\u0085b", true, false},
		{"", false, false}, {" \t\u3000", false, false}, {"a\xff", false, false},
		{strings.Repeat("x", 513), false, false}, {strings.Repeat("猫", 171), false, false},
	} {
		if err := CheckName("tag", c.s); c.name && err != nil || !c.name && !refused(err, "tag") {
			t.Errorf("CheckName(%.20q): got %v, want accepted: %v", c.s, err, c.name)
		}
		if err := CheckID("id", c.s); c.id && err != nil || !c.id && !refused(err, "id") {
			t.Errorf("CheckID(%.20q): got %v, want accepted: %v", c.s, err, c.id)
		}
	}
}

func TestCheckEach(t *testing.T) {
	tags := slices.Repeat([]string{"a"}, 1000)
	if err := CheckEach("tags", tags, CheckName); err != nil {
		t.Errorf("1000 items: %v", err)
	}
	if err := CheckEach("tags", append(tags, "a"), CheckName); !refused(err, "tags") {
		t.Errorf("1001 items: got %v, want a refusal of the list", err)
	}
	if err := CheckEach("tags", []string{"a", ""}, CheckName); !refused(err, "tags[1]") {
		t.Errorf("an empty item: got %v, want a refusal that names it", err)
	}
}

func TestCheckShare(t *testing.T) {
	for i, x := range []*float64{nil, new(0.0), new(1.0)} {
		if err := CheckShare("x", x); err != nil {
			t.Errorf("case %d: %v", i, err)
		}
	}
	for _, x := range []float64{-1e-9, 1 + 1e-9, math.NaN(), math.Inf(1)} {
		if err := CheckShare("x", &x); !refused(err, "x") {
			t.Errorf("%v: got %v, want a refusal", x, err)
		}
	}
}

func TestDistinctKeepsTheFirstSpelling(t *testing.T) {
	if got := Distinct([]string{"e\u0301 ", "b", "é", "B", "b"}); !slices.Equal(got, []string{"e\u0301 ", "b", "B"}) {
		t.Errorf("got %q", got)
	}
	if Distinct(nil) == nil {
		t.Error("got nil for no names, want an empty list")
	}
}

func TestParseTime(t *testing.T) {
	for in, want := range map[string]string{
		"2026-03-02":                     "2026-03-02T00:00:00Z",
		"2026-03-02T01:15:00+08:00":      "2026-03-02T01:15:00+08:00", // Relative dates are read in that offset.
		"2026-03-02t09:15:00.123456789z": "2026-03-02T09:15:00.123456789Z",
		"0001-01-01":                     "0001-01-01T00:00:00Z",
	} {
		if got, err := ParseTime("at", in); err != nil || got.Format(time.RFC3339Nano) != want {
			t.Errorf("%s: got %v, %v; want %s", in, got, err, want)
		}
	}
	for _, in := range []string{"", "yesterday", "1772442900", "2026-02-30", "2026-03-02T09:15:00", "0001-01-01T00:00:00+01:00", "9999-12-31T23:00:00-02:00"} {
		if _, err := ParseTime("at", in); !refused(err, "at") {
			t.Errorf("%q: got %v, want a refusal", in, err)
		}
	}
}
