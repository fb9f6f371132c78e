package access

import (
	"strings"
	"testing"
)

func TestGlobs(t *testing.T) {
	for _, c := range []struct {
		glob, name string
		want       bool
	}{
		{"*", "a/b", true}, {"team-*", "team-a/b", true}, {"team-*", "team-", true}, {"team-*", "Team-a", false}, {"team", "team-a", false},
		{"*-prod", "a-prod", true}, {"*-prod", "a-prod2", false}, {"a*b*c", "a-c-b-c", true}, {"ab*ba", "aba", false},
		{"a?", "ab", false}, {"[a]", "a", false}, {"[a]", "[a]", true}, {"a", "*", false}, {"org:*", "org:1", true},
	} {
		keys, err := ParseKeys("k:read:" + c.glob)
		if got := keys.Grants("k").Allows(Read, c.name); err != nil || got != c.want {
			t.Errorf("%q against %q: got %v and %v", c.glob, c.name, got, err)
		}
	}
}

func TestAKeyHasEachRoleOnlyWhereItIsGiven(t *testing.T) {
	keys, _ := ParseKeys("k:read:*, k:admin:own,other:write:one")
	k := keys.Grants("k")
	if !k.Allows(Write, "own") || k.Allows(Write, "one") || k.AllowsEverywhere(Admin) || !k.AllowsEverywhere(Read) || k.Only() != "" {
		t.Errorf("k has %v", k)
	}
	if keys.Grants("other").Only() != "one" || keys.Grants("K") != nil || keys.Grants("") != nil {
		t.Error("a key was mistaken for another")
	}
}

func TestABadSettingIsNotQuoted(t *testing.T) {
	for _, setting := range []string{"secret", "secret:read", "secret:read:", ":read:secret", "a:secret:read:*", "secret:root:*", "secret x:read:*", "secret:read:*,", " "} {
		if _, err := ParseKeys(setting); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: got %v", setting, err)
		}
	}
}
