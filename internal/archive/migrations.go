package archive

import (
	"encoding/json"
	"fmt"

	"github.com/stemma-memory/stemma/internal/jsonwalk"
)

// migration turns a line of one format into lines of the next, and passes each
// to next. It gets every line after the header, unchecked. What it need not
// change, or can't read, it passes on as it is.
type migration func(line []byte, next func([]byte) error) error

// migrations lead from format 1 to the newest. A release that adds a field or a
// type of line appends one, which raises Version, so that older releases refuse
// its exports by their header. If the old lines need no change, it is
//
//	func(line []byte, next func([]byte) error) error { return next(line) }
//
// One that has been released is never changed or moved.
var migrations = [...]migration{
	splitLongRecords, // To format 2.
}

// migrate takes a line through the steps in order, and passes what comes of it to do.
func migrate(steps []migration, line []byte, do func([]byte) error) error {
	if len(steps) == 0 {
		return do(line)
	}
	return steps[0](line, func(migrated []byte) error { return migrate(steps[1:], migrated, do) })
}

// splitLongRecords moves the statements of a long line into parts. Format 1 had each memory on one line, however long.
func splitLongRecords(line []byte, next func([]byte) error) error {
	if len(line) <= partSize || !json.Valid(line) || !jsonwalk.Of(line).IsObject() {
		return next(line)
	}
	var serial, statements jsonwalk.Value
	for key, value := range jsonwalk.Of(line).Members() {
		switch string(key) {
		case "serial":
			serial = value
		case "statements":
			statements = value
		}
	}
	if serial == nil || len(serial) > len("-9223372036854775808") || statements == nil || !statements.IsList() {
		return next(line)
	}

	parts := 0
	var held []byte
	passOn := func() error {
		part := fmt.Appendf(nil, `{"type":"part","serial":%s,"statements":[%s]}`, []byte(serial), held[1:])
		held = held[:0]
		parts++
		return next(part)
	}
	for _, statement := range statements.Items() {
		if len(held) > partSize {
			if err := passOn(); err != nil {
				return err
			}
		}
		held = append(append(held, ','), statement...)
	}
	if parts == 0 {
		return next(line)
	}

	rest := fmt.Appendf(nil, `{"parts":%d,"statements":[%s]`, parts, held[1:])
	for key, value := range jsonwalk.Of(line).Members() {
		if string(key) != "statements" {
			name, _ := json.Marshal(string(key)) // A string always has JSON.
			rest = fmt.Appendf(rest, ",%s:%s", name, []byte(value))
		}
	}
	return next(append(rest, '}'))
}
