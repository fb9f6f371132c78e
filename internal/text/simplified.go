package text

import (
	_ "embed"
	"strings"
	"sync"
)

//go:embed simplified.txt
var simplifiedPairs string

var simplified = sync.OnceValue(func() map[rune]rune {
	forms := map[rune]rune{}
	for line := range strings.Lines(simplifiedPairs) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		for pair := range strings.FieldsSeq(line) {
			characters := []rune(pair)
			forms[characters[0]] = characters[1]
		}
	}
	return forms
})

// Simplified replaces each Traditional Chinese character with its Simplified
// form, which is as long. It goes by characters, so it is for matching and not for showing.
func Simplified(s string) string {
	const firstHan = 0x3400
	return strings.Map(func(r rune) rune {
		if r >= firstHan {
			if form, ok := simplified()[r]; ok {
				return form
			}
		}
		return r
	}, s)
}
