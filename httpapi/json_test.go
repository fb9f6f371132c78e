package httpapi

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/danielgtaylor/huma/v2"

	"github.com/stemma-memory/stemma/api"
)

// randomBody mostly follows a schema, and now and then departs from it.
func randomBody(r *rand.Rand, schemas huma.Registry, schema *huma.Schema) string {
	if r.IntN(25) == 0 {
		odd := []string{`null`, `1`, `1.5`, `"s"`, `true`, `[]`, `[null]`, `{}`, `{"Text":1}`}
		return odd[r.IntN(len(odd))]
	}
	if schema.Ref != "" {
		schema = schemas.SchemaFromRef(schema.Ref)
	}
	var parts []string
	switch schema.Type {
	case huma.TypeArray:
		for range r.IntN(3) {
			parts = append(parts, randomBody(r, schemas, schema.Items))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case huma.TypeObject:
		var names []string
		for name := range schema.Properties {
			names = append(names, name, name) // A key may come twice.
		}
		slices.Sort(names)
		for _, name := range names {
			if r.IntN(8) == 0 || slices.Contains(schema.Required, name) && r.IntN(5) > 0 {
				parts = append(parts, fmt.Sprintf("%q:%s", name, randomBody(r, schemas, schema.Properties[name])))
			}
		}
		return "{" + strings.Join(parts, ",") + "}"
	case huma.TypeString:
		return `"\u0061gent"`
	case huma.TypeBoolean:
		return "false"
	}
	return "1"
}

func TestBodiesAreJudgedAsHumaJudgesThem(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	schemas := humaConfig().Components.Schemas
	refused, rounds := 0, 0
	for _, body := range []any{api.Batch{}, api.Search{}, api.RelationBatch{}, api.Patch{}, &api.Revocation{}, &noOptions{}} {
		schema := schemas.Schema(reflect.TypeOf(body), true, "")
		for range 500 {
			data := []byte(randomBody(r, schemas, schema))
			var decoded any
			if err := json.Unmarshal(data, &decoded); err != nil {
				t.Fatal(err)
			}
			var result huma.ValidateResult
			huma.Validate(schemas, schema, huma.NewPathBuffer([]byte("body"), 4), huma.ModeWriteToServer, decoded, &result)
			var want error
			rounds++
			if len(result.Errors) > 0 {
				want = fromHuma(http.StatusUnprocessableEntity, "", result.Errors...)
				refused++
			}
			if got := checkBody(schemas, schema, reflect.TypeOf(body), data); !reflect.DeepEqual(got, want) {
				t.Fatalf("%s:\n got %v\nwant %v", data, got, want)
			}
		}
	}
	if refused < rounds/20 || refused > rounds/2 {
		t.Errorf("%d of %d bodies were refused, so one side is hardly tested", refused, rounds)
	}
}
