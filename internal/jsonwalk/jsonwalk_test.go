package jsonwalk

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func randomJSON(r *rand.Rand, depth int) string {
	pick := func(from ...string) string { return from[r.IntN(len(from))] }
	gap := func() string { return pick("", "", " ", "\n\t") }
	text := func() string { return pick(`""`, `"a"`, `"\\"`, `"\"]"`, `"},:"`, `"\u0061"`, `"猫"`) }
	kind := r.IntN(4)
	if depth == 0 || kind < 2 {
		return gap() + pick(text(), "0", "-1.5e3", "true", "false", "null") + gap()
	}
	items := make([]string, r.IntN(4))
	for i := range items {
		items[i] = randomJSON(r, depth-1)
		if kind == 3 {
			items[i] = gap() + text() + gap() + ":" + items[i]
		}
	}
	if kind == 3 {
		return gap() + "{" + gap() + strings.Join(items, ",") + "}" + gap()
	}
	return gap() + "[" + gap() + strings.Join(items, ",") + "]" + gap()
}

// rebuild decodes a value by walking it, and counts its tokens.
func rebuild(v Value, tokens *int) (decoded any) {
	*tokens++
	switch {
	case v.IsList():
		list := []any{}
		for _, item := range v.Items() {
			list = append(list, rebuild(item, tokens))
		}
		return list
	case v.IsObject():
		object := map[string]any{}
		for key, value := range v.Members() {
			*tokens++
			object[string(key)] = rebuild(value, tokens)
		}
		return object
	case v.IsString():
		return string(v.Text())
	}
	if err := json.Unmarshal(v, &decoded); err != nil {
		return err
	}
	return decoded
}

func TestWalkingAgreesWithDecoding(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		data := []byte(randomJSON(r, 4))
		var want any
		if err := json.Unmarshal(data, &want); err != nil {
			t.Fatal(err)
		}
		tokens := 0
		if got := rebuild(Of(data), &tokens); !reflect.DeepEqual(got, want) || Of(data).Count() != tokens {
			t.Fatalf("%s: walked %v with %d tokens, and counted %d", data, got, tokens, Of(data).Count())
		}
	}
}
