package httpapi

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"reflect"
	"slices"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/validation"

	"github.com/stemma-memory/stemma/internal/jsonwalk"
	"github.com/stemma-memory/stemma/internal/text"
)

// jsonFormat encodes a reply in its tenant's turn at the processor.
var jsonFormat = huma.Format{
	Marshal: func(w io.Writer, v any) error {
		if admitted, ok := w.(admittedWriter); ok {
			admitted.ticket.StartComputing()
			defer admitted.ticket.StopComputing()
		}
		return huma.DefaultJSONFormat.Marshal(w, v)
	},
	Unmarshal: json.Unmarshal,
}

// checkBody takes the place of huma's validation, which first decodes the whole
// body into maps, at up to 250 times its size. A body that passes is safe to
// decode into a value of type t. An empty one is for huma to judge.
func checkBody(schemas huma.Registry, schema *huma.Schema, t reflect.Type, data []byte) error {
	if len(data) == 0 {
		return nil
	}
	if err := checkSyntax(data); err != nil {
		return fromHuma(http.StatusBadRequest, err.Error())
	}
	counts := text.CheckCounts(data, t)
	if counts != nil && counts != text.ErrEmptyItems {
		return counts
	}
	v := validator{schemas: schemas, path: huma.NewPathBuffer(nil, 0), names: map[*huma.Schema][]string{}}
	v.path.Push("body")
	if v.check(schema, jsonwalk.Of(data)); len(v.result.Errors) > 0 {
		return fromHuma(http.StatusUnprocessableEntity, "", v.result.Errors...)
	}
	return counts
}

// longestSafeNumber is the most digits that a float64 always has room for.
const longestSafeNumber = 308

// checkSyntax refuses what is not JSON, or holds a number that most clients could not read back.
func checkSyntax(data []byte) error {
	if err := text.CheckJSON(data); err != nil {
		return err
	}
	if !json.Valid(data) {
		return json.Unmarshal(data, new(struct{})) // It says where, and decodes nothing.
	}
	for token := range jsonwalk.Of(data).Tokens() {
		if token.IsNumber() && (len(token) > longestSafeNumber || bytes.ContainsAny(token, "eE")) && json.Unmarshal(token, new(float64)) != nil {
			return fmt.Errorf("the number %.40s is too large", token)
		}
	}
	return nil
}

// validator walks lists and objects itself, and hands huma one scalar at a time.
// It knows no rule on a whole list, such as minItems.
type validator struct {
	schemas huma.Registry
	path    *huma.PathBuffer
	result  huma.ValidateResult
	// names holds the sorted properties of the schemas that it has met.
	names map[*huma.Schema][]string
}

func (v *validator) hasEnough() bool { return len(v.result.Errors) >= countedFaults }

func (v *validator) check(schema *huma.Schema, value jsonwalk.Value) {
	for schema.Ref != "" {
		schema = v.schemas.SchemaFromRef(schema.Ref)
	}
	switch {
	case value.IsList() && schema.Type == huma.TypeArray:
		v.checkList(schema, value)
	case value.IsObject() && (schema.AdditionalProperties == false || len(schema.Properties) > 0):
		v.checkObject(schema, value)
	default:
		huma.Validate(v.schemas, schema, v.path, huma.ModeWriteToServer, shallow(value), &v.result)
	}
}

func (v *validator) checkList(schema *huma.Schema, list jsonwalk.Value) {
	for i, item := range list.Items() {
		if v.hasEnough() {
			return
		}
		v.path.PushIndex(i)
		v.check(schema.Items, item)
		v.path.Pop()
	}
}

func (v *validator) checkObject(schema *huma.Schema, object jsonwalk.Value) {
	if v.names[schema] == nil {
		v.names[schema] = slices.Sorted(maps.Keys(schema.Properties))
	}
	names := v.names[schema]
	values := make([]jsonwalk.Value, len(names))
	var unknown []string
	for key, value := range object.Members() {
		if i := slices.IndexFunc(names, func(name string) bool { return name == string(key) }); i >= 0 {
			values[i] = value
		} else if schema.AdditionalProperties == false && len(unknown) < countedFaults {
			unknown = append(unknown, string(key[:min(len(key), text.MaxName)]))
		}
	}

	for i, name := range names {
		required := slices.Contains(schema.Required, name)
		switch value := values[i]; {
		case value == nil && required:
			v.result.Addf(v.path, nil, validation.MsgExpectedRequiredProperty, name)
		case value != nil && (required || !value.IsNull()):
			v.path.Push(name)
			v.check(schema.Properties[name], value)
			v.path.Pop()
		}
	}
	for _, name := range unknown {
		v.result.Errors = append(v.result.Errors, &huma.ErrorDetail{Location: v.path.With(name), Message: validation.MsgUnexpectedProperty})
	}
}

// shallow decodes a scalar, and of a list or an object only its kind.
func shallow(value jsonwalk.Value) (decoded any) {
	switch {
	case value.IsList():
		return []any(nil)
	case value.IsObject():
		return map[string]any(nil)
	case value.IsString():
		return string(value.Text())
	}
	_ = json.Unmarshal(value, &decoded) // checkSyntax has passed it.
	return decoded
}
