package memory

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/stemma-memory/stemma/internal/problem"
)

const (
	maxMetadataBytes = 16 << 10
	maxMetadataDepth = 8
)

// Metadata is a user's JSON object in compact form, with its numbers and the
// order of its keys as they were sent. The empty string is the empty object.
type Metadata string

// ParseMetadata checks a JSON object against the limits.
func ParseMetadata(field string, raw []byte) (Metadata, error) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, raw); err != nil || compact.Bytes()[0] != '{' {
		return "", problem.Invalidf(field, "must be a JSON object")
	}
	m := Metadata(compact.String())
	if size := m.size(); size > maxMetadataBytes {
		return "", problem.Invalidf(field, "is %d bytes long; shorten it to at most %d", size, maxMetadataBytes)
	}
	if d := m.depth(); d > maxMetadataDepth {
		return "", problem.Invalidf(field, "is nested %d levels deep; flatten it to at most %d", d, maxMetadataDepth)
	}
	if m == "{}" {
		return "", nil
	}
	return m, nil
}

// JSON returns the object's encoding.
func (m Metadata) JSON() []byte {
	if m == "" {
		return []byte("{}")
	}
	return []byte(m)
}

// Canonical is equal for objects that differ only in the order of their keys
// or the spelling of their numbers and strings.
func (m Metadata) Canonical() string {
	if m == "" {
		return ""
	}
	return canonicalJSON(m.decode())
}

// Scalars returns the top-level strings, numbers and booleans, each in
// canonical JSON, and the keys of all other entries.
func (m Metadata) Scalars() (scalars map[string]string, others []string) {
	if m == "" {
		return nil, nil
	}
	scalars = map[string]string{}
	for key, value := range m.decode() {
		if scalar, ok := scalarOf(value); ok {
			scalars[key] = string(scalar)
		} else {
			others = append(others, key)
		}
	}
	return scalars, others
}

func (m Metadata) decode() map[string]any {
	var object map[string]any
	decoder := json.NewDecoder(strings.NewReader(string(m)))
	decoder.UseNumber()
	_ = decoder.Decode(&object) // ParseMetadata has seen that it is an object.
	return object
}

// size counts an escaped character as its UTF-8, since many clients escape all of Chinese.
func (m Metadata) size() int {
	const escape = len(`\u0000`)
	size := len(m)
	for i := 0; i < len(m); i++ {
		if m[i] != '\\' {
			continue
		}
		if i++; m[i] == 'u' {
			code, _ := strconv.ParseUint(string(m[i+1:i+5]), 16, 16) // It is valid JSON.
			// Half of a surrogate pair has no length of its own, and stands for two of four bytes.
			if width := utf8.RuneLen(rune(code)); width < 0 {
				size -= escape - 2
			} else {
				size -= escape - width
			}
		}
	}
	return size
}

// depth reads the text, because decoding drops all but the last value of a repeated key.
func (m Metadata) depth() int {
	level, deepest, quoted := 0, 0, false
	for i := 0; i < len(m); i++ {
		switch c := m[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && (c == '{' || c == '['):
			level++
			deepest = max(deepest, level)
		case !quoted && (c == '}' || c == ']'):
			level--
		}
	}
	return deepest
}

func canonicalJSON(value any) string {
	encoded, _ := json.Marshal(respell(value)) // Decoded JSON always encodes.
	return string(encoded)
}

func respell(value any) any {
	switch v := value.(type) {
	case map[string]any:
		for key, item := range v {
			v[key] = respell(item)
		}
	case []any:
		for i, item := range v {
			v[i] = respell(item)
		}
	case json.Number:
		return numberOf(v).canonical()
	}
	return value
}

// Entries returns the top-level values by their keys.
func (m Metadata) Entries() map[string]json.RawMessage {
	entries := map[string]json.RawMessage{}
	if m != "" {
		_ = json.Unmarshal([]byte(m), &entries) // ParseMetadata has seen that it is an object.
	}
	return entries
}

func metadataOf(entries map[string]json.RawMessage) Metadata {
	if len(entries) == 0 {
		return ""
	}
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(entries) // Decoded JSON always encodes.
	return Metadata(strings.TrimSpace(encoded.String()))
}

// Without drops the top-level keys that another object has.
func (m Metadata) Without(other Metadata) Metadata {
	if m == "" || other == "" {
		return m
	}
	entries := m.Entries()
	for key := range other.Entries() {
		delete(entries, key)
	}
	return metadataOf(entries)
}

// MergeMetadata joins the top-level entries of objects, later over earlier.
func MergeMetadata(objects []Metadata) Metadata {
	objects = slices.DeleteFunc(slices.Clone(objects), func(m Metadata) bool { return m == "" })
	if len(objects) == 1 {
		return objects[0]
	}
	merged := map[string]json.RawMessage{}
	for _, m := range objects {
		maps.Copy(merged, m.Entries())
	}
	return metadataOf(merged)
}
