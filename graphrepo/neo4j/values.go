package neo4j

import (
	"encoding/json"
	"time"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

// The driver's untyped values stop at this package.
type (
	params = map[string]any
	row    = []any
)

// as returns the zero value for null, which is also what a read gets from a
// node that is being deleted.
func as[T any](value any) T {
	typed, _ := value.(T)
	return typed
}

func first[T any](r row) T { return as[T](r[0]) }

func asInt(value any) int { return int(as[int64](value)) }

func asTime(value any) time.Time { return as[time.Time](value).UTC() }

// asList returns nil for an empty list.
func asList[T any](value any) (list []T) {
	for _, item := range as[[]any](value) {
		list = append(list, as[T](item))
	}
	return list
}

func asProperties(value any) params {
	if node, ok := value.(bolt.Node); ok {
		return node.Props
	}
	return as[params](value)
}

// orNull keeps a zero value from being stored as a property.
func orNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}

func listOrNull[T any](list []T) any {
	if len(list) == 0 {
		return nil
	}
	return list
}

func timeOrNull(t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return t.UTC()
}

func millisOrNull(t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return t.UnixMilli()
}

// column returns one field of each item. A property can hold a list, but no list of maps.
func column[T, F any](items []T, field func(T) F) []F {
	values := make([]F, len(items))
	for i, item := range items {
		values[i] = field(item)
	}
	return values
}

// withoutNulls drops what a new node or relationship would not store anyway.
func withoutNulls(p params) params {
	for key, value := range p {
		if value == nil {
			delete(p, key)
		}
	}
	return p
}

// jsonOrNull stores a list of structs, which a property can't hold, as JSON.
func jsonOrNull[T any](items []T) any {
	if len(items) == 0 {
		return nil
	}
	encoded, _ := json.Marshal(items) // Stored values hold nothing that can't be encoded.
	return string(encoded)
}

func fromJSON[T any](value any) (items []T) {
	if encoded, stored := value.(string); !stored || json.Unmarshal([]byte(encoded), &items) != nil {
		return nil
	}
	return items
}
