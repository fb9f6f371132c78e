package main

import (
	"math"
	"slices"
)

// choice is one among several options, each with a value for every weight.
type choice struct {
	options [][]float64
	// offsets are points that the options have whatever the weights, or nil.
	offsets []float64
	// wanted is the share of the choice that each option should get.
	wanted     []float64
	importance float64
}

// problem is a softmax regression in which each weight has a sign: +1, -1, or 0 to keep it at zero.
type problem struct {
	choices []choice
	signs   []float64
	// ridge pulls the weights towards zero.
	ridge float64
}

// solve takes Newton steps, each on the quadratic model by coordinate descent within the signs.
func (p problem) solve() []float64 {
	const steps, sweeps, settled = 30, 200, 1e-3
	weights := make([]float64, len(p.signs))
	for range steps {
		loss, gradient, hessian := p.derive(weights)
		step := make([]float64, len(weights))
		for range sweeps {
			for i, sign := range p.signs {
				best := weights[i] + step[i] - (gradient[i]+dot(hessian[i], step))/hessian[i][i]
				step[i] = sign*max(0, sign*best) - weights[i]
			}
		}
		for math.Sqrt(dot(step, step)) >= settled && p.loss(sum(weights, step)) > loss {
			for i := range step {
				step[i] /= 2
			}
		}
		if weights = sum(weights, step); math.Sqrt(dot(step, step)) < settled {
			break
		}
	}
	return weights
}

// chances returns the softmax of the options' points, and its cross-entropy with what is wanted.
func (c choice) chances(weights []float64) (chances []float64, loss float64) {
	points := make([]float64, len(c.options))
	copy(points, c.offsets)
	for i, option := range c.options {
		points[i] += dot(weights, option)
	}
	top, total := slices.Max(points), 0.0
	for _, p := range points {
		chances = append(chances, math.Exp(p-top))
		total += chances[len(chances)-1]
	}
	for i := range chances {
		chances[i] /= total
		loss -= c.importance * c.wanted[i] * (points[i] - top - math.Log(total))
	}
	return chances, loss
}

func (p problem) loss(weights []float64) float64 {
	total := p.ridge * dot(weights, weights) / 2
	for _, c := range p.choices {
		_, loss := c.chances(weights)
		total += loss
	}
	return total
}

func (p problem) derive(weights []float64) (total float64, gradient []float64, hessian [][]float64) {
	total = p.ridge * dot(weights, weights) / 2
	for i, w := range weights {
		gradient, hessian = append(gradient, p.ridge*w), append(hessian, make([]float64, len(weights)))
		hessian[i][i] = p.ridge
	}
	for _, c := range p.choices {
		chances, loss := c.chances(weights)
		total += loss
		mean := make([]float64, len(weights))
		for n, option := range c.options {
			addTo(mean, chances[n], option)
			addTo(gradient, c.importance*(chances[n]-c.wanted[n]), option)
			for i, value := range option {
				if value != 0 {
					addTo(hessian[i], c.importance*chances[n]*value, option)
				}
			}
		}
		for i, value := range mean {
			addTo(hessian[i], -c.importance*value, mean)
		}
	}
	return total, gradient, hessian
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

func addTo(to []float64, times float64, v []float64) {
	for i := range v {
		to[i] += times * v[i]
	}
}

func sum(a, b []float64) []float64 {
	total := slices.Clone(a)
	addTo(total, 1, b)
	return total
}
