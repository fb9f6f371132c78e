package simd

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

const untouched = 12345

// int8Product multiplies a by the transpose of b, into a matrix with a spare row and column.
func int8Product(a Rows, m int, b Rows, n, k int, bias []float32) Rows {
	c := Rows{slices.Repeat([]float32{untouched}, (m+1)*(n+1)), n + 1}
	var left Int8Rows
	left.Quantize(a, m, k)
	MatMulInt8(c, &left, TransposeInt8(b, n, k), bias)
	return c
}

func TestInt8KernelsAgreeWithPlainGo(t *testing.T) {
	const n = 2 * Panel
	eachKernel(t, func(t *testing.T) {
		kernels := active
		for m := range 30 {
			for _, k := range []int{Panel, 3 * Panel} {
				a, b, bias := Rows{random(m*(k+3), 1), k + 3}, Rows{random(n*(k+5), 2), k + 5}, random(n, 3)
				active = &portable
				want := int8Product(a, m, b, n, k, bias)
				active = kernels
				for at, got := range int8Product(a, m, b, n, k, bias).Data {
					near(t, got, float64(want.Data[at]), 1e-4)
				}
			}
		}
	})
}

func TestInt8IsCloseToFloat32(t *testing.T) {
	const m, n, k = 14, Panel, 12 * Panel
	a, b, bias := Rows{random(m*k, 1), k}, Rows{random(n*k, 1), k}, random(n, 1)
	// Rows and columns of very different sizes, and rows far from zero, keep their precision.
	for i := range a.Data {
		a.Data[i] = (a.Data[i] + float32(i/k%3)) * float32(math.Pow(10, float64(i/k-7)))
	}
	for i := range b.Data {
		b.Data[i] *= float32(int(1) << (i / k % 20))
	}
	eachKernel(t, func(t *testing.T) {
		c := int8Product(a, m, b, n, k, bias)
		for i := range m {
			for j := range n {
				x, w := a.Data[i*k:][:k], b.Data[j*k:][:k]
				typical := math.Sqrt(float64(Dot(x, x)) * float64(Dot(w, w)) / k)
				if got, want := c.Data[i*c.Stride+j], Dot(x, w)+bias[j]; !(math.Abs(float64(got-want)) < typical/25) {
					t.Fatalf("row %d, column %d: got %g, want %g", i, j, got, want)
				}
			}
		}
	})
}

// Values that are all at the ends of their range are exact in int8, and give the largest sums.
func TestInt8DoesNotSaturate(t *testing.T) {
	const k = 4096
	patterns := [][]float32{{1}, {-1}, {0}, {1, -1}, {1, 1, -1, -1}, {-1, -1, -1, 1}, {1, 1, 1, 1, 1, 1, 1, -1}}
	x := Rows{Stride: k}
	for i := range Panel {
		pattern := patterns[i%len(patterns)]
		x.Data = append(x.Data, slices.Repeat(pattern, k/len(pattern))...)
	}
	eachKernel(t, func(t *testing.T) {
		c := int8Product(x, len(patterns), x, Panel, k, make([]float32, Panel))
		for i := range patterns {
			for j := range Panel {
				near(t, c.Data[i*c.Stride+j], float64(Dot(x.Data[i*k:][:k], x.Data[j*k:][:k])), 1e-3)
			}
		}
	})
}

func TestQuantizingAgreesWithPlainGo(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		// Each bound takes every place in turn, so every lane is checked.
		for at := range 3 * Panel {
			x := random(3*Panel, 1)
			x[at], x[(at+41)%len(x)] = -maxLevel, maxLevel
			x[(at+1)%len(x)], x[(at+2)%len(x)] = 2.5, -3.5 // ties
			if low, high := active.int8.bounds(x); low != -maxLevel || high != maxLevel {
				t.Fatalf("at %d: got the bounds %g and %g", at, low, high)
			}
			got, want := make([]int8, len(x)), make([]int8, len(x))
			active.int8.round(got, x, 0, 1, active.int8.shift)
			roundGo(want, x, 0, 1, active.int8.shift)
			if !slices.Equal(got, want) {
				t.Fatalf("at %d: got %v, want %v", at, got, want)
			}
		}
	})
}

func BenchmarkMatMulInt8(b *testing.B) {
	const k, n = 384, 1536
	weights := TransposeInt8(Rows{random(k*n, 1), k}, n, k)
	defer func(k *kernels) { active = k }(active)
	for _, active = range supported() {
		for _, m := range []int{16, 144} {
			b.Run(fmt.Sprint(active.name, "/", m), func(b *testing.B) {
				a, c, bias := Rows{random(m*k, 1), k}, Rows{Aligned(m * n), n}, random(n, 1)
				var left Int8Rows
				for b.Loop() {
					left.Quantize(a, m, k)
					MatMulInt8(c, &left, weights, bias)
				}
				b.ReportMetric(float64(2*m*k*n)*float64(b.N)/float64(b.Elapsed()), "GOP/s")
			})
		}
	}
}
