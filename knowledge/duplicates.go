package knowledge

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/stemma-memory/stemma/internal/text"
)

// Likeness is why two entities may be one.
type Likeness string

// The kinds of likeness, the surest first.
const (
	// SameName is for names that differ at most in case and width.
	SameName Likeness = "same_name"
	// SameAlias is for a name that is the other's alias.
	SameAlias Likeness = "alias"
	// Spelling is for names that differ in punctuation, script or a slip of one letter.
	Spelling Likeness = "spelling"
	// ShortName is for a person's first name, last name or familiar name.
	ShortName Likeness = "short_name"
	// Initials is for an abbreviation.
	Initials Likeness = "initials"
)

// Variant is a folded name that an entity may also have been stored under.
type Variant struct {
	Folded string
	Likeness
}

// Slips are sought in names of a length where one is unlikely to make another word, and cheap to try.
const shortestSlip, longestSlip = 6, 32

// Variants returns those of an entity's name, the surest first. Each pair of names is found from at least one side.
func Variants(e Entity) (variants []Variant) {
	add := func(likeness Likeness, names ...string) {
		for _, name := range names {
			if name != "" && !slices.ContainsFunc(variants, func(v Variant) bool { return v.Folded == name }) {
				variants = append(variants, Variant{name, likeness})
			}
		}
	}
	folded := text.Fold(e.Name)
	words := strings.FieldsFunc(folded, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("-_.,·'’", r) })
	add(SameName, folded)
	if TypeKind(e.Type) == "date" {
		return variants
	}
	add(Spelling, text.Simplified(folded), strings.Join(words, " "), strings.Join(words, ""))
	add(Spelling, slips(folded)...)
	if kind := TypeKind(text.Fold(e.Type)); kind == "person" || kind == Concept && looksLikeAPerson(e.Name) {
		add(ShortName, shortNames(words)...)
	}
	if len(words) >= 3 {
		var initials []rune
		for _, word := range words {
			initials = append(initials, []rune(word)[0])
		}
		add(Initials, string(initials))
	}
	return variants
}

// slips returns a name with one letter left out or two swapped. A digit makes a real difference.
func slips(name string) (names []string) {
	letters := []rune(name)
	if len(letters) < shortestSlip || len(letters) > longestSlip {
		return nil
	}
	for i := 1; i < len(letters); i++ {
		if !unicode.Is(unicode.Latin, letters[i]) {
			continue
		}
		names = append(names, string(letters[:i])+string(letters[i+1:]))
		if i > 1 && unicode.Is(unicode.Latin, letters[i-1]) {
			names = append(names, string(letters[:i-1])+string(letters[i])+string(letters[i-1])+string(letters[i+1:]))
		}
	}
	return names
}

func isChineseName(name string) bool {
	n := len([]rune(name))
	return n >= 2 && n <= 3 && !strings.ContainsFunc(name, func(r rune) bool { return !unicode.Is(unicode.Han, r) })
}

func looksLikeAPerson(name string) bool {
	words := strings.Fields(name)
	lower := func(word string) bool { return !unicode.IsUpper([]rune(word)[0]) }
	return isChineseName(name) || len(words) >= 2 && len(words) <= 3 && !slices.ContainsFunc(words, lower)
}

func shortNames(words []string) (names []string) {
	switch {
	case len(words) > 1:
		first, last := words[0], words[len(words)-1]
		initial := string([]rune(first)[0])
		return []string{first, last, first + " " + last, initial + ". " + last, initial + " " + last}
	case len(words) == 0 || !isChineseName(words[0]):
		return nil
	}
	characters := []rune(text.Simplified(words[0]))
	surname, given := string(characters[0]), string(characters[1:])
	if strings.Contains("小老阿", surname) {
		return nil
	}
	names = []string{"小" + surname, "老" + surname, "阿" + string(characters[len(characters)-1])}
	for _, title := range []string{"总", "老师", "先生", "女士", "医生", "经理", "哥", "姐"} {
		names = append(names, surname+title)
	}
	if len(characters) == 3 {
		names = append(names, given)
	}
	return names
}

// Duplicate is a pair of entities that may be one. Into has the fuller name.
type Duplicate struct {
	Entity, Into Entity
	Likeness
}

// Pair compares an entity with one that is called by a variant of its name. Of two that find each other, only one reports the pair.
func Pair(e Entity, v Variant, other Name) (pair Duplicate, found bool) {
	ours, theirs := TypeKind(text.Fold(e.Type)), TypeKind(text.Fold(other.Entity.Type))
	ownName := other.Folded == text.Fold(other.Entity.Name)
	alike := ours == theirs || ours == Concept || theirs == Concept
	switch {
	case other.Entity == e || other.Into != (Entity{}):
		return pair, false
	case !ownName:
		return Duplicate{e, other.Entity, SameAlias}, alike && v.Likeness == SameName
	}
	mutual := slices.ContainsFunc(Variants(other.Entity), func(back Variant) bool { return back.Folded == text.Fold(e.Name) })
	// An entity with a type of its own is the one to keep.
	first := slices.Compare([]string{strconv.FormatBool(ours == Concept), e.Name, e.Type}, []string{strconv.FormatBool(theirs == Concept), other.Entity.Name, other.Entity.Type}) < 0
	return Duplicate{other.Entity, e, v.Likeness}, (alike || v.Likeness == SameName) && (first || !mutual)
}
