package sqlite

import (
	"database/sql"
	"encoding/json"
	"errors"
	"strings"
	"time"
)

// asJSON encodes a list or a stored value, all of which can be encoded. It does
// not escape HTML, which would change the bytes of a user's metadata.
func asJSON(value any) string {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return strings.TrimSuffix(encoded.String(), "\n")
}

// jsonIf is NULL unless there is a value.
func jsonIf(present bool, value any) sql.Null[string] {
	if !present {
		return sql.Null[string]{}
	}
	return orNull(asJSON(value))
}

// list encodes a parameter for json_each, which would give null one row.
func list[T any](items []T) string {
	if len(items) == 0 {
		return "[]"
	}
	return asJSON(items)
}

// scanner adapts a function to sql.Scanner. NULL leaves the target as it is.
type scanner func(value any) error

func (s scanner) Scan(value any) error {
	if value == nil {
		return nil
	}
	return s(value)
}

var errUnreadable = errors.New("a stored value is not what its column should hold")

func fromJSON[T any](target *T) sql.Scanner {
	return scanner(func(value any) error {
		text, _ := value.(string)
		if json.Unmarshal([]byte(text), target) != nil {
			return errUnreadable // The decoder's own error could quote a memory.
		}
		return nil
	})
}

func nullableText[T ~string](target *T) sql.Scanner {
	return scanner(func(value any) error {
		text, _ := value.(string)
		*target = T(text)
		return nil
	})
}

func nullableInt[T int | int64](target *T) sql.Scanner {
	return scanner(func(value any) error {
		n, _ := value.(int64)
		*target = T(n)
		return nil
	})
}

func fromTicks(target *time.Time, tick time.Duration) sql.Scanner {
	return scanner(func(value any) error {
		n, _ := value.(int64)
		perSecond := int64(time.Second / tick)
		*target = time.Unix(n/perSecond, n%perSecond*int64(tick)).UTC()
		return nil
	})
}

func orNull[T comparable](value T) sql.Null[T] {
	var zero T
	return sql.Null[T]{V: value, Valid: value != zero}
}

func nanosOrNull(t time.Time) sql.Null[int64] {
	return sql.Null[int64]{V: t.UnixNano(), Valid: !t.IsZero()}
}

func millisOrNull(t time.Time) sql.Null[int64] {
	return sql.Null[int64]{V: t.UnixMilli(), Valid: !t.IsZero()}
}

func microsOrNull(t *time.Time) sql.Null[int64] {
	if t == nil {
		return sql.Null[int64]{}
	}
	return sql.Null[int64]{V: t.UnixMicro(), Valid: true}
}
