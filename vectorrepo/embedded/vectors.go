package embedded

import (
	"math"

	"github.com/stemma-memory/stemma/internal/simd"
)

// vectors holds dense vectors in 24-bit fixed point, which for a dot product is as
// precise as float32. A scan reads only the top byte of each value, and the other two
// for the few vectors that could be among the best.
type vectors struct {
	dimensions int
	// A value is coarse + fine/finePerStep steps of its vector's scale.
	coarse []int8
	fine   []int16
	scales []scale
}

const (
	bytesPerValue = 3
	finePerStep   = 1 << 16
)

type scale struct {
	// step is a power of two, so a vector that is restored and added again does not change.
	step float32
	// slack is at least the length of what the coarse values leave out.
	slack float32
}

func newVectors(count, dimensions int) vectors {
	values := count * dimensions
	return vectors{dimensions, make([]int8, 0, values), make([]int16, 0, values), make([]scale, 0, count)}
}

func (v *vectors) count() uint32 { return uint32(len(v.scales)) }

func (v *vectors) add(vector []float32) {
	var largest uint32 // Without their signs, floats are ordered as their bits are.
	for _, x := range vector {
		largest = max(largest, math.Float32bits(x)&math.MaxInt32)
	}
	_, exponent := math.Frexp(float64(math.Float32frombits(largest)) / math.MaxInt8)
	step := math.Ldexp(1, exponent)
	perUnit := finePerStep / step
	var leftOut int64
	for _, x := range vector {
		level := int32(math.RoundToEven(float64(x) * perUnit))
		fine := int16(level)
		v.coarse, v.fine = append(v.coarse, int8((level-int32(fine))/finePerStep)), append(v.fine, fine)
		leftOut += int64(fine) * int64(fine)
	}
	// A hundredth of a step more covers the rounding of the sums.
	v.scales = append(v.scales, scale{float32(step), float32(step * (math.Sqrt(float64(leftOut))/finePerStep + 0.01))})
}

// restore writes vector i to dst, and returns dst.
func (v *vectors) restore(i uint32, dst []float32) []float32 {
	at, unit := int(i)*v.dimensions, v.scales[i].step/finePerStep
	coarse, fine := v.coarse[at:][:len(dst)], v.fine[at:][:len(dst)]
	for j := range dst {
		dst[j] = float32(int32(coarse[j])*finePerStep+int32(fine[j])) * unit
	}
	return dst
}

// probe is a query's vector, with what a scan needs beside it.
type probe struct {
	vector, scratch []float32
	length          float32
}

func newProbe(vector []float32) *probe {
	return &probe{vector, make([]float32, len(vector)), float32(math.Sqrt(float64(simd.Dot(vector, vector))))}
}

// ceiling is no less than the score of vector i, by the Cauchy-Schwarz inequality.
func (v *vectors) ceiling(i uint32, p *probe) float32 {
	s := v.scales[i]
	return s.step*simd.DotInt8(p.vector, v.coarse[int(i)*v.dimensions:][:v.dimensions]) + s.slack*p.length
}

func (v *vectors) score(i uint32, p *probe) float32 {
	return simd.Dot(p.vector, v.restore(i, p.scratch))
}
