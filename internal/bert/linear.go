package bert

import "github.com/stemma-memory/stemma/internal/simd"

// Precision is the arithmetic of a model's linear layers. All else is float32.
type Precision string

// The precisions.
const (
	Float32 Precision = "float32"
	Int8    Precision = "int8"
)

// Fastest returns Int8 if the processor has instructions for it and exact is
// false, and otherwise Float32.
func Fastest(exact bool) Precision {
	if exact || !simd.FastInt8() {
		return Float32
	}
	return Int8
}

// linear holds its weights in one of the two precisions.
type linear struct {
	weights   simd.Operand
	quantized simd.Int8Operand
	bias      []float32
}

// input is what a linear layer takes: quantized rows, or else values.
type input struct {
	quantized *simd.Int8Rows
	values    simd.Rows
	rows      int
}

// newLinear takes a row of weights for each value of bias.
func newLinear(weights, bias []float32, precision Precision) linear {
	out, in := len(bias), len(weights)/len(bias)
	rows := simd.Rows{Data: weights, Stride: in}
	if precision == Int8 {
		return linear{quantized: simd.TransposeInt8(rows, out, in), bias: bias}
	}
	return linear{weights: simd.Transpose(simd.Aligned(out*in), rows, out, in), bias: bias}
}

func (l linear) apply(dst simd.Rows, src input) {
	if src.quantized != nil {
		simd.MatMulInt8(dst, src.quantized, l.quantized, l.bias)
		return
	}
	simd.MatMul(dst, src.values, src.rows, l.weights, l.bias)
}
