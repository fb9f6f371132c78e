package text

import (
	"bytes"
	"errors"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// CheckJSON refuses what encoding/json would silently replace with U+FFFD:
// text has to come back exactly as it was sent.
func CheckJSON(data []byte) error {
	if !utf8.Valid(data) {
		return errors.New("is not valid UTF-8")
	}
	for {
		i := bytes.IndexByte(data, '\\')
		if i < 0 {
			return nil
		}
		data = data[i:]
		length := 2
		if r := escaped(data); utf16.IsSurrogate(r) {
			length = 12
			if utf16.DecodeRune(r, escaped(data[6:])) == utf8.RuneError {
				return errors.New(`holds half of a \u surrogate pair, as a string that was cut inside an emoji does`)
			}
		}
		data = data[min(length, len(data)):]
	}
}

// escaped returns the code of the \uXXXX that data starts with, or 0.
func escaped(data []byte) rune {
	if len(data) < 6 || data[0] != '\\' || data[1] != 'u' {
		return 0
	}
	code, _ := strconv.ParseUint(string(data[2:6]), 16, 16)
	return rune(code)
}
