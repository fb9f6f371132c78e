package mcpapi

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"

	"github.com/stemma-memory/stemma/internal/admission"
	"github.com/stemma-memory/stemma/internal/jsonwalk"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
)

// maxValues bounds the JSON that is decoded into maps. It is about twice what
// the fullest lists and metadata of one call hold.
const maxValues = 25_000

// receive checks a body before the SDK decodes it, and leaves it to be read again.
func receive(w http.ResponseWriter, r *http.Request) (status int, err error) {
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, admission.MaxBody))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return http.StatusRequestEntityTooLarge, admission.ErrTooLarge
	} else if err != nil {
		return http.StatusBadRequest, err
	}
	r.Body = io.NopCloser(bytes.NewReader(data))
	if err := checkMessages(data); err != nil {
		return http.StatusBadRequest, fmt.Errorf("malformed payload: %w", err)
	}
	return http.StatusOK, nil
}

// checkMessages leaves out the tools' arguments. The SDK keeps them as text, and
// a model can read a tool's refusal but not the transport's.
func checkMessages(data []byte) error {
	if len(data) == 0 {
		return nil
	}
	if !json.Valid(data) {
		return json.Unmarshal(data, new(struct{})) // It says where, and decodes nothing.
	}
	body := jsonwalk.Of(data)
	values := body.Count()
	if body.IsList() {
		messages := 0
		for _, message := range body.Items() {
			messages++
			values -= countArguments(message)
		}
		if err := text.CheckCount("batch", messages); err != nil {
			return err
		}
	} else {
		values -= countArguments(body)
	}
	if values > maxValues {
		return tooManyValues("body", values)
	}
	return nil
}

// countArguments returns the number of values in the arguments of a tool call.
func countArguments(message jsonwalk.Value) int {
	method := member(message, "method")
	if method == nil || !method.IsString() || string(method.Text()) != "tools/call" {
		return 0
	}
	return member(member(message, "params"), "arguments").Count()
}

// member returns the last value of a key, or nil.
func member(object jsonwalk.Value, name string) (found jsonwalk.Value) {
	if object == nil || !object.IsObject() {
		return nil
	}
	for key, value := range object.Members() {
		if string(key) == name {
			found = value
		}
	}
	return found
}

// checkArguments refuses arguments that would be costly to decode. The SDK has seen that they are JSON.
func checkArguments[In any](arguments json.RawMessage) error {
	if err := text.CheckCounts(arguments, reflect.TypeFor[In]()); err != nil {
		return err
	}
	all := jsonwalk.Of(arguments)
	values := all.Count()
	if values <= maxValues {
		return nil
	}
	if all.IsObject() {
		for name, value := range all.Members() {
			if n := value.Count(); n > values/2 {
				return tooManyValues(string(name), n)
			}
		}
	}
	return tooManyValues("arguments", values)
}

func tooManyValues(field string, n int) error {
	return problem.Invalidf(field, "holds %d keys and values, far more than any call needs; send less", n)
}
