package embedded

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stemma-memory/stemma/internal/simd"
)

func TestVectorsKeepTheirScoresAndStayUnderTheirCeilings(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	unit := func(n int) []float32 {
		x := make([]float32, n)
		for i := range x {
			x[i] = float32(r.NormFloat64())
		}
		x[r.IntN(n)] *= float32(1 + r.IntN(30)) // Models have a few large dimensions.
		simd.Normalize(x)
		return x
	}
	for range 2000 {
		n := []int{1, 7, 64, 384, 3072}[r.IntN(5)]
		v, x := newVectors(2, n), unit(n)
		v.add(x)
		restored := v.restore(0, make([]float32, n))
		if v.add(restored); !slices.Equal(v.restore(1, make([]float32, n)), restored) {
			t.Fatal("a vector changed when it was added again")
		}
		// No query gains more from the fine values than one that points along them.
		worst := make([]float32, n)
		for i := range worst {
			worst[i] = float32(v.fine[i])
		}
		simd.Normalize(worst)
		for _, query := range [][]float32{unit(n), x, worst} {
			p := newProbe(query)
			score, ceiling := v.score(0, p), v.ceiling(0, p)
			if want := simd.Dot(query, x); math.Abs(float64(score-want)) > 1e-5 || ceiling < score {
				t.Fatalf("%d dimensions: the score is %g and its ceiling %g; want %g", n, score, ceiling, want)
			}
		}
	}
}
