package bert

import (
	"fmt"
	"math"
	"slices"
)

// weightReader remembers its first error, and reads nothing after it.
type weightReader struct {
	tensors *tensorFile
	buf     []byte
	err     error
}

func (r *weightReader) values(name string, shape ...int) []float32 {
	var t tensor
	if r.err == nil {
		t, r.err = r.tensors.find(name, shape...)
	}
	if r.err != nil {
		return nil
	}
	values := make([]float32, t.length)
	r.err = t.read(values, 0, &r.buf)
	// Rounding to int8 would hide such a value.
	if r.err == nil && slices.ContainsFunc(values, notFinite) {
		r.err = fmt.Errorf("the weights are damaged: a value of %s is not finite", name)
	}
	return values
}

func notFinite(v float32) bool { return !(math.Abs(float64(v)) <= math.MaxFloat32) }

func (r *weightReader) norm(name string, size int) norm {
	return norm{r.values(name+".weight", size), r.values(name+".bias", size)}
}

// linear reads a layer, and multiplies its output by scale.
func (r *weightReader) linear(name string, out, in int, scale float32, precision Precision) linear {
	weights, bias := r.values(name+".weight", out, in), r.values(name+".bias", out)
	if r.err != nil {
		return linear{}
	}
	for _, values := range [][]float32{weights, bias} {
		for i := range values {
			values[i] *= scale
		}
	}
	return newLinear(weights, bias, precision)
}
