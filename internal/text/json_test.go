package text

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestCheckJSON(t *testing.T) {
	for data, accepted := range map[string]bool{
		`"😀"`: true, `"\ud83d\uDE00"`: true, `"\\ud83d"`: true, `"\ufffd �"`: true,
		`"\ud83d"`: false, `"\ude00\ud83d"`: false, `"\\\ud83d"`: false, "\"\xff\"": false, `"\ud83d`: false,
		// Other broken JSON is for the decoder to refuse.
		`"\`: true, `"\ud8`: true,
	} {
		if err := CheckJSON([]byte(data)); (err == nil) != accepted {
			t.Errorf("%q: got %v, want accepted: %v", data, err, accepted)
		}
	}
}

func TestCheckJSONRefusesExactlyWhatDecodingWouldReplace(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	pieces := []string{`\ud83d`, `\ude00`, `\ud83d\ude00`, `\u0041`, `\\`, `\"`, `\n`, "ud83d", "猫", "\xe7\x8c"}
	for range 5000 {
		data := `"`
		for range r.IntN(5) {
			data += pieces[r.IntN(len(pieces))]
		}
		data += `"`
		var decoded string
		if err := json.Unmarshal([]byte(data), &decoded); err != nil {
			t.Fatal(err)
		}
		if err := CheckJSON([]byte(data)); (err != nil) != strings.ContainsRune(decoded, '\ufffd') {
			t.Fatalf("%q decodes to %q, and the check gives %v", data, decoded, err)
		}
	}
}
