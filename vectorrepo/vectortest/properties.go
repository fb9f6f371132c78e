package vectortest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/vectorrepo"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// randomFilters draws points and bounds from the same few values, so that many points lie on a bound.
func randomFilters(f fixture) {
	const count, rounds = 40, 100
	r := rand.New(rand.NewPCG(2, 2))
	labels := func(n int) []string {
		chosen := make([]string, n)
		for i := range chosen {
			chosen[i] = pick(r, "tag:a", "tag:A", "tag:a b", "tag:b", "source:a", "tag:座位")
		}
		return chosen
	}
	observed := func() int64 { return pick(r, -1, 0, epoch.UnixMicro()) + r.Int64N(3) }
	strength := func() memory.Strength {
		key := pick(r, memory.LowestKey, -1, 0, 683.1234567, 683.1234568)
		return memory.Strength{Decays: r.IntN(2) == 0, Key: key, Corroborations: r.IntN(4)}
	}

	var points []vectorrepo.Point
	for serial := int64(1); serial <= count; serial++ {
		for _, namespace := range []string{home, "other"} {
			p := newPoint(namespace, serial, 1)
			p.Labels, p.Observed, p.Strength = labels(r.IntN(6)), observed(), strength()
			points = append(points, p)
		}
	}
	f.upsert(points...)

	selective := 0
	for range rounds {
		q := everything(home)
		for range r.IntN(3) {
			q.Filter.Labels = append(q.Filter.Labels, labels(1+r.IntN(3)))
		}
		if r.IntN(3) == 0 {
			q.Filter.ObservedFrom = new(observed())
		}
		if r.IntN(3) == 0 {
			q.Filter.ObservedBefore = new(observed())
		}
		for range pick(r, 0, 0, 1, 3) {
			from := observed()
			q.Filter.Within = append(q.Filter.Within, vectorrepo.Span{From: from, Before: from + 1 + r.Int64N(2)})
		}
		for range r.IntN(4) {
			q.Filter.Floor = append(q.Filter.Floor, strength())
		}
		for range pick(r, 0, 6) {
			q.Filter.Exempt = append(q.Filter.Exempt, 1+r.Int64N(count+5))
		}
		slices.Sort(q.Filter.Exempt)
		q.Filter.Exempt = slices.Compact(q.Filter.Exempt)

		var want []int64
		for _, p := range points {
			if p.Namespace == home && q.Filter.Admits(&p) {
				want = append(want, p.Serial)
			}
		}
		results := f.search(q)
		equal(f, fmt.Sprintf("dense hits under %+v", q.Filter), sortedSerials(results.Dense), want)
		equal(f, fmt.Sprintf("keyword hits under %+v", q.Filter), sortedSerials(results.Keywords), want)
		if len(want) > 0 && len(want) < count {
			selective++
		}
	}
	if selective < rounds/2 {
		f.Errorf("only %d of %d filters passed some points and not others", selective, rounds)
	}
}

// randomNumbersAndExclusions has points with several numbers, of which one must be within both ends of an interval.
func randomNumbersAndExclusions(f fixture) {
	const count, rounds = 40, 100
	r := rand.New(rand.NewPCG(4, 4))
	label := func() string { return pick(r, "key:a", "key:b", "meta:c", "meta:d", "meta:e") }
	number := func() int64 { return pick[int64](r, 0, 1<<32, vectorrepo.MaxNumber-3) + r.Int64N(4) }

	points := make([]vectorrepo.Point, count)
	for i := range points {
		points[i] = newPoint(home, int64(i+1), 1)
		points[i].Labels = nil
		for range r.IntN(4) {
			points[i].Labels = append(points[i].Labels, label())
		}
		for range r.IntN(4) {
			points[i].Numbers = append(points[i].Numbers, number())
		}
	}
	f.upsert(points...)

	selective := 0
	for range rounds {
		q := everything(home)
		for range r.IntN(2) {
			q.Filter.Labels = append(q.Filter.Labels, []string{label(), label()})
		}
		for range r.IntN(3) {
			q.Filter.Without = append(q.Filter.Without, label())
		}
		for range r.IntN(3) {
			a, b := number(), number()
			// One in five may be empty, with its ends the wrong way round.
			q.Filter.Numbers = append(q.Filter.Numbers, vectorrepo.Interval{Min: min(a, b), Max: pick(r, max(a, b), max(a, b), max(a, b), a, number())})
		}
		var want []int64
		for _, p := range points {
			if q.Filter.Admits(&p) {
				want = append(want, p.Serial)
			}
		}
		results := f.search(q)
		equal(f, fmt.Sprintf("dense hits under %+v", q.Filter), sortedSerials(results.Dense), want)
		equal(f, fmt.Sprintf("keyword hits under %+v", q.Filter), sortedSerials(results.Keywords), want)
		if len(want) > 0 && len(want) < count {
			selective++
		}
	}
	if selective < rounds/2 {
		f.Errorf("only %d of %d filters passed some points and not others", selective, rounds)
	}
}

