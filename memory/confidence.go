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
	// Durable keeps the statement from decaying, and its memory from being pruned.
	Durable bool `json:"durable,omitzero"`
}

func (t Trust) decays() bool { return t.SourceType != Bootstrapped && !t.Durable }

// decayRate is how many times the statement halves in a half-life.
func (t Trust) decayRate() float64 {
	if t.decays() {
		return 1
	}
	return 0
}

// Belief is all that is needed to compute a memory's confidence.
type Belief struct {
	// Contenders are the statements that lead under some half-life, so that a
	// change of that setting needs no change to the record.
	Contenders     []Trust `json:"contenders,omitzero"`
	Corroborations int     `json:"corroborations,omitzero"`
	// ExpiresAt is the latest of the current statements, or zero if one of them does not expire.
	ExpiresAt time.Time `json:"expires_at,omitzero"`
	// AccessedAt is zero if no search has returned the memory.
	AccessedAt time.Time `json:"-"`
}

// contenders drops each statement that another matches or beats in both base and time.
// One that does not decay beats all in time, so there is at most one, and it comes last.
// It is durable if any is, also one that it has beaten.
func contenders(all []Trust) []Trust {
	durable := slices.ContainsFunc(all, func(t Trust) bool { return t.Durable })
	if slices.ContainsFunc(all, func(t Trust) bool { return t.SourceType == Bootstrapped }) {
		all = slices.DeleteFunc(all, func(t Trust) bool { return t.SourceType != Bootstrapped })
	}
	slices.SortStableFunc(all, func(a, b Trust) int {
		return cmp.Or(cmp.Compare(b.Base, a.Base), cmp.Compare(a.decayRate(), b.decayRate()), b.ObservedAt.Compare(a.ObservedAt))
	})
	front := []Trust{all[0]}
	for _, t := range all[1:] {
		if last := front[len(front)-1]; last.decays() && (!t.decays() || t.ObservedAt.After(last.ObservedAt)) {
			front = append(front, t)
		}
	}
	front[len(front)-1].Durable = durable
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
	Prunable, Durable, Expired         bool
}

// Leading returns the statement that gives base and decay, until it has faded below a durable one.
func (p Policy) Leading(b Belief) Trust {
	leading := b.Contenders[0]
	for _, t := range b.Contenders[1:] {
		if t.decays() && p.key(t) > p.key(leading) {
			leading = t
		}
	}
	return leading
}

// LeadingAtLast returns the statement that leads once all have faded that can.
func (p Policy) LeadingAtLast(b Belief) Trust {
	if last := b.Contenders[len(b.Contenders)-1]; !last.decays() {
		return last
	}
	return p.Leading(b)
}

func (p Policy) decay(t Trust, now time.Time) float64 {
	return min(1, math.Exp2(t.decayRate()*(p.halfLives(t.ObservedAt)-p.halfLives(now))))
}

// Assess computes a memory's confidence at a time.
func (p Policy) Assess(b Belief, now time.Time) Assessment {
	leading, last := p.Leading(b), p.LeadingAtLast(b)
	if last.Base >= leading.Base*p.decay(leading, now) {
		leading = last
	}
	decay, expired := p.decay(leading, now), hasExpired(b.ExpiresAt, now)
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
		Prunable: !last.Durable && (expired || leading.decays() && confidence < threshold), Durable: last.Durable, Expired: expired,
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
