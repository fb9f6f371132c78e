// Package text holds the rules for comparing and bounding users' strings.
package text

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/stemma-memory/stemma/internal/problem"
)

// The limits of the API.
const (
	MaxText  = 64 << 10
	MaxName  = 512
	MaxItems = 1000
)

// Canonical is the form in which texts and names are compared.
func Canonical(s string) string { return norm.NFC.String(strings.TrimSpace(s)) }

// Fold is Canonical without case or width.
func Fold(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII }) {
		return strings.ToLower(strings.TrimSpace(s))
	}
	return strings.TrimSpace(norm.NFKC.String(cases.Fold().String(norm.NFKC.String(s))))
}

// Check refuses a string that is blank, not UTF-8 or longer than limit bytes.
func Check(field, s string, limit int) error {
	switch {
	case len(s) > limit:
		return problem.Invalidf(field, "is %d bytes long; shorten it to at most %d", len(s), limit)
	case !utf8.ValidString(s):
		return problem.Invalidf(field, "is not valid UTF-8; encode it as UTF-8")
	case strings.TrimSpace(s) == "":
		return problem.Invalidf(field, "is empty; send at least one visible character")
	}
	return nil
}

// CheckName refuses what can't be a name or a tag.
func CheckName(field, s string) error { return Check(field, s, MaxName) }

// CheckID refuses what can't be a namespace or an id, which travel in paths.
func CheckID(field, s string) error {
	if err := CheckName(field, s); err != nil {
		return err
	}
	if s == "." || s == ".." {
		return problem.Invalidf(field, "can't be %q, which a URL path can't carry; choose another", s)
	}
	if strings.ContainsFunc(s, unicode.IsControl) {
		return problem.Invalidf(field, "holds a control character; remove it")
	}
	return nil
}

// CheckCount refuses a list field with too many items.
func CheckCount(field string, n int) error {
	if n > MaxItems {
		return problem.Invalidf(field, "has %d items; send at most %d", n, MaxItems)
	}
	return nil
}

// CheckEach bounds a list and checks each of its items.
func CheckEach[T any](field string, items []T, check func(field string, item T) error) error {
	if err := CheckCount(field, len(items)); err != nil {
		return err
	}
	for i, item := range items {
		if err := check(fmt.Sprintf("%s[%d]", field, i), item); err != nil {
			return err
		}
	}
	return nil
}

// CheckShare refuses a number outside 0 to 1. A nil number is absent.
func CheckShare(field string, x *float64) error {
	if x != nil && !(*x >= 0 && *x <= 1) {
		return problem.Invalidf(field, "is %v; send a number from 0 to 1", *x)
	}
	return nil
}

// Distinct drops each name that equals an earlier one, and never returns nil.
func Distinct(names []string) []string {
	kept := make([]string, 0, len(names))
	seen := make(map[string]bool, len(names))
	for _, name := range names {
		if key := Canonical(name); !seen[key] {
			seen[key] = true
			kept = append(kept, name)
		}
	}
	return kept
}

// ParseTime is ParseTimeIn for UTC.
func ParseTime(field, s string) (time.Time, error) { return ParseTimeIn(field, s, time.UTC) }

// ParseTimeIn reads RFC 3339 with any offset, or a bare date as the start of that
// day in a zone. It keeps the offset, which says what day "yesterday" was.
func ParseTimeIn(field, s string, zone *time.Location) (time.Time, error) {
	t, err := time.Parse(time.RFC3339, strings.ToUpper(s))
	if err != nil {
		t, err = time.Parse(time.DateOnly, s)
		t = OnClocksOf(zone, t)
	}
	if year := t.UTC().Year(); err != nil || year < 1 || year > 9999 {
		return time.Time{}, problem.Invalidf(field, "is not a time; write it like 2026-03-02T09:15:00+08:00 or 2026-03-02")
	}
	return t, nil
}

// ParseOptionalTime is ParseTimeIn for a field that may be absent.
func ParseOptionalTime(field string, s *string, zone *time.Location) (*time.Time, error) {
	if s == nil {
		return nil, nil
	}
	t, err := ParseTimeIn(field, *s, zone)
	return &t, err
}

// CheckOptional checks a field if it was sent.
func CheckOptional(field string, value *string, check func(field, value string) error) error {
	if value == nil {
		return nil
	}
	return check(field, *value)
}

// CheckUnlessEmpty checks a field for which the empty string means absent.
func CheckUnlessEmpty(field, value string, check func(field, value string) error) error {
	if value == "" {
		return nil
	}
	return check(field, value)
}
