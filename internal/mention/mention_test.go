package mention

import "testing"

func TestWhatCountsAsAMention(t *testing.T) {
	for _, c := range []struct {
		wanted, text string
		want         bool
	}{
		{"Ann", "ann's dog", true}, {"Ann", "Anna plans", false}, {"Ann", "Anna and ANN", true}, {"Ann", "我和Ann的狗", true},
		{"ann", "ＡＮＮ", true}, {"Ann Lee", "ann\n  lee", true}, {"Ann Lee", "Ann Leeds", false}, {"ann", "ann_lee", true},
		{"过敏", "我对海鲜过敏了", true}, {"C++", "c++17", true}, {"12", "123", false}, {"straße", "STRASSE", true}, {"a.b", "axb", false}, {" ", "a b", false},
	} {
		if got := New([]string{c.wanted}).In(c.text); got != c.want {
			t.Errorf("%q in %q: got %v", c.wanted, c.text, got)
		}
	}
	for wanted, want := range map[string]bool{"张": true, "ann": true, "42": true, "key": true, "nann": false, "true": false} {
		if got := New([]string{wanted}).InJSON(`{"key": ["\u5f20", "x\nann", 42, true]}`); got != want {
			t.Errorf("%q in JSON: got %v", wanted, got)
		}
	}
}
