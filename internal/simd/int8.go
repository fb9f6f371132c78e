package simd

import (
	"math"
	"unsafe"
)

// An int8 product has the shape of a float32 one in which each word holds four
// values along k, so the two share their layout and their loop over blocks. What
// turns the integers back into real numbers follows them in memory: two words
// after each row of the left side, and three rows after each panel of the right.
const (
	perWord      = 4
	leftTrailer  = 2
	rightTrailer = 3

	// maxLevel leaves out -128, whose products could saturate in AVX2.
	maxLevel = 127
	// minStep keeps the reciprocal finite when all values are equal.
	minStep = 1e-30
)

// int8Kernels is one implementation of the int8 product.
type int8Kernels struct {
	bounds func(x []float32) (low, high float32)
	// round sets dst to (x-centre)·scale, rounded to even, plus shift.
	round func(dst []int8, x []float32, centre, scale float32, shift uint8)
	// shift is 128 for tiles that want an unsigned left side, and otherwise 0.
	shift uint8
	tiles []tile // tallest first
}

// FastInt8 reports whether this CPU has instructions for MatMulInt8. Without
// them it is slower than MatMul.
func FastInt8() bool { return active.int8 != &portableInt8 }

func int8s(words []float32) []int8 {
	return unsafe.Slice((*int8)(unsafe.Pointer(unsafe.SliceData(words))), len(words)*perWord)
}

func checkInt8Depth(k int) {
	if k <= 0 || k%Panel != 0 {
		panic("simd: bad matrix shape")
	}
}

// Int8Rows is the left side of an int8 product. Each row has its own scale and
// offset, so it does not depend on the others. The zero value is ready for Quantize.
type Int8Rows struct {
	words Rows
	m, k  int
}

// Quantize sets q to the first m rows and k columns of a, spreading each row
// from its least to its greatest value over 255 levels. k must be a multiple of Panel.
func (q *Int8Rows) Quantize(a Rows, m, k int) {
	checkInt8Depth(k)
	kernels, depth := active.int8, k/perWord
	q.m, q.k, q.words.Stride = m, k, depth+leftTrailer
	if n := m * q.words.Stride; len(q.words.Data) < n {
		q.words.Data = Aligned(n + n/4)
	}
	for i := range m {
		x, dst := a.Data[i*a.Stride:][:k], q.words.From(i, 0).Data
		low, high := kernels.bounds(x)
		centre, step := (low+high)/2, max((high-low)/(2*maxLevel), minStep)
		kernels.round(int8s(dst[:depth]), x, centre, 1/step, kernels.shift)
		dst[depth], dst[depth+1] = step, centre-float32(kernels.shift)*step
	}
}

// Int8Operand is the right side of an int8 product. Each column has its own scale.
type Int8Operand struct{ words Operand }

// TransposeInt8 is Transpose for MatMulInt8. n and k must be multiples of Panel.
func TransposeInt8(b Rows, n, k int) Int8Operand {
	checkInt8Depth(k)
	depth := k / perWord
	words := Operand{k: depth, n: n, rowStride: Panel, panelStride: Panel * (depth + rightTrailer)}
	words.data = Aligned(n / Panel * words.panelStride)
	for col := range n {
		values := b.Data[col*b.Stride:][:k]
		low, high := active.int8.bounds(values)
		step := max(max(-low, high)/maxLevel, minStep)
		dst := words.data[col/Panel*words.panelStride+col%Panel:]
		levels, sum, negative := int8s(dst), 0, 0
		for i, v := range values {
			level := int8(math.RoundToEven(float64(v / step)))
			levels[i/perWord*Panel*perWord+i%perWord] = level
			sum += int(level)
			negative -= min(int(level), 0)
		}
		dst[depth*Panel], dst[(depth+1)*Panel] = step, float32(sum)
		dst[(depth+2)*Panel] = math.Float32frombits(uint32(negative)) // an integer, for the AVX2 tile
	}
	return Int8Operand{words}
}

// MatMulInt8 sets as many rows of c as a has to a·b + bias.
func MatMulInt8(c Rows, a *Int8Rows, b Int8Operand, bias []float32) {
	if a.k != b.words.k*perWord {
		panic("simd: bad matrix shape")
	}
	multiply(active.int8.tiles, c, a.words, a.m, b.words, bias)
}
