package importer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/internal/text"
)

// record is one JSON value of a file.
type record struct {
	at place
	// list is the key of the list that holds it, in a wrapped file.
	list string
	data json.RawMessage
}

// decode reads the record, ignoring the keys that v has no field for.
func (r record) decode(v any) error { return r.at.wrap(explain(json.Unmarshal(r.data, v))) }

// decodeStrictly refuses the keys that v has no field for.
func decodeStrictly(data []byte, v any) error {
	if err := text.CheckJSON(data); err != nil {
		return err
	}
	if !json.Valid(data) {
		return errors.New("is not JSON")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return explain(decoder.Decode(v))
}

// explain words a decoding error without Go's type names.
func explain(err error) error {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		wanted := map[reflect.Kind]string{
			reflect.String: "a string", reflect.Bool: "true or false", reflect.Slice: "a list", reflect.Int: "a whole number",
			reflect.Float64: "a number", reflect.Struct: "an object", reflect.Map: "an object",
		}[mismatch.Type.Kind()]
		field := strings.TrimPrefix(mismatch.Field, "Origin.")
		return errors.New(strings.TrimPrefix(fmt.Sprintf("%s: expected %s, found a JSON %s", field, wanted, mismatch.Value), ": "))
	}
	if field, unknown := strings.CutPrefix(fmt.Sprint(err), "json: unknown field "); unknown {
		return fmt.Errorf("%s is not a known field; correct it, or move it into metadata", field)
	}
	return err
}

// scanner walks JSON values that follow each other, on separate lines or not.
type scanner struct {
	*json.Decoder
	window *window
}

func newScanner(in *input) scanner {
	w := newWindow(in.text())
	s := scanner{json.NewDecoder(w), w}
	s.UseNumber()
	return s
}

// next returns the line and the first byte of the next token, or 0 at the end.
func (s scanner) next() (number int, first byte) {
	number = s.window.advance(s.InputOffset())
	for i := 0; ; i++ {
		c, ok := s.window.peek(i)
		if c == '\n' {
			number++
		} else if !ok || !strings.ContainsRune(" \t,:", rune(c)) {
			return number, c
		}
	}
}

// fail describes an error in the value that starts on a line.
func (s scanner) fail(number int, err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return line(number).errorf("the file ends in the middle of a JSON value; it was cut short, so copy or export it again")
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return line(number).errorf("the JSON that starts here is damaged (%w); mend or remove it", err)
	}
	return line(number).wrap(err)
}

func (s scanner) token() (json.Token, error) {
	number, _ := s.next()
	token, err := s.Token()
	if err != nil {
		return nil, s.fail(number, err)
	}
	return token, nil
}

// each calls do at each item of the array or object that follows.
func (s scanner) each(do func() error) error {
	if _, err := s.token(); err != nil {
		return err
	}
	for s.More() {
		if err := do(); err != nil {
			return err
		}
	}
	_, err := s.token()
	return err
}

// members calls do at each value of the object that follows, with its key in lower case.
func (s scanner) members(do func(key string) error) error {
	return s.each(func() error {
		key, err := s.token()
		if err != nil {
			return err
		}
		return do(strings.ToLower(fmt.Sprint(key)))
	})
}

// records yields the value that follows, or the items of an array one by one.
func (s scanner) records(list string, yield func(record) error) error {
	one := func() error {
		number, _ := s.next()
		r := record{at: line(number), list: list}
		if err := s.Decode(&r.data); err != nil {
			return s.fail(number, err)
		}
		return yield(r)
	}
	if s.startsWith('[') {
		return s.each(one)
	}
	return one()
}

func (s scanner) startsWith(c byte) bool {
	_, first := s.next()
	return first == c
}

func (s scanner) skip() error { return s.records("", func(record) error { return nil }) }

// eachRecord yields the records of a file of memories, and refuses one that is not text.
func (s *stage) eachRecord(in *input, lists []string, yield func(record) error) error {
	ignore := func(key string) { s.warnOfField("", key, "stands beside the records, and was left out") }
	return scanRecords(in, lists, ignore, func(r record) error {
		if err := text.CheckJSON(r.data); err != nil {
			return r.at.wrap(err)
		}
		return yield(r)
	})
}

// scanRecords yields a file's records: one after the other, in an array, or in
// the named lists of a wrapping object, whose other keys it passes to ignore.
func scanRecords(in *input, lists []string, ignore func(key string), yield func(record) error) error {
	s := newScanner(in)
	for {
		var err error
		switch number, first := s.next(); {
		case first == 0:
			if _, err := s.Token(); err != io.EOF {
				return s.fail(number, err)
			}
			return nil
		case in.wrapped && first == '{':
			found := false
			err = s.members(func(key string) error {
				if !slices.Contains(lists, key) || !s.startsWith('[') {
					if !s.startsWith('n') { // null
						ignore(key)
					}
					return s.skip()
				}
				found = true
				return s.records(key, yield)
			})
			if err == nil && !found {
				err = line(number).errorf("the object has none of the lists %q; check the file, and --format if you gave it", lists)
			}
		default:
			err = s.records("", yield)
		}
		if err != nil {
			return err
		}
	}
}

// signs are the keys that give a file's first object away, the surest first.
var signs = []struct {
	key     string
	format  Format
	wrapped bool
}{
	{"memory", Mem0, false},
	{"mapping", ChatGPT, false}, {"chat_messages", Claude, false}, {"messages", OpenAI, false},
	{"text", Memories, false},
	{"entitytype", MCP, false}, {"relationtype", MCP, false}, {"observations", MCP, false},
	{"results", Mem0, true}, {"memories", Memories, true}, {"entities", MCP, true}, {"relations", MCP, true},
	{"role", OpenAI, false},
}

// recogniseJSON goes by the first object. It returns "" if that has no sign.
func (in *input) recogniseJSON() (Format, error) {
	s := newScanner(in)
	inArray := s.startsWith('[')
	if inArray {
		if _, err := s.token(); err != nil {
			return "", err
		}
		if !s.More() {
			in.empty = true
			return Memories, nil
		}
	}
	if !s.startsWith('{') {
		return "", s.skip()
	}
	best, export := len(signs), false
	err := s.members(func(key string) error {
		for i, sign := range signs[:best] {
			// A memory may have a field such as "messages": 3.
			mere := sign.format.IsChat() && key != "role" && !s.startsWith('[') && !s.startsWith('{')
			if sign.key == key && !mere {
				best = i
			}
		}
		return s.records(key, func(r record) error {
			export = export || key == "format" && string(r.data) == `"stemma"`
			return nil
		})
	})
	switch {
	case export:
		return Export, err
	case best == len(signs):
		return "", err
	}
	in.wrapped = signs[best].wrapped && !inArray
	return signs[best].format, err
}
