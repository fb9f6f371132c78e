package importer

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/fields"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
)

// bareKey gives createdAt, created_at and "Created At" one spelling.
func bareKey(key string) string { return joiners.Replace(snakeCase(key)) }

// without returns the fields that have a value and none of the given keys, which are in lower case.
func (m metadata) without(used ...string) metadata {
	rest := metadata{}
	for key, value := range m {
		if string(value) != "null" && !slices.Contains(used, strings.ToLower(key)) {
			rest[key] = value
		}
	}
	return rest
}

// scalar returns the first of the bare keys that holds a number or a string other than "".
func (m metadata) scalar(names ...string) (key, value string) {
	best := len(names)
	for _, k := range lists.SortedKeys(m) {
		if i := slices.Index(names[:best], bareKey(k)); i >= 0 && scalarText(m[k]) != "" {
			best, key, value = i, k, scalarText(m[k])
		}
	}
	return key, value
}

// scalarText returns a string, or a number as it was written. For any other value it returns "".
func scalarText(value json.RawMessage) string {
	var s string
	if json.Unmarshal(value, &s) == nil {
		return s
	}
	var n json.Number
	if json.Unmarshal(value, &n) == nil {
		return n.String()
	}
	return ""
}

func jsonOf[T any](value T) json.RawMessage {
	encoded, _ := encode(value) // It is given only what JSON can hold.
	return bytes.TrimSpace(encoded)
}

// keep adds a record's unused fields to an object, whose own keys win. A field
// that does not fit, such as an embedding, is left out with a warning.
func (s *stage) keep(at place, object api.Object, extras metadata) api.Object {
	var kept metadata
	if len(extras) == 0 || len(object) > 0 && json.Unmarshal(object, &kept) != nil {
		return object // The caller's check names what is wrong with it.
	}
	fits := func(m metadata) bool {
		_, err := memory.ParseMetadata("", jsonOf(m))
		return err == nil
	}
	all := maps.Clone(extras)
	maps.Copy(all, kept)
	for key, value := range extras {
		if !bytes.Equal(all[key], value) {
			s.warnOfField(at, key, "is also in the metadata, with another value; that one was kept")
		}
	}
	if fits(all) {
		return api.Object(jsonOf(all))
	}
	smallestFirst := lists.SortedKeys(extras)
	slices.SortStableFunc(smallestFirst, func(a, b string) int { return cmp.Compare(len(extras[a]), len(extras[b])) })
	all = metadata{}
	maps.Copy(all, kept)
	for _, key := range smallestFirst {
		if _, own := kept[key]; own {
			continue
		}
		all[key] = extras[key]
		if !fits(all) {
			delete(all, key)
			s.warnOfField(at, key, "was left out, because metadata holds at most 16 KiB and 8 levels")
		}
	}
	if len(all) == 0 {
		return object
	}
	return api.Object(jsonOf(all))
}

// warnOfField names the field, unless a file of ever new keys has filled the list.
func (s *stage) warnOfField(at place, key, message string) {
	const mostNamed = 50
	if len(s.warnings) >= mostNamed {
		s.warn(at, "a field "+message)
		return
	}
	s.warn(at, fmt.Sprintf("the field %.40q %s", key, message))
}

// dateKeys are what other tools call the time of a record, the last change first.
var dateKeys = []string{
	"observedat", "at", "updatedat", "lastupdated", "lastmodified", "modifiedat", "updated", "timestamp", "createdat", "createtime", "created", "addedat",
}

// dateOf returns when a record says that it was written, or nil. No format
// promises these fields, so one that can't be used gets a warning and stops nothing.
func (s *stage) dateOf(at place, record metadata) *string {
	key, value := record.scalar(dateKeys...)
	if key == "" {
		return nil
	}
	dates := dateReader{order: s.options.DateOrder, zone: s.options.TimeZone}
	when, zoneless, err := dates.read(at, value)
	switch {
	case err != nil || dates.guessed != nil:
		s.warnOfField(at, key, "was not used as the time, because it is no date, or needs --date-order")
		return nil
	case time.Until(when) > fields.ClockSkew:
		s.warnOfField(at, key, "was not used as the time, because it is in the future")
		return nil
	case zoneless && s.options.TimeZone == nil:
		s.warn(at, zonelessWarning)
	}
	return new(when.Format(time.RFC3339Nano))
}
