package memory

import (
	"slices"
	"time"

	"github.com/stemma-memory/stemma/internal/lists"
)

// Tally is what the statements of one text add up to. It is a fold: a write adds
// its statement to the stored tally, and need not read the others. Every rule that
// computes something from the statements of a text belongs in add, and if a
// restatement can take that back, in outlasts too.
type Tally struct {
	Contenders []Trust `json:"contenders"`
	// Rank holds the number of corroborations.
	Rank          Rank           `json:"rank"`
	Claim         Sent[Claim]    `json:"claim,omitzero"`
	Supersessions []Supersession `json:"supersessions,omitzero"`
	Sightings     []Sighting     `json:"sightings"`
	ExpiresAt     time.Time      `json:"expires_at,omitzero"`
}

// add returns the tally with more statements, or with later forms of those that it has.
func (t Tally) add(corroborations int, statements ...*Statement) Tally {
	trusts, supersedes := slices.Clone(t.Contenders), slices.Clone(t.Supersessions)
	rank := t.Rank
	if len(t.Contenders) == 0 {
		t.ExpiresAt = statements[0].ExpiresAt
	}
	for _, s := range statements {
		trusts = append(trusts, s.Trust)
		supersedes = append(supersedes, s.Supersessions()...)
		t.ExpiresAt = laterEnd(t.ExpiresAt, s.ExpiresAt)
		t.Claim.keepLater(s.Claim)
	}
	// The rank is that of the strongest statement by the order of conflicts, not of
	// the leading one: a tool that echoes what the user said must neither demote it
	// to second-hand nor make it look more recent.
	ranks := lists.Map(statements, func(s *Statement) Rank { return s.Trust.rank() })
	if len(t.Contenders) > 0 {
		ranks = append(ranks, rank)
	}
	t.Rank = slices.MaxFunc(ranks, Rank.compare)
	t.Rank.Corroborations, t.Rank.Written = rank.Corroborations+corroborations, rank.Written
	for _, s := range statements {
		t.Rank.Written = max(t.Rank.Written, s.Written)
	}
	t.Contenders, t.Supersessions, t.Sightings = contenders(trusts), earliest(supersedes), withSightings(t.Sightings, statements)
	return t
}

// outlasts reports whether add gives the right tally when a statement
// changes. If not, the statement stood in front of others that the tally has dropped.
func (t Tally) outlasts(was, is *Statement) bool {
	before, after := was.Trust, is.Trust
	if !was.ExpiresAt.Equal(is.ExpiresAt) || before.Durable && !after.Durable || before.SourceType.FirstHand() != after.SourceType.FirstHand() {
		return false
	}
	// Of two that tie, the earlier statement leads, and the tally does not know which that is.
	if slices.ContainsFunc(t.Contenders, func(c Trust) bool { return c.ties(after) && !c.sameKind(after) }) {
		return false
	}
	if before.sameKind(after) && after.Base >= before.Base {
		return true
	}
	ranked := before.SourceType.FirstHand() == t.Rank.FirstHand && before.ObservedAt.Equal(t.Rank.ObservedAt)
	return !ranked && !slices.ContainsFunc(t.Contenders, before.ties)
}

func (t Trust) rank() Rank {
	return Rank{FirstHand: t.SourceType.FirstHand(), ObservedAt: t.ObservedAt}
}

func (t Trust) ties(other Trust) bool {
	return t.Base == other.Base && t.ObservedAt.Equal(other.ObservedAt)
}

func (t Trust) sameKind(other Trust) bool {
	return t.SourceType == other.SourceType && t.Explicit == other.Explicit && t.Durable == other.Durable
}

// tally returns that of a text, given its first statement.
func (s *Statement) tally() Tally {
	if s.Tally != nil {
		return *s.Tally
	}
	return Tally{}.add(0, s)
}

// corroborations is what a statement counts for that is not the first of its text.
// A memory does not corroborate itself.
func (r *Record) corroborations(s *Statement) int {
	if s.Source == r.ID {
		return 0
	}
	return 1
}

// recount computes a text's tally from all its statements, and leaves it on the first.
func (r *Record) recount(statements []*Statement) {
	corroborations := 0
	for _, s := range statements[1:] {
		corroborations += r.corroborations(s)
	}
	if len(statements) > 1 {
		statements[0].Tally = new(Tally{}.add(corroborations, statements...))
	}
}

// adopt makes a text the current one, given its first statement.
func (r *Record) adopt(first *Statement) {
	tally := first.tally()
	r.Text, r.TextID, r.Rank = first.Text, first.TextID, tally.Rank
	r.Belief.Contenders, r.Belief.Corroborations = tally.Contenders, tally.Rank.Corroborations
	r.Belief.ExpiresAt, r.Claim, r.Sightings = tally.ExpiresAt, nil, tally.Sightings
	if tally.Claim.At > 0 {
		r.Claim = &tally.Claim.Value
	} else {
		r.Sightings = r.Sightings[:1:1]
	}
	if s := r.Sightings[0]; len(r.Sightings) == 1 && s.At.Equal(r.Rank.ObservedAt) && s.Statement == r.Rank.Written {
		r.Sightings = nil
	}
	r.Fingerprint = r.fingerprint()
}
