package simd

import (
	"math"
	"unsafe"
)

var portable = kernels{
	name:    "portable",
	dot:     dotGo[float32],
	dotInt8: dotGo[int8],
	gelu:    geluGo,
	softmax: softmaxGo,
	addNorm: addNormGo,
	tiles:   []tile{{2, 4, tile2x4}},
	int8:    &portableInt8,
}

func dotGo[T float32 | int8](a []float32, b []T) float32 {
	var s0, s1, s2, s3 float32
	for len(a) >= 4 && len(b) >= 4 {
		s0 += a[0] * float32(b[0])
		s1 += a[1] * float32(b[1])
		s2 += a[2] * float32(b[2])
		s3 += a[3] * float32(b[3])
		a, b = a[4:], b[4:]
	}
	for i, v := range a {
		s0 += v * float32(b[i])
	}
	return s0 + s1 + s2 + s3
}

func geluGo(x []float32) {
	for i, v := range x {
		x[i] = v * float32(1+math.Erf(float64(v)/math.Sqrt2)) / 2
	}
}

func softmaxGo(x []float32) {
	top := float32(math.Inf(-1))
	for _, v := range x {
		top = max(top, v)
	}
	var sum float32
	for i, v := range x {
		x[i] = float32(math.Exp(float64(v - top)))
		sum += x[i]
	}
	for i := range x {
		x[i] /= sum
	}
}

func addNormGo(x, add, gain, bias []float32, eps float32) {
	var mean, variance float32
	for i := range x {
		x[i] += add[i]
		mean += x[i]
	}
	mean /= float32(len(x))
	for _, v := range x {
		variance += (v - mean) * (v - mean)
	}
	scale := float32(1 / math.Sqrt(float64(variance/float32(len(x))+eps)))
	for i, v := range x {
		x[i] = (v-mean)*scale*gain[i] + bias[i]
	}
}

func tile2x4(t tileArgs) {
	a := unsafe.Slice(t.a, t.lda+t.k)
	b := unsafe.Slice(t.b, (t.k-1)*t.ldb+4)
	c := unsafe.Slice(t.c, t.ldc+4)
	bias := unsafe.Slice(t.bias, 4)
	p0, p1, p2, p3 := bias[0], bias[1], bias[2], bias[3]
	q0, q1, q2, q3 := p0, p1, p2, p3
	lower := a[t.lda:][:t.k]
	for i, x := range a[:t.k] {
		y, w := lower[i], (*[4]float32)(b[i*t.ldb:])
		p0, q0 = p0+x*w[0], q0+y*w[0]
		p1, q1 = p1+x*w[1], q1+y*w[1]
		p2, q2 = p2+x*w[2], q2+y*w[2]
		p3, q3 = p3+x*w[3], q3+y*w[3]
	}
	*(*[4]float32)(c) = [4]float32{p0, p1, p2, p3}
	*(*[4]float32)(c[t.ldc:]) = [4]float32{q0, q1, q2, q3}
}
