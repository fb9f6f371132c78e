package main

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestSolveFindsTheWeightsWithinTheirSigns(t *testing.T) {
	truth, random := []float64{2, -1, -1.5}, rand.New(rand.NewPCG(1, 2))
	var choices []choice
	for range 200 {
		c := choice{wanted: make([]float64, 5), importance: 1}
		for range c.wanted {
			c.options = append(c.options, []float64{random.Float64(), random.Float64(), random.Float64()})
		}
		c.wanted, _ = c.chances(truth)
		choices = append(choices, c)
	}
	for i, got := range (problem{choices: choices, signs: []float64{1, -1, -1}, ridge: 1e-9}).solve() {
		if math.Abs(got-truth[i]) > 0.01 {
			t.Errorf("weight %d is %v, want %v", i, got, truth[i])
		}
	}
	if got := (problem{choices: choices, signs: []float64{1, 1, 0}, ridge: 1e-9}).solve(); got[0] < 1 || got[1] != 0 || got[2] != 0 {
		t.Errorf("with one sign wrong and one weight off: got %v", got)
	}
}
