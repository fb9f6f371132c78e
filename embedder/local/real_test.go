package local

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/internal/simd"
)

// TestRealModel needs a multilingual model.
func TestRealModel(t *testing.T) {
	name := os.Getenv("STEMMA_TEST_MODEL")
	if name == "" {
		t.Skip("set STEMMA_TEST_MODEL to a model's name or folder")
	}
	checkInt8(t, name, []string{"", "Ana is allergic to peanuts.", "他每天早上骑自行车去上班。", "ORD-2291 🍵"})
	e := load(t, name)

	var long strings.Builder
	for i := range 120 {
		fmt.Fprintf(&long, "Shipment %d left the warehouse on schedule. ", i)
		if i == 90 {
			long.WriteString("My grandmother plays the cello in an orchestra. ")
		}
	}
	documents, err := e.Documents(t.Context(), []string{
		"Ana is allergic to peanuts.",
		"The deployment failed because the disk was full.",
		"他每天早上骑自行车去上班。",
		long.String(),
	})
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]int{
		"Which food makes her ill?":           0,
		"服务器为什么部署失败？":                         1,
		"Who commutes by bike?":               2,
		"a relative who is a string musician": 3,
	} {
		query, err := e.Query(t.Context(), text)
		if err != nil {
			t.Fatal(err)
		}
		got, best := -1, float32(-1)
		for i, parts := range documents {
			for _, part := range parts {
				if score := simd.Dot(query, part); score > best {
					got, best = i, score
				}
			}
		}
		if got != want {
			t.Errorf("%q found text %d, want %d", text, got, want)
		}
	}
}
