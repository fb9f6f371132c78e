// Package access decides what an API key may do.
package access

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Role is what a key may do. Each role includes those before it.
type Role int

// The roles.
const (
	Read Role = iota + 1
	Write
	Admin
)

var roleNames = []string{Read: "read", Write: "write", Admin: "admin"}

func (r Role) String() string { return roleNames[r] }

// Grant is a role in the namespaces that match a glob, in which only * is special.
type Grant struct {
	Role Role
	Glob string
}

// Grants is all that one key may do.
type Grants []Grant

// Everything is what a caller may do when the service has no keys.
var Everything = Grants{{Admin, "*"}}

// Allows reports whether the key has a role in a namespace.
func (g Grants) Allows(role Role, namespace string) bool {
	return slices.ContainsFunc(g, func(grant Grant) bool { return grant.Role >= role && Matches(grant.Glob, namespace) })
}

// RoleIn returns the highest role in a namespace, or 0.
func (g Grants) RoleIn(namespace string) Role {
	role := Admin
	for role > 0 && !g.Allows(role, namespace) {
		role--
	}
	return role
}

// AllowsEverywhere reports whether the key has a role with the glob *.
func (g Grants) AllowsEverywhere(role Role) bool {
	return slices.ContainsFunc(g, func(grant Grant) bool { return grant.Role >= role && grant.Glob == "*" })
}

// AllowsAnywhere reports whether the key has a role in any namespace.
func (g Grants) AllowsAnywhere(role Role) bool {
	return slices.ContainsFunc(g, func(grant Grant) bool { return grant.Role >= role })
}

// Only returns the key's namespace if it has just one, and otherwise "".
func (g Grants) Only() string {
	if len(g) == 0 || slices.ContainsFunc(g, func(grant Grant) bool { return grant.Glob != g[0].Glob || strings.Contains(grant.Glob, "*") }) {
		return ""
	}
	return g[0].Glob
}

// Matches reports whether a name fits a glob. It is not path.Match, for which /, ?, [ and \ are special, while a namespace may hold them.
func Matches(glob, name string) bool {
	parts := strings.Split(glob, "*")
	name, ok := strings.CutPrefix(name, parts[0])
	if !ok || len(parts) == 1 {
		return ok && name == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if _, name, ok = strings.Cut(name, part); !ok {
			return false
		}
	}
	return strings.HasSuffix(name, parts[len(parts)-1])
}

// Keys holds digests only. The zero value has no keys.
type Keys struct {
	entries []entry
}

type entry struct {
	digest [sha256.Size]byte
	grant  Grant
	// name is "" if the entry gives none.
	name string
}

var keyName = regexp.MustCompile(`^[\pL\pN._@-]{1,64}$`)

// ParseKeys reads KEY:ROLE:GLOB or KEY:ROLE@NAME:GLOB entries, separated by commas. Its errors quote no part of them.
func ParseKeys(setting string) (Keys, error) {
	var keys Keys
	if setting == "" {
		return keys, nil
	}
	for i, item := range strings.Split(setting, ",") {
		fields := strings.SplitN(strings.TrimSpace(item), ":", 3)
		if len(fields) < 3 || slices.Contains(fields, "") {
			return keys, fmt.Errorf("entry %d is not KEY:ROLE:NAMESPACE_GLOB; write it like SECRET:write:team-*", i+1)
		}
		roleName, name, named := strings.Cut(fields[1], "@")
		if named && !keyName.MatchString(name) {
			return keys, fmt.Errorf("the name of entry %d must be up to 64 letters, digits, dots, dashes, _ or @", i+1)
		}
		role := slices.Index(roleNames, roleName)
		if role < int(Read) {
			return keys, fmt.Errorf("the role of entry %d must be read, write or admin, and its key can't hold a colon", i+1)
		}
		if strings.ContainsFunc(fields[0], func(r rune) bool { return r <= ' ' || r > '~' }) {
			return keys, fmt.Errorf("the key of entry %d must be printable ASCII without spaces, to fit in a header", i+1)
		}
		keys.entries = append(keys.entries, entry{sha256.Sum256([]byte(fields[0])), Grant{Role(role), fields[2]}, name})
	}
	return keys, nil
}

// Any reports whether there are keys.
func (k Keys) Any() bool { return len(k.entries) > 0 }

// Grants returns those of a key, or none. It compares digests, all of them and
// each in constant time, so its duration says nothing about any key.
func (k Keys) Grants(key string) (grants Grants) {
	digest := sha256.Sum256([]byte(key))
	for _, e := range k.entries {
		if subtle.ConstantTimeCompare(digest[:], e.digest[:]) == 1 {
			grants = append(grants, e.grant)
		}
	}
	return grants
}
