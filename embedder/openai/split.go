package openai

import (
	"strings"
	"unicode/utf8"
)

// The endpoint's tokenizer is unknown, so lengths are in bytes. wholeBytes is
// 400 Chinese characters or about 300 English tokens, which fits the common
// window of 512.
const (
	wholeBytes   = 1200
	partBytes    = 600
	overlapBytes = 200
	wordBytes    = 32 // how far a cut moves to find a space
	leastBytes   = 64 // a refused text of this length is not too long
)

// split returns text itself, or overlapping parts that cover it.
func split(text string) []string {
	if len(text) <= wholeBytes {
		return []string{text}
	}
	var parts []string
	for len(text) > partBytes {
		end := cutBefore(text, partBytes)
		parts = append(parts, text[:end])
		text = text[cutBefore(text, end-overlapBytes):]
	}
	return append(parts, text)
}

// cutInTwo returns two parts that cover text and share its middle fifth.
func cutInTwo(text string) []string {
	return []string{text[:cutBefore(text, len(text)*3/5)], text[cutBefore(text, len(text)*2/5):]}
}

// cutBefore returns a place to cut text at or shortly before limit: after a
// space if one is near, or else between characters.
func cutBefore(text string, limit int) int {
	if len(text) <= limit {
		return len(text)
	}
	near := limit - min(wordBytes, limit/4)
	if space := strings.LastIndexAny(text[near:limit], " \t\n"); space >= 0 {
		return near + space + 1
	}
	for limit > near && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return limit
}
