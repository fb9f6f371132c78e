package importer

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/lists"
)

// statementKeys are the keys of a body of POST /memories, by their bare spelling.
var statementKeys = func() map[string]string {
	keys := map[string]string{}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[api.Statement]()) {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" {
			keys[bareKey(key)] = key
		}
	}
	return keys
}()

// namingFields are those in which no string stands for an absent value.
var namingFields = []string{"text", "id", "source_id"}

// readMemories reads bodies of POST /memories: as lines, as an array, or as one batch.
func readMemories(in *input, s *stage) error {
	return s.eachRecord(in, []string{"memories"}, func(r record) error {
		var all metadata
		if err := r.decode(&all); err != nil {
			return err
		}
		known, extras, err := s.sortFields(r.at, all)
		var statement api.Statement
		if err == nil {
			err = decodeStrictly(jsonOf(known), &statement)
		}
		if err != nil {
			return r.at.wrap(err)
		}
		dates := metadata{}
		for _, key := range lists.SortedKeys(extras) {
			s.warnOfField(r.at, key, "is not one of a memory, and goes into the metadata")
			if slices.Contains(dateKeys, bareKey(key)) {
				dates[key] = extras[key]
				delete(extras, key)
			}
		}
		statement.Metadata = s.keep(r.at, statement.Metadata, extras)
		if statement.ObservedAt == nil {
			statement.ObservedAt = s.dateOf(r.at, dates)
		}
		return s.memoryWith(r.at, statement, dates)
	})
}

// sortFields parts a record into the fields of a memory, spelled as the API has them, and the others.
func (s *stage) sortFields(at place, all metadata) (known, extras metadata, err error) {
	known, extras = metadata{}, metadata{}
	for _, key := range lists.SortedKeys(all) {
		field := s.options.renameText(key, statementKeys[bareKey(key)])
		switch _, twice := known[field]; {
		case string(all[key]) == "null":
		case field == "", field != key && field != "text" && all[field] != nil:
			extras[key] = all[key]
		case twice:
			return nil, nil, fmt.Errorf("two fields are named %s; rename or remove one", field)
		case !slices.Contains(namingFields, field) && slices.Contains(absent, strings.ToLower(scalarText(all[key]))):
			s.warn(at, "a placeholder such as NULL or N/A was read as an absent field")
		default:
			if known[field], err = retype(field, all[key]); err != nil {
				return nil, nil, fmt.Errorf("%s: %w", field, err)
			}
		}
	}
	// In the metadata, a misspelt source or parent would hide the memory from a revocation.
	for _, key := range lists.SortedKeys(extras) {
		for bare, field := range statementKeys {
			if known[field] == nil && len(bare) > 3 && oneSlipApart(bareKey(key), bare) {
				return nil, nil, fmt.Errorf("%q is not a known field; write %s, or move it into metadata", key, field)
			}
		}
	}
	if known["text"] == nil && s.options.TextColumn != "" {
		return nil, nil, fmt.Errorf("has no field %q, which --text-column names", s.options.TextColumn)
	}
	return known, extras, nil
}

// retype reads a value that was written as a table's cell is, such as "0.75" for a confidence.
func retype(field string, value json.RawMessage) (json.RawMessage, error) {
	cell := strings.TrimSpace(scalarText(value))
	if cell == "" {
		if string(value) == `""` && !slices.Contains(namingFields, field) {
			return nil, nil
		}
		return value, nil
	}
	switch field {
	case "id", "observed_at":
		return jsonOf(scalarText(value)), nil
	case "confidence":
		if value[0] == '"' {
			return readAsJSON(cell, readShare)
		}
	case "is_explicit", "extract", "durable":
		return readAsJSON(cell, readBool)
	case "tags", "derived_from", "supersedes":
		return readAsJSON(cell, readList)
	case "metadata", "claim", "entities", "relations", "expected_version":
		if json.Valid([]byte(cell)) {
			return json.RawMessage(cell), nil
		}
	}
	return value, nil
}

func readAsJSON[T any](cell string, read func(string, *T) error) (json.RawMessage, error) {
	var value T
	err := read(cell, &value)
	return jsonOf(value), err
}

// oneSlipApart reports whether two words differ by one letter more or less, or by two that are swapped.
func oneSlipApart(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	for a != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) == len(b) {
		return len(a) >= 2 && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
	}
	return a == b[1:]
}
