package simd

import (
	"math"
	"unsafe"
)

var portableInt8 = int8Kernels{bounds: boundsGo, round: roundGo, tiles: []tile{{1, Panel, int8Tile1x32}}}

func boundsGo(x []float32) (low, high float32) {
	low, high = x[0], x[0]
	for _, v := range x {
		low, high = min(low, v), max(high, v)
	}
	return low, high
}

func roundGo(dst []int8, x []float32, centre, scale float32, shift uint8) {
	for i, v := range x {
		dst[i] = int8(int32(math.RoundToEven(float64((v-centre)*scale))) + int32(shift))
	}
}

func int8Tile1x32(t tileArgs) {
	a := unsafe.Slice(t.a, t.k+leftTrailer)
	b := unsafe.Slice(t.b, (t.k+rightTrailer)*Panel)
	left, right := int8s(a), int8s(b)
	var sums [Panel]int32
	for i := range t.k {
		x, row := (*[perWord]int8)(left[i*perWord:]), (*[Panel * perWord]int8)(right[i*Panel*perWord:])
		for j := range sums {
			w := row[j*perWord:]
			sums[j] += int32(x[0])*int32(w[0]) + int32(x[1])*int32(w[1]) + int32(x[2])*int32(w[2]) + int32(x[3])*int32(w[3])
		}
	}
	step, offset := a[t.k], a[t.k+1]
	steps, totals := b[t.k*Panel:], b[(t.k+1)*Panel:]
	c, bias := unsafe.Slice(t.c, Panel), unsafe.Slice(t.bias, Panel)
	for j, sum := range sums {
		c[j] = (float32(sum)*step+offset*totals[j])*steps[j] + bias[j]
	}
}
