package memory

import (
	"math"
	"time"
)

// Strength is a Belief in a form that an index can filter on and that does not
// change as time passes.
//
// base × 2^-(now − observed)/H ≥ x holds exactly when
// log2(base) + observed/H ≥ log2(x) + now/H, and Key is the left side.
type Strength struct {
	Decays         bool
	Key            float64
	Corroborations int
}

// LowestKey stands for log2(0), which JSON can't carry.
const LowestKey = -1e300

// Strength returns what the index stores of a belief. It holds for p's half-life only.
func (p Policy) Strength(b Belief) Strength {
	leading := p.Leading(b)
	// Behind a statement that fades there may be a durable one. The index then overrates the memory.
	leading.Durable = !p.LeadingAtLast(b).decays()
	return Strength{Decays: leading.decays(), Key: p.key(leading), Corroborations: b.Corroborations}
}

func (p Policy) key(t Trust) float64 {
	switch {
	case t.Base <= 0:
		return LowestKey
	case !t.decays():
		return math.Log2(t.Base)
	}
	return math.Log2(t.Base) + p.halfLives(t.ObservedAt)
}

// Estimate returns the confidence that a strength gives, without the access term.
func (p Policy) Estimate(s Strength, now time.Time) float64 {
	key := s.Key
	if s.Decays {
		key -= p.halfLives(now)
	}
	return min(1, math.Exp2(key)+p.boost(s.Corroborations))
}

// Floor is a confidence floor as ranges: a strength passes if it decays as one
// of these does, and is at least as high in Key and Corroborations. An empty
// Floor passes everything.
type Floor []Strength

// Admits reports whether a strength passes.
func (f Floor) Admits(s Strength) bool {
	for _, least := range f {
		if s.Decays == least.Decays && s.Key >= least.Key && s.Corroborations >= least.Corroborations {
			return true
		}
	}
	return len(f) == 0
}

const (
	// maxBands bounds the filter when a tiny boost takes many sources to reach its cap.
	maxBands = 8
	// roundingSlack covers the confidences that round up to the floor.
	roundingSlack = 0.000051
)

// Floor returns ranges that admit every memory whose confidence, less its
// access term, is at least x. They may admit a few more.
func (p Policy) Floor(x float64, now time.Time) Floor {
	x -= roundingSlack
	counts := 1
	if p.CorroborationBoost > 0 {
		counts += int(min(math.Ceil(p.MaxCorroborationBoost/p.CorroborationBoost), math.MaxInt32/2))
	}
	width := (counts + maxBands - 1) / maxBands

	var floor Floor
	for from := 0; from < counts; from += width {
		needed := x - p.boost(from+width-1)
		if needed <= 0 {
			if from == 0 {
				return nil
			}
			return append(floor, Strength{true, LowestKey, from}, Strength{false, LowestKey, from})
		}
		key, elapsed := math.Log2(needed), p.halfLives(now)
		// The last term covers the float error in a key, which grows with its size.
		floor = append(floor, Strength{true, key + elapsed - math.Abs(elapsed)*1e-15, from}, Strength{false, key, from})
	}
	return floor
}
