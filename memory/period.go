package memory

import (
	"slices"
	"time"
)

// Period is a time from From up to, and without, To. A zero To leaves it open.
type Period struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to,omitzero"`
}

// Open reports whether the period has no end.
func (p Period) Open() bool { return p.To.IsZero() }

func (p Period) endsBy(t time.Time) bool { return !p.Open() && !p.To.After(t) }

// Periods are in order, and neither empty nor touching.
type Periods []Period

// Cover reports whether a time is in one of the periods.
func (ps Periods) Cover(t time.Time) bool {
	return slices.ContainsFunc(ps, func(p Period) bool { return !p.From.After(t) && !p.endsBy(t) })
}

// Equal reports whether both cover the same times.
func (ps Periods) Equal(others Periods) bool {
	return slices.EqualFunc(ps, others, func(a, b Period) bool { return a.From.Equal(b.From) && a.To.Equal(b.To) })
}

// Until returns the parts before a time, or all for the zero time.
func (ps Periods) Until(t time.Time) (parts Periods) {
	if t.IsZero() {
		return ps
	}
	for _, p := range ps {
		if !p.endsBy(t) {
			p.To = t
		}
		parts = parts.add(p)
	}
	return parts
}

// add appends a period that starts no earlier than the last one.
func (ps Periods) add(p Period) Periods {
	last := len(ps) - 1
	switch {
	case p.endsBy(p.From):
	case last < 0 || !ps[last].Open() && ps[last].To.Before(p.From):
		return append(ps, p)
	case !ps[last].Open() && !p.endsBy(ps[last].To):
		ps[last].To = p.To
	}
	return ps
}

// Union returns the times that any of the periods cover.
func Union(periods []Period) (union Periods) {
	for _, p := range slices.SortedFunc(slices.Values(periods), func(a, b Period) int { return a.From.Compare(b.From) }) {
		union = union.add(p)
	}
	return union
}

// Intersect returns the times that both cover.
func (ps Periods) Intersect(others Periods) (both Periods) {
	for len(ps) > 0 && len(others) > 0 {
		if others[0].Open() || ps[0].endsBy(others[0].To) {
			ps, others = others, ps
		}
		// Now others[0] ends first.
		both = both.add(Period{From: later(ps[0].From, others[0].From), To: others[0].To})
		others = others[1:]
	}
	return both
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// laterEnd returns the later of two ends, of which the zero time is none.
func laterEnd(a, b time.Time) time.Time {
	if a.IsZero() || b.IsZero() {
		return time.Time{}
	}
	return later(a, b)
}

// Validity says when a memory or a relation held.
type Validity struct {
	Periods Periods `json:"periods,omitzero"`
	// Since is when it was first observed.
	Since time.Time `json:"since"`
	// Replaced is true if it is superseded or outranked. If not, it holds until ExpiresAt, unless that is zero.
	Replaced  bool      `json:"replaced,omitzero"`
	ExpiresAt time.Time `json:"expires_at,omitzero"`
}

// Equal reports whether the two say the same.
func (v Validity) Equal(other Validity) bool {
	return v.Periods.Equal(other.Periods) && v.Since.Equal(other.Since) && v.Replaced == other.Replaced && v.ExpiresAt.Equal(other.ExpiresAt)
}

// AnyOf returns the validity of what holds while any of its supports does. It needs at least one.
func AnyOf(supports []Validity) Validity {
	joined := Validity{Since: supports[0].Since, Replaced: true}
	var periods []Period
	for _, s := range supports {
		periods = append(periods, s.Periods...)
		if s.Since.Before(joined.Since) {
			joined.Since = s.Since
		}
		switch {
		case s.Replaced:
		case joined.Replaced:
			joined.Replaced, joined.ExpiresAt = false, s.ExpiresAt
		default:
			joined.ExpiresAt = laterEnd(joined.ExpiresAt, s.ExpiresAt)
		}
	}
	joined.Periods = Union(periods)
	return joined
}

// Viewpoint is the time from which a read looks, and whether it wants what is outdated.
type Viewpoint struct {
	Now time.Time
	// AsOf is nil for the present.
	AsOf     *time.Time
	Outdated bool
}

// Time is AsOf, or else Now.
func (p Viewpoint) Time() time.Time {
	if p.AsOf != nil {
		return *p.AsOf
	}
	return p.Now
}

// Holds reports whether something is current from this point of view.
func (p Viewpoint) Holds(v Validity) bool {
	if p.AsOf != nil {
		return v.Periods.Cover(*p.AsOf)
	}
	return !v.Replaced && !hasExpired(v.ExpiresAt, p.Now)
}

// Shows reports whether the read returns it.
func (p Viewpoint) Shows(v Validity) bool {
	if p.Outdated {
		return p.AsOf == nil || !v.Since.After(*p.AsOf)
	}
	return p.Holds(v)
}

func hasExpired(expiresAt, at time.Time) bool { return !expiresAt.IsZero() && !expiresAt.After(at) }

// Validity returns the memory's. Its periods end where it expires.
func (m *Memory) Validity() Validity {
	v := Validity{Periods: m.Timeline.Periods, Since: m.since(), Replaced: m.Status != Current}
	if !v.Replaced {
		v.ExpiresAt = m.Belief.ExpiresAt
		if len(v.Periods) == 0 {
			v.Periods = Periods{{From: v.Since}}
		}
	}
	v.Periods = v.Periods.Until(m.Belief.ExpiresAt)
	return v
}

// StatusFrom returns the status that the memory has from a point of view.
func (m *Memory) StatusFrom(p Viewpoint) Status {
	switch {
	case p.AsOf == nil:
		return m.Status
	case m.Status == Superseded && !m.Timeline.SupersededAt.After(*p.AsOf):
		return Superseded
	case m.Timeline.Periods.Cover(*p.AsOf) || m.Status == Current && len(m.Timeline.Periods) == 0:
		return Current
	}
	return Outranked
}
