package memory

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/internal/problem"
)

// SourceType says what kind of source made a statement.
type SourceType string

// The source types, most trusted first.
const (
	Bootstrapped SourceType = "bootstrapped"
	UserInput    SourceType = "user_input"
	Agent        SourceType = "agent"
	ToolOutput   SourceType = "tool_output"
)

// SourceTypes lists them all.
var SourceTypes = []SourceType{Bootstrapped, UserInput, Agent, ToolOutput}

// CheckSourceType refuses an unknown source type.
func CheckSourceType(field, name string) error {
	if !slices.Contains(SourceTypes, SourceType(name)) {
		return problem.Invalidf(field, "must be bootstrapped, user_input, agent or tool_output")
	}
	return nil
}

// FirstHand reports whether the source speaks for the user.
func (t SourceType) FirstHand() bool { return t == UserInput || t == Bootstrapped }

func (t SourceType) base(explicit bool) float64 {
	switch {
	case t == Bootstrapped:
		return 0.95
	case t == UserInput && explicit:
		return 0.90
	case t == UserInput:
		return 0.70
	case t == Agent:
		return 0.60
	}
	return 0.50
}

// Tier is a band of confidence.
type Tier string

// Tiers lists them all, highest first.
var Tiers = []Tier{"very_high", "high", "medium", "low", "very_low"}

// TierOf returns the band that holds a confidence.
func TierOf(confidence float64) Tier {
	for i, above := range []float64{0.9, 0.7, 0.5, 0.3} {
		if confidence > above {
			return Tiers[i]
		}
	}
	return Tiers[len(Tiers)-1]
}

// Trust is the part of a statement that confidence rests on.
type Trust struct {
	SourceType SourceType `json:"source_type,omitzero"`
	Explicit   bool       `json:"explicit,omitzero"`
	Base       float64    `json:"base,omitzero"`
	ObservedAt time.Time  `json:"observed_at,omitzero"`
}

// Belief is all that is needed to compute a memory's confidence.
type Belief struct {
	// Contenders are the statements that lead under some half-life, so that a
	// change of that setting needs no change to the record.
	Contenders     []Trust `json:"contenders,omitzero"`
	Corroborations int     `json:"corroborations,omitzero"`
	// AccessedAt is zero if no search has returned the memory.
	AccessedAt time.Time `json:"-"`
}

// contenders drops each statement that another matches or beats in both base and time.
func contenders(all []Trust) []Trust {
	if slices.ContainsFunc(all, func(t Trust) bool { return t.SourceType == Bootstrapped }) {
		all = slices.DeleteFunc(all, func(t Trust) bool { return t.SourceType != Bootstrapped })
	}
	slices.SortStableFunc(all, func(a, b Trust) int {
		return cmp.Or(cmp.Compare(b.Base, a.Base), b.ObservedAt.Compare(a.ObservedAt))
	})
	front := []Trust{all[0]}
	for _, t := range all[1:] {
		if t.SourceType != Bootstrapped && t.ObservedAt.After(front[len(front)-1].ObservedAt) {
			front = append(front, t)
		}
	}
	return front
}

// Policy holds the settings of the confidence formula.
type Policy struct {
	HalfLife              time.Duration
	PruneBelow            float64
	CorroborationBoost    float64
	MaxCorroborationBoost float64
	RecencyWeight         float64
}

// DefaultPolicy holds the documented defaults.
var DefaultPolicy = Policy{
	HalfLife:              30 * 24 * time.Hour,
	PruneBelow:            0.20,
	CorroborationBoost:    0.05,
	MaxCorroborationBoost: 0.20,
	RecencyWeight:         0.3,
}

// AccessWindow is how long an access adds to confidence.
const AccessWindow = 30 * 24 * time.Hour

// explicitPruneShare lowers the pruning threshold for explicit memories.
const explicitPruneShare = 0.7

// Assessment is a confidence with its arithmetic, each rounded to four decimals.
type Assessment struct {
	Leading                            Trust
	Confidence                         float64
	Base, Decay, Corroboration, Access float64
	Prunable                           bool
}

// Leading returns the statement that gives base and decay. It does not depend
// on the time, because all statements decay at one rate.
func (p Policy) Leading(b Belief) Trust {
	return slices.MaxFunc(b.Contenders, func(x, y Trust) int { return cmp.Compare(p.key(x), p.key(y)) })
}

// Assess computes a memory's confidence at a time.
func (p Policy) Assess(b Belief, now time.Time) Assessment {
	leading := p.Leading(b)
	decay := 1.0
	if leading.SourceType != Bootstrapped {
		decay = min(1, math.Exp2(p.halfLives(leading.ObservedAt)-p.halfLives(now)))
	}
	access := 0.0
	if !b.AccessedAt.IsZero() {
		access = p.MaxAccess() * max(0, 1-max(0, now.Sub(b.AccessedAt).Seconds())/AccessWindow.Seconds())
	}
	corroboration := p.boost(b.Corroborations)
	confidence := Round(min(1, leading.Base*decay+corroboration+access))

	threshold := p.PruneBelow
	if leading.Explicit {
		threshold = Round(threshold * explicitPruneShare)
	}
	return Assessment{
		Leading: leading, Confidence: confidence,
		Base: Round(leading.Base), Decay: Round(decay), Corroboration: Round(corroboration), Access: Round(access),
		Prunable: leading.SourceType != Bootstrapped && confidence < threshold,
	}
}

// MaxAccess is the most that an access adds to confidence.
func (p Policy) MaxAccess() float64 { return 0.1 * p.RecencyWeight }

func (p Policy) boost(corroborations int) float64 {
	return min(p.MaxCorroborationBoost, p.CorroborationBoost*float64(corroborations))
}

// halfLives counts from 1970, in seconds because a Duration ends at 292 years.
func (p Policy) halfLives(t time.Time) float64 {
	return (float64(t.Unix()) + float64(t.Nanosecond())/1e9) / p.HalfLife.Seconds()
}

// Round rounds to the four decimals that the API shows.
func Round(x float64) float64 { return math.Round(x*1e4) / 1e4 }
