package text

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/stemma-memory/stemma/internal/jsonwalk"
	"github.com/stemma-memory/stemma/internal/problem"
)

// The items of a document's lists may take this much memory. An item that has
// its required fields takes less than six times the length of its JSON.
const (
	maxGrowth   = 8
	growthSlack = 1 << 20
)

// ErrEmptyItems refuses lists that are each short enough, but whose items would
// together take many times the memory of their JSON.
var ErrEmptyItems = problem.Invalidf("body", "holds a great many items that lack their fields; fill them in or leave them out")

// CheckCounts refuses valid JSON that would be costly to decode into a value of
// type t, and itself allocates next to nothing. No list may have more than
// MaxItems, except in the fields that long names. It does not look into byte
// slices, such as metadata, since those stay text.
func CheckCounts(data []byte, t reflect.Type, long ...string) error {
	c := counter{long: long, room: maxGrowth*len(data) + growthSlack}
	if path, items := c.findLongList(jsonwalk.Of(data), t, ""); items > 0 {
		return CheckCount(strings.TrimPrefix(path, "."), items)
	}
	if c.room < 0 {
		return ErrEmptyItems
	}
	return nil
}

type counter struct {
	long []string
	// room is how many more bytes the items of lists may take.
	room int
}

// findLongList returns the path and the length of the first list within a
// field's value that is too long. The length is 0 if there is none.
func (c *counter) findLongList(v jsonwalk.Value, t reflect.Type, field string) (path string, items int) {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case v.IsList() && t.Kind() == reflect.Slice && t.Elem().Kind() != reflect.Uint8:
		return c.findInList(v, t.Elem(), field)
	case v.IsObject() && t.Kind() == reflect.Struct:
		return c.findInObject(v, listFields(t))
	}
	return "", 0
}

func (c *counter) findInList(list jsonwalk.Value, item reflect.Type, field string) (path string, items int) {
	length := 0
	for range list.Items() {
		length++
	}
	if length > MaxItems && !slices.Contains(c.long, field) {
		return "", length
	}
	c.room = max(c.room-length*int(item.Size()), -1)
	if !mayHoldLists(item) {
		return "", 0
	}
	for i, v := range list.Items() {
		if path, items := c.findLongList(v, item, field); items > 0 {
			return fmt.Sprintf("[%d]%s", i, path), items
		}
	}
	return "", 0
}

// findInObject ignores case and reads every repeat of a key, as encoding/json does.
func (c *counter) findInObject(object jsonwalk.Value, fields []listField) (path string, items int) {
	for key, v := range object.Members() {
		for _, f := range fields {
			if !bytes.EqualFold(key, []byte(f.name)) {
				continue
			}
			if path, items := c.findLongList(v, f.t, f.name); items > 0 {
				return "." + f.name + path, items
			}
		}
	}
	return "", 0
}

// listField is a field of a struct that is a list or may hold one.
type listField struct {
	name string
	t    reflect.Type
}

var listFieldsByType sync.Map

func listFields(t reflect.Type) []listField {
	if known, ok := listFieldsByType.Load(t); ok {
		return known.([]listField)
	}
	var fields []listField
	for _, f := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name == "" && !f.Anonymous {
			name = f.Name
		}
		if name != "" && f.IsExported() && mayHoldLists(f.Type) {
			fields = append(fields, listField{name, f.Type})
		}
	}
	listFieldsByType.Store(t, fields)
	return fields
}

func mayHoldLists(t reflect.Type) bool {
	kind := t.Kind()
	return kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Struct
}
