package memory

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"testing"
	"time"
)

const day = 24 * time.Hour

var now = time.Date(2026, 3, 2, 9, 15, 0, 0, time.UTC)

func daysAgo(days float64) time.Time { return now.Add(-time.Duration(days * float64(day))) }

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// stated returns the belief in a text after each write, made by a source of its own.
func stated(writes ...Write) Belief {
	r := New("m", Moment{1, now})
	for i, w := range writes {
		w.Text, w.Source = "text", fmt.Sprint("source-", i)
		r.Apply(w, UserInput, Moment{int64(i + 1), now})
	}
	return r.Belief
}

type worked struct {
	SourceType     SourceType `json:"source_type"`
	Explicit       bool       `json:"is_explicit"`
	AgeDays        float64    `json:"age_days"`
	Corroborations int        `json:"corroborations"`
	SinceAccess    *float64   `json:"days_since_access"`
	Confidence     float64    `json:"confidence"`
	Tier           Tier       `json:"tier"`
	Prunable       bool       `json:"prunable"`
}

func (w worked) check(t *testing.T, row int, tolerance float64) {
	t.Helper()
	writes := make([]Write, 1+w.Corroborations)
	for i := range writes {
		writes[i] = Write{SourceType: w.SourceType, Explicit: &w.Explicit, ObservedAt: new(daysAgo(w.AgeDays))}
	}
	belief := stated(writes...)
	if w.SinceAccess != nil {
		belief.AccessedAt = daysAgo(*w.SinceAccess)
	}
	a := DefaultPolicy.Assess(belief, now)
	if !(math.Abs(a.Confidence-w.Confidence) <= tolerance) || TierOf(a.Confidence) != w.Tier || a.Prunable != w.Prunable {
		t.Errorf("row %d: got %v, %s, prunable %v; want %+v", row, a.Confidence, TierOf(a.Confidence), a.Prunable, w)
	}
}

func TestWorkedConfidences(t *testing.T) {
	for i, w := range []worked{
		{Bootstrapped, false, 0, 0, nil, 0.95, "very_high", false},
		{Bootstrapped, false, 3650, 0, nil, 0.95, "very_high", false},
		{Bootstrapped, false, 0, 2, nil, 1, "very_high", false},
		{UserInput, true, 0, 0, nil, 0.9, "high", false},
		{UserInput, true, 0, 1, nil, 0.95, "very_high", false},
		{UserInput, false, 0, 0, nil, 0.7, "medium", false},
		{UserInput, false, -0.003, 0, nil, 0.7, "medium", false},
		{UserInput, false, 15, 0, nil, 0.495, "low", false},
		{UserInput, false, 60, 0, nil, 0.175, "very_low", true},
		{UserInput, true, 75, 0, nil, 0.1591, "very_low", false},
		{UserInput, true, 90, 0, nil, 0.1125, "very_low", true},
		{Agent, true, 0, 0, nil, 0.6, "medium", false},
		{Agent, false, 30, 0, nil, 0.3, "very_low", false},
		{Agent, false, 60, 1, nil, 0.2, "very_low", false},
		{ToolOutput, false, 0, 0, nil, 0.5, "low", false},
		{ToolOutput, false, 0, 4, nil, 0.7, "medium", false},
		{ToolOutput, false, 0, 9, nil, 0.7, "medium", false},
		{ToolOutput, false, 30, 0, new(-1.0), 0.28, "very_low", false},
		{ToolOutput, false, 30, 0, new(0.0), 0.28, "very_low", false},
		{ToolOutput, false, 30, 0, new(15.0), 0.265, "very_low", false},
		{ToolOutput, false, 30, 0, new(45.0), 0.25, "very_low", false},
		{ToolOutput, false, 36500, 0, nil, 0, "very_low", true},
	} {
		w.check(t, i+1, 0)
	}
}

// The file's values were worked out to six decimals from the formula in
// docs/concepts.md, in decimal arithmetic and without this package.
func TestConfidencesInAFile(t *testing.T) {
	const path = "testdata/confidences.jsonl"
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	decoder, rows := json.NewDecoder(file), 0
	decoder.DisallowUnknownFields()
	for decoder.More() {
		var w worked
		if err := decoder.Decode(&w); err != nil {
			t.Fatal(err)
		}
		rows++
		w.check(t, rows, 0.5e-4+0.5e-6) // Each side is rounded.
	}
	if rows == 0 {
		t.Fatalf("%s has no rows", path)
	}
}

func TestFactorsFollowThePolicy(t *testing.T) {
	policy := Policy{HalfLife: 10 * day, PruneBelow: 0.5, CorroborationBoost: 0.1, MaxCorroborationBoost: 0.15, RecencyWeight: 1}
	leading := Trust{SourceType: Agent, Base: 0.8, ObservedAt: daysAgo(20)}
	got := policy.Assess(Belief{Contenders: []Trust{leading}, Corroborations: 2, AccessedAt: daysAgo(15)}, now)
	want := Assessment{Leading: leading, Confidence: 0.4, Base: 0.8, Decay: 0.25, Corroboration: 0.15, Access: 0.05, Prunable: true}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAnEchoDoesNotInheritTrust(t *testing.T) {
	belief := stated(Write{Explicit: new(true), ObservedAt: new(daysAgo(90))}, Write{SourceType: ToolOutput})
	if a := DefaultPolicy.Assess(belief, now); a.Confidence != 0.55 || a.Leading.SourceType != ToolOutput || a.Leading.Explicit {
		t.Errorf("got %+v, want 0.55 led by the tool", a)
	}
}

func TestABootstrappedStatementLeadsAndIsNeverPrunable(t *testing.T) {
	belief := stated(Write{Explicit: new(true)}, Write{SourceType: Bootstrapped, Confidence: new(0.0)})
	if a := DefaultPolicy.Assess(belief, now); a.Confidence != 0.05 || a.Leading.SourceType != Bootstrapped || a.Prunable {
		t.Errorf("got %+v, want 0.05, bootstrapped and not prunable", a)
	}
}

func TestTheStrongestStatementLeadsUnderAnyHalfLife(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		writes := make([]Write, 1+r.IntN(6))
		for i := range writes {
			writes[i] = Write{
				SourceType: pick(r, UserInput, Agent, ToolOutput), Confidence: new(pick(r, 0, 0.5, r.Float64())),
				ObservedAt: new(daysAgo(pick(r, 0, 30, 100*r.Float64()))),
			}
		}
		belief := stated(writes...)
		for _, halfLife := range []time.Duration{day, 30 * day, 3650 * day} {
			worth := func(base float64, observed time.Time) float64 {
				return base * math.Pow(0.5, float64(now.Sub(observed))/float64(halfLife))
			}
			best := 0.0
			for _, w := range writes {
				best = max(best, worth(*w.Confidence, *w.ObservedAt))
			}
			if leading := (Policy{HalfLife: halfLife}).Leading(belief); worth(leading.Base, leading.ObservedAt) < best*(1-1e-9) {
				t.Fatalf("half-life %v: %+v leads, but another statement is worth %v", halfLife, leading, best)
			}
		}
	}
}
