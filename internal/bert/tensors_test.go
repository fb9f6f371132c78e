package bert

import (
	"slices"
	"testing"
)

func TestFloatFormats(t *testing.T) {
	want := []float32{1, -2.5, 0x1p-24}
	for name, data := range map[string]string{
		"F32":  "\x00\x00\x80\x3f\x00\x00\x20\xc0\x00\x00\x80\x33",
		"BF16": "\x80\x3f\x20\xc0\x80\x33",
		"F16":  "\x00\x3c\x00\xc1\x01\x00",
	} {
		got := make([]float32, len(want))
		if floatFormats[name].decode(got, []byte(data)); !slices.Equal(got, want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
