package memory

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

func randomPolicy(r *rand.Rand) Policy {
	return Policy{
		HalfLife:              pick(r, time.Second, time.Minute, day, 30*day, 3650*day),
		CorroborationBoost:    pick(r, 0, 1e-12, 0.001, 0.03, 0.05, r.Float64()),
		MaxCorroborationBoost: pick(r, 0, 0.2, 1, r.Float64()),
		RecencyWeight:         pick(r, 0, 0.3, 1, r.Float64()),
	}
}

func randomBelief(r *rand.Rand, p Policy) Belief {
	observed := now.Add(-time.Duration(pick(r, 0, r.Float64(), 20*r.Float64()) * float64(p.HalfLife)))
	if r.IntN(20) == 0 {
		observed = time.Date(1+r.IntN(2000), 1, 2, 0, 0, 0, 0, time.UTC)
	}
	return Belief{Corroborations: pick(r, 0, 1, r.IntN(6), r.IntN(2000)), Contenders: []Trust{{
		SourceType: pick(r, SourceTypes...), Base: pick(r, 0, 1e-300, 0.00005, 0.5, 1, r.Float64()), ObservedAt: observed,
	}}}
}

func TestFloorNeverDropsAMemoryThatPasses(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 50_000 {
		p := randomPolicy(r)
		b := randomBelief(r, p)
		// A source's clock may run ahead.
		at := now.Add(pick(r, 0, -5*time.Minute, time.Duration(r.Int64N(int64(p.HalfLife)))))
		allowance := 0.0
		if r.IntN(2) == 0 {
			b.AccessedAt, allowance = pick(r, at, daysAgo(40*r.Float64())), p.MaxAccess()
		}
		confidence := p.Assess(b, at).Confidence
		for _, x := range []float64{confidence, confidence * r.Float64(), min(confidence, 1e-9)} {
			floor := p.Floor(x-allowance, at)
			if !floor.Admits(p.Strength(b)) {
				t.Fatalf("under %+v, a floor of %v drops %+v with confidence %v", p, x, b, confidence)
			}
			if len(floor) > 2*maxBands {
				t.Fatalf("under %+v, a floor of %v has %d ranges", p, x, len(floor))
			}
			for _, least := range floor {
				if math.IsNaN(least.Key) || math.IsInf(least.Key, 0) {
					t.Fatalf("under %+v, a floor of %v has the key %v, which JSON can't carry", p, x, least.Key)
				}
			}
		}
	}
}

func TestTheDefaultFloorAdmitsNothingPlainlyBelowIt(t *testing.T) {
	r, p := rand.New(rand.NewPCG(3, 3)), DefaultPolicy
	for range 20_000 {
		b := randomBelief(r, p)
		// No search has a floor above 1.
		if x := p.Assess(b, now).Confidence + 0.0002; x <= 1 && p.Floor(x, now).Admits(p.Strength(b)) {
			t.Fatalf("a floor of %v admits %+v", x, b)
		}
	}
}

func TestAFloorOfZeroFiltersNothing(t *testing.T) {
	for _, x := range []float64{-0.03, 0, 0.00005} {
		if floor := DefaultPolicy.Floor(x, now); len(floor) != 0 {
			t.Errorf("a floor of %v is %v, want no ranges", x, floor)
		}
	}
}

func TestEstimateIsTheConfidenceWithoutAccess(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for range 20_000 {
		p := randomPolicy(r)
		b := randomBelief(r, p)
		if got, want := p.Estimate(p.Strength(b), now), p.Assess(b, now).Confidence; !(math.Abs(got-want) <= roundingSlack) {
			t.Fatalf("under %+v, %+v is estimated at %v, want %v", p, b, got, want)
		}
	}
}
