package endpoint

import (
	"math"
	"sync/atomic"

	"github.com/stemma-memory/stemma/internal/lists"
)

const (
	// rounding is how far a probability in few bits may stray beyond 0 or 1.
	rounding = 1e-3
	// leastChance keeps the log-odds of 0 and 1 finite, at about ±16.
	leastChance = 1e-7
)

// scale tells whether a server's scores are logits, as llama.cpp's mostly are, or
// probabilities, as vLLM's and Jina's. No reply says, and one reply's logits
// can all lie between 0 and 1, so it remembers any score that did not.
type scale struct{ logits atomic.Bool }

func (s *scale) observe(scores []float64) {
	for _, score := range scores {
		if score < -rounding || score > 1+rounding {
			s.logits.Store(true)
		}
	}
}

// converter returns what turns a score into log-odds.
func (s *scale) converter() func(float64) float64 {
	if s.logits.Load() {
		return lists.Itself
	}
	return logOdds
}

func logOdds(chance float64) float64 {
	chance = min(max(chance, leastChance), 1-leastChance)
	return math.Log(chance / (1 - chance))
}
