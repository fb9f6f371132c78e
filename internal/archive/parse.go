package archive

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
)

// Line is one line of an import. Exactly one of its pointers is set.
type Line struct {
	// Read sets Number, which counts from 1, and Size, which is about the bytes that the line and its parts take.
	Number, Size int

	Header     *Header
	Revoked    *Revoked
	Record     *Record
	Supersedes *Supersedes
	Assertion  *Assertion
	Place      *Place
	Job        *Job
	Bar        *Bar
	Recall     *Recall
	End        *End
	// Statement is a line without a type, which is a POST /memories body. It has not been checked.
	Statement *api.Statement

	part   *Part
	cancel *Cancel
}

// Parse reads a line of the newest format and checks it, since anyone can write
// a file. A record that has parts is checked when Read has joined them.
func Parse(data []byte) (l Line, err error) {
	var head struct {
		Type    string
		Version int
	}
	if err = text.CheckJSON(data); err == nil && !json.Valid(data) {
		err = errors.New("is not JSON")
	}
	if err != nil {
		return l, problem.New(problem.Malformed, "%v; each line must be one JSON object, encoded as UTF-8", err)
	}
	_ = json.Unmarshal(data, &head) // What does not fit is reported below.

	switch head.Type {
	case "":
		return l, decode(data, &l.Statement)
	case TypeHeader:
		if head.Version > Version {
			return l, problem.Invalidf("version", "the export has format %d, and this release reads up to format %d; upgrade Stemma", head.Version, Version)
		}
		if err = decode(data, &l.Header); err == nil && (l.Header.Format != NewHeader().Format || l.Header.Version < 1) {
			err = problem.Invalidf("format", "this is not the header of a Stemma export")
		}
	case TypeRevoked:
		if err = decode(data, &l.Revoked); err == nil {
			err = text.CheckID("source", l.Revoked.Source)
		}
	case TypeMemory, TypeTrail:
		if err = decode(data, &l.Record); err == nil && l.Record.Parts == 0 {
			err = l.Record.check()
		}
	case TypePart:
		if err = decode(data, &l.part); err == nil {
			err = l.part.check()
		}
	case TypeCancel:
		err = decode(data, &l.cancel)
	case TypeSupersedes:
		if err = decode(data, &l.Supersedes); err == nil {
			err = l.Supersedes.check()
		}
	case TypeAssertion:
		if err = decode(data, &l.Assertion); err == nil {
			err = l.Assertion.check()
		}
	case TypePlace:
		if err = decode(data, &l.Place); err == nil {
			err = l.Place.check()
		}
	case TypeJob:
		if err = decode(data, &l.Job); err == nil {
			err = l.Job.check()
		}
	case TypeBar:
		if err = decode(data, &l.Bar); err == nil {
			err = l.Bar.check()
		}
	case TypeRecall:
		if err = decode(data, &l.Recall); err == nil {
			err = l.Recall.check()
		}
	case TypeEnd:
		err = decode(data, &l.End)
	default:
		err = problem.Invalidf("type", "is not one that an export has; for other programs' files, use the command stemma import")
	}
	return l, err
}

// longLists are the fields of an export that grow with a memory's history.
var longLists = []string{"statements", "events", "parents", "older", "supports", "hits"}

func decode[T any](data []byte, target **T) error {
	*target = new(T)
	if err := text.CheckCounts(data, reflect.TypeFor[T](), longLists...); err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(*target)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return problem.Invalidf(mismatch.Field, "can't be a JSON %.60s; see /openapi.json", mismatch.Value)
	} else if ok {
		return problem.New(problem.Invalid, "must be a JSON object")
	} else if err != nil {
		// The cause quotes an unknown field, which may be as long as the line.
		return problem.New(problem.Invalid, "%.200s; check it against /openapi.json", strings.TrimPrefix(err.Error(), "json: "))
	}
	return nil
}
