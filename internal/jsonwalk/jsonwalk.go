// Package jsonwalk steps through JSON without decoding or copying it, so that a
// body can be measured before memory is spent on it. It touches nothing else.
// Every function needs JSON that json.Valid accepts.
package jsonwalk

import (
	"bytes"
	"encoding/json"
	"iter"
)

// Value is one JSON value, with no space around it.
type Value []byte

// Of returns the value of a document.
func Of(data []byte) Value { return bytes.TrimSpace(data) }

// IsObject reports whether the value is an object.
func (v Value) IsObject() bool { return v[0] == '{' }

// IsList reports whether the value is an array.
func (v Value) IsList() bool { return v[0] == '[' }

// IsString reports whether the value is a string.
func (v Value) IsString() bool { return v[0] == '"' }

// IsNumber reports whether the value is a number.
func (v Value) IsNumber() bool { return v[0] == '-' || v[0] >= '0' && v[0] <= '9' }

// IsNull reports whether the value is null.
func (v Value) IsNull() bool { return v[0] == 'n' }

// Text returns what a string says. It copies only a string that has escapes.
func (v Value) Text() []byte {
	if bytes.IndexByte(v, '\\') < 0 {
		return v[1 : len(v)-1]
	}
	var text string
	_ = json.Unmarshal(v, &text) // It is valid JSON.
	return []byte(text)
}

// Items yields the items of a list, with their positions.
func (v Value) Items() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		rest := skipGap(v[1:])
		for i := 0; len(rest) > 1; i++ {
			var item Value
			item, rest = cut(rest)
			if !yield(i, item) {
				return
			}
		}
	}
}

// Members yields the keys and values of an object. A repeated key is yielded each time.
func (v Value) Members() iter.Seq2[[]byte, Value] {
	return func(yield func([]byte, Value) bool) {
		for rest := skipGap(v[1:]); len(rest) > 1; {
			var key, value Value
			key, rest = cut(rest)
			value, rest = cut(rest)
			if !yield(key.Text(), value) {
				return
			}
		}
	}
}

// Tokens yields every key and scalar within the value, and the first byte of every list and object.
func (v Value) Tokens() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for rest := []byte(v); len(rest) > 0; {
			n := tokenLength(rest)
			if !closes(rest[0]) && !yield(rest[:n]) {
				return
			}
			rest = skipGap(rest[n:])
		}
	}
}

// Count returns the number of Tokens, which is what decoding into an interface costs.
func (v Value) Count() (n int) {
	for range v.Tokens() {
		n++
	}
	return n
}

// cut returns the value that data starts with, and data from the next token on.
func cut(data []byte) (value Value, rest []byte) {
	rest = data
	for depth := 0; ; rest = skipGap(rest) {
		if opens(rest[0]) {
			depth++
		} else if closes(rest[0]) {
			depth--
		}
		rest = rest[tokenLength(rest):]
		if depth == 0 {
			return data[:len(data)-len(rest)], skipGap(rest)
		}
	}
}

func tokenLength(data []byte) int {
	if opens(data[0]) || closes(data[0]) {
		return 1
	}
	n := 1
	if data[0] == '"' {
		for ; data[n] != '"'; n++ {
			if data[n] == '\\' {
				n++
			}
		}
		return n + 1
	}
	for n < len(data) && !isGap(data[n]) && !closes(data[n]) {
		n++
	}
	return n
}

func skipGap(data []byte) []byte {
	for len(data) > 0 && isGap(data[0]) {
		data = data[1:]
	}
	return data
}

func isGap(c byte) bool  { return c <= ' ' || c == ',' || c == ':' }
func opens(c byte) bool  { return c == '{' || c == '[' }
func closes(c byte) bool { return c == '}' || c == ']' }
