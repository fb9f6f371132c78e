// Package simd holds float32 and int8 kernels. On amd64 it picks AVX-512 or AVX2
// at run time, on arm64 it multiplies matrices with NEON, and the rest is portable Go.
package simd

import "math"

// kernels is one implementation of every operation. The exported functions
// check bounds, so a kernel need not.
type kernels struct {
	name    string
	dot     func(a, b []float32) float32
	dotInt8 func(a []float32, b []int8) float32
	gelu    func(x []float32)
	softmax func(x []float32)
	addNorm func(x, add, gain, bias []float32, eps float32)
	tiles   []tile // tallest first
	int8    *int8Kernels
}

// lanes is the number of values that the element-wise kernels take at a time.
const lanes = 8

// active is the fastest implementation that this CPU runs.
var active = supported()[0]

// Name reports the instruction set in use.
func Name() string { return active.name }

// Dot returns the dot product of a and b. It panics if their lengths differ.
func Dot(a, b []float32) float32 {
	if len(a) != len(b) {
		panic("simd: vectors of different lengths")
	}
	return active.dot(a, b)
}

// DotInt8 is Dot for a vector of bytes, which takes a quarter as long to fetch.
func DotInt8(a []float32, b []int8) float32 {
	if len(a) != len(b) {
		panic("simd: vectors of different lengths")
	}
	return forLength(len(a)).dotInt8(a, b)
}

// Normalize scales x to unit length. It reports false, and leaves x alone, if x
// has no direction: it is empty, zero or not finite.
func Normalize(x []float32) bool {
	var squares float64
	for _, v := range x {
		squares += float64(v) * float64(v)
	}
	if squares == 0 || math.IsNaN(squares) || math.IsInf(squares, 0) {
		return false
	}
	scale := 1 / math.Sqrt(squares)
	for i, v := range x {
		x[i] = float32(float64(v) * scale)
	}
	return true
}

// GELU replaces each value x with x·Φ(x).
func GELU(x []float32) { forLength(len(x)).gelu(x) }

// Softmax replaces x with its softmax.
func Softmax(x []float32) { forLength(len(x)).softmax(x) }

// AddNorm replaces x with the layer normalisation of x+add.
func AddNorm(x, add, gain, bias []float32, eps float32) {
	n := len(x)
	forLength(n).addNorm(x, add[:n], gain[:n], bias[:n], eps)
}

func forLength(n int) *kernels {
	if n == 0 || n%lanes != 0 {
		return &portable
	}
	return active
}
