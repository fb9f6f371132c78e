package simd

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func eachKernel(t *testing.T, test func(t *testing.T)) {
	defer func(k *kernels) { active = k }(active)
	for _, active = range supported() {
		t.Run(active.name, test)
	}
}

func random(n int, scale float32) []float32 {
	source := rand.New(rand.NewPCG(uint64(n), uint64(math.Float32bits(scale))))
	x := make([]float32, n)
	for i := range x {
		x[i] = scale * float32(source.NormFloat64())
	}
	return x
}

func near(t *testing.T, got float32, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance*max(1, math.Abs(want))) {
		t.Fatalf("got %g, want %g", got, want)
	}
}

func TestDot(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		for n := range 130 {
			a, b := random(n, 1), random(n+1, 1)[1:]
			var want float64
			for i := range a {
				want += float64(a[i]) * float64(b[i])
			}
			near(t, Dot(a, b), want, 1e-5)
		}
	})
}

func TestDotInt8(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		for n := range 130 {
			a, b := random(n, 0.01), make([]int8, n)
			var want float64
			for i := range a {
				b[i] = int8(37*i + n)
				want += float64(a[i]) * float64(b[i])
			}
			near(t, DotInt8(a, b), want, 1e-5)
		}
	})
}

func TestMatMul(t *testing.T) {
	const n = 2 * Panel
	eachKernel(t, func(t *testing.T) {
		for m := range 30 {
			for _, k := range []int{1, 7, 40} {
				a, b, bias := Rows{random(m*(k+3), 1), k + 3}, Rows{random(k*(n+5), 2), n + 5}, random(n, 3)
				c := Rows{slices.Repeat([]float32{untouched}, (m+1)*(n+1)), n + 1}
				MatMul(c, a, m, View(b, k, n), bias)
				for at, got := range c.Data {
					i, j, want := at/c.Stride, at%c.Stride, float64(untouched)
					if i < m && j < n {
						want = float64(bias[j])
						for x := range k {
							want += float64(a.Data[i*a.Stride+x]) * float64(b.Data[x*b.Stride+j])
						}
					}
					near(t, got, want, 2e-5)
				}
			}
		}
	})
}

func TestTransposePadsWithZeros(t *testing.T) {
	const n, k = Panel + 5, 9
	a, b, bias := Rows{random(k, 1), k}, Rows{random(n*k, 1), k}, random(Padded(n), 1)
	c := Rows{make([]float32, Padded(n)), Padded(n)}
	MatMul(c, a, 1, Transpose(random(k*Padded(n), 1), b, n, k), bias)
	for j, got := range c.Data {
		want := bias[j]
		if j < n {
			want += Dot(a.Data, b.Data[j*k:][:k])
		}
		near(t, got, float64(want), 1e-5)
	}
}

func TestBadShapesPanic(t *testing.T) {
	full, short := Rows{make([]float32, 4*Panel), Panel}, Rows{make([]float32, 4*Panel-1), Panel}
	for name, call := range map[string]func(){
		"dot":          func() { Dot(full.Data, short.Data) },
		"short output": func() { MatMul(short, full, 4, View(full, 4, Panel), full.Data) },
		"short right":  func() { MatMul(full, full, 4, View(short, 4, Panel), full.Data) },
		"odd depth":    func() { new(Int8Rows).Quantize(full, 4, Panel-1) },
		"other depth":  func() { MatMulInt8(full, new(Int8Rows), TransposeInt8(Rows{full.Data, 0}, Panel, Panel), full.Data) },
		"odd width":    func() { MatMul(full, full, 4, View(full, 4, Panel-1), full.Data) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			call()
		})
	}
}

func TestGELU(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		x := append(random(1000, 3), 0, 1e-9, -9, 9, 1e30, -1e30, 100, -100)
		got := slices.Clone(x)
		GELU(got)
		for i, v := range x {
			near(t, got[i], float64(v)*math.Erfc(-float64(v)/math.Sqrt2)/2, 2e-6)
		}
	})
}

func TestSoftmax(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		for _, x := range [][]float32{random(5, 1), random(8, 1), random(96, 200), append(random(31, 4), -1e30)} {
			top, sum := float64(slices.Max(x)), 0.0
			for _, v := range x {
				sum += math.Exp(float64(v) - top)
			}
			got := slices.Clone(x)
			Softmax(got)
			for i, v := range x {
				near(t, got[i], math.Exp(float64(v)-top)/sum, 1e-6)
			}
		}
	})
}

func TestAddNorm(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		for _, n := range []int{5, 8, 384} {
			x, add, gain, bias := random(n, 1), random(n, 2), random(n, 3), random(n, 4)
			var mean, square float64
			for i := range x {
				v := float64(x[i] + add[i])
				mean, square = mean+v/float64(n), square+v*v/float64(n)
			}
			got := slices.Clone(x)
			AddNorm(got, add, gain, bias, 0.1)
			for i := range x {
				unit := (float64(x[i]+add[i]) - mean) / math.Sqrt(square-mean*mean+0.1)
				near(t, got[i], unit*float64(gain[i])+float64(bias[i]), 1e-5)
			}
		}
	})
}

func TestNormalize(t *testing.T) {
	if x := []float32{3 * 0x1p100, 4 * 0x1p100}; !Normalize(x) || !slices.Equal(x, []float32{0.6, 0.8}) {
		t.Errorf("got %v", x)
	}
	for _, x := range [][]float32{nil, {0, 0}, {1, float32(math.NaN())}, {float32(math.Inf(1))}} {
		if Normalize(x) {
			t.Errorf("normalised %v", x)
		}
	}
}

func BenchmarkDot(b *testing.B) {
	x, y := random(384, 1), random(384, 2)
	for b.Loop() {
		Dot(x, y)
	}
}

func BenchmarkMatMul(b *testing.B) {
	const k, n = 384, 1536
	weights := Transpose(Aligned(k*n), Rows{random(k*n, 1), k}, n, k)
	defer func(k *kernels) { active = k }(active)
	for _, active = range supported() {
		for _, m := range []int{16, 144} {
			b.Run(fmt.Sprint(active.name, "/", m), func(b *testing.B) {
				a, c, bias := Rows{random(m*k, 1), k}, Rows{Aligned(m * n), n}, random(n, 1)
				for b.Loop() {
					MatMul(c, a, m, weights, bias)
				}
				b.ReportMetric(float64(2*m*k*n)*float64(b.N)/float64(b.Elapsed()), "GFLOP/s")
			})
		}
	}
}
