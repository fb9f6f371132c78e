package memory

import "encoding/json"

// Scalar is a string, a number or a boolean in canonical JSON, so equal values are equal Scalars.
type Scalar string

func scalarOf(value any) (Scalar, bool) {
	switch value.(type) {
	case string, json.Number, bool:
		return Scalar(canonicalJSON(value)), true
	}
	return "", false
}

// Number returns false for a string or a boolean.
func (s Scalar) Number() (Number, bool) {
	if s == "" || s[0] == '"' || s == "true" || s == "false" {
		return Number{}, false
	}
	return numberOf(json.Number(s)), true
}

// Values returns what a filter sees under each top-level key: its scalar, or
// those in its list. A key that holds anything else is there with none.
func (m Metadata) Values() map[string][]Scalar {
	if m == "" {
		return nil
	}
	values := map[string][]Scalar{}
	for key, value := range m.decode() {
		items, isList := value.([]any)
		if !isList {
			items = []any{value}
		}
		var scalars []Scalar
		for _, item := range items {
			if scalar, ok := scalarOf(item); ok {
				scalars = append(scalars, scalar)
			}
		}
		values[key] = scalars
	}
	return values
}
