package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Passages cuts s into parts of at most size bytes that overlap by about half.
// They begin and end with a sentence where they can, and else with a word.
func Passages(s string, size int) []string {
	var passages []string
	for len(s) > size {
		end := cutAt(s, size*2/3, size)
		passages = append(passages, strings.TrimSpace(s[:end]))
		s = s[cutAt(s, end/3, end*2/3):]
	}
	return append(passages, strings.TrimSpace(s))
}

// cutAt returns the best place to cut s between two offsets, the latest of equals.
func cutAt(s string, from, to int) int {
	for !utf8.RuneStart(s[to]) && to > from+1 {
		to--
	}
	afterWord := 0
	for at := to; at > from; {
		r, size := utf8.DecodeLastRuneInString(s[:at])
		switch {
		case strings.ContainsRune("\n。！？；", r), r == ' ' && at > 1 && strings.IndexByte(".!?", s[at-2]) >= 0:
			return at
		case afterWord == 0 && (unicode.IsSpace(r) || strings.ContainsRune("，、", r)):
			afterWord = at
		}
		at -= size
	}
	if afterWord > 0 {
		return afterWord
	}
	return to
}