func randomBelief(r *rand.Rand, policy memory.Policy) memory.Belief {
	age := time.Duration(pick(r, 0, -0.01, r.Float64(), 4*r.Float64(), 20*r.Float64()) * float64(policy.HalfLife))
	belief := memory.Belief{Corroborations: pick(r, 0, 0, 1, r.IntN(6), r.IntN(300)), Contenders: []memory.Trust{{
		SourceType: pick(r, memory.SourceTypes...), ObservedAt: epoch.Add(-age),
		Base: pick(r, 0, 1e-5, 0.5, 0.95, 1, r.Float64(), r.Float64()),
	}}}
	if r.IntN(2) == 0 {
		belief.AccessedAt = epoch.Add(-time.Duration(pick(r, 0, 1.2*r.Float64()) * float64(memory.AccessWindow)))
	}
	return belief
}

// randomFloors filters in the two ways that a search does: with an allowance
// for the access term, and with a list of the memories that pass by it.
func randomFloors(f fixture) {
	const policies, count, floors = 8, 30, 10
	r := rand.New(rand.NewPCG(3, 3))
	passed, excluded := 0, 0
	for n := range policies {
		policy := memory.DefaultPolicy
		if n > 0 {
			policy = memory.Policy{
				HalfLife:           pick(r, time.Second, time.Hour, 30*24*time.Hour, 3650*24*time.Hour),
				CorroborationBoost: pick(r, 0, 0.001, 0.03, r.Float64()), MaxCorroborationBoost: pick(r, 0, 0.2, r.Float64()),
				RecencyWeight: pick(r, 0, 1, r.Float64()),
			}
		}
		q := everything(fmt.Sprint("policy-", n))
		q.Dense = nil
		points, confidences := make([]vectorrepo.Point, count), make([]float64, count)
		accessed := make([]bool, count)
		for i := range points {
			belief := randomBelief(r, policy)
			points[i] = newPoint(q.Namespace, int64(i+1), 1)
			points[i].Strength, confidences[i] = policy.Strength(belief), policy.Assess(belief, epoch).Confidence
			accessed[i] = !belief.AccessedAt.IsZero()
		}
		f.upsert(points...)

		for range floors {
			// A memory's own confidence is the floor most likely to lose it.
			x := pick(r, pick(r, 0, 1e-9, 0.0001, policy.MaxAccess(), 1), r.Float64(), pick(r, confidences...), pick(r, confidences...))
			allowing := vectorrepo.Filter{Floor: policy.Floor(x-policy.MaxAccess(), epoch)}
			listing := vectorrepo.Filter{Floor: policy.Floor(x, epoch)}
			for i, p := range points {
				if accessed[i] && confidences[i] >= x && !listing.Floor.Admits(p.Strength) {
					listing.Exempt = append(listing.Exempt, p.Serial)
				}
			}
			for _, q.Filter = range []vectorrepo.Filter{allowing, listing} {
				found := serialsOf(f.search(q).Keywords)
				excluded += count - len(found)
				for i, p := range points {
					if confidences[i] < x {
						continue
					}
					passed++
					if !slices.Contains(found, p.Serial) {
						f.Fatalf("under %+v, a floor of %v dropped %+v with confidence %v", policy, x, p.Strength, confidences[i])
					}
				}
			}
		}
	}
	if least := policies * count * floors / 4; passed < least || excluded < least {
		f.Errorf("%d memories passed and %d were excluded; want at least %d of each", passed, excluded, least)
	}
}
