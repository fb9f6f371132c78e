package memory

import (
	"cmp"
	"slices"

	"github.com/stemma-memory/stemma/internal/lists"
)

const (
	// MaxSupports is how often one conversation adds to a fact that is current.
	MaxSupports = 32
	// MaxQuotes is how many of a fact's latest quotes its Memory has.
	MaxQuotes = 10
)

// Support is one time that a conversation said a fact. It stands only while all of its turns do.
type Support struct {
	Observation
	// Turns are serials. The last is the one that said it.
	Turns  []int64 `json:"turns"`
	Quotes []Quote `json:"quotes"`
}

// Quote points at words of a turn, so that they go when the turn does.
type Quote struct {
	Turn   string `json:"turn"`
	TextID int64  `json:"text_id"`
	From   int    `json:"from"`
	To     int    `json:"to"`
}

// In returns the words, or "" unless the memory is the turn and still has that text.
func (q Quote) In(m *Memory) string {
	if m == nil || m.ID != q.Turn || m.TextID != q.TextID || q.From < 0 || q.From > q.To || q.To > len(m.Text) {
		return ""
	}
	return m.Text[q.From:q.To]
}

// Needs reports whether a support would add to the statement.
func (s *Statement) Needs(support Support, status Status) bool {
	known := slices.ContainsFunc(s.Supports, func(other Support) bool { return slices.Equal(other.Turns, support.Turns) })
	return !known && (len(s.Supports) < MaxSupports || status != Current)
}

func latestQuotes(quotes []Quote) []Quote { return quotes[max(0, len(quotes)-MaxQuotes):] }

// computeSpeech takes a whole record's from its statements.
func (r *Record) computeSpeech() {
	r.Speech, r.Quotes = Speech{}, nil
	var supports []Support
	for _, s := range r.Statements {
		r.Speech = cmp.Or(r.Speech, s.Speech)
		supports = append(supports, s.Supports...)
	}
	slices.SortFunc(supports, func(a, b Support) int { return cmp.Compare(a.Seq, b.Seq) })
	for _, support := range supports {
		r.Quotes = latestQuotes(append(r.Quotes, support.Quotes...))
	}
}

// SupportingTurns returns the serials of those that a whole record's supports rest on.
func (r *Record) SupportingTurns() (turns []int64) {
	for _, s := range r.Statements {
		for _, support := range s.Supports {
			turns = append(turns, support.Turns...)
		}
	}
	return turns
}

// StandsWithout reports whether a whole record is a fact that some turn still
// supports, and that owes nothing to the memories that go, after a withdrawal.
func (r *Record) StandsAfter(w Withdrawal) bool {
	left := w.Leaves(r.Statements)
	isGone := func(serial int64) bool { return w.Gone[serial] }
	return slices.ContainsFunc(left, func(s Statement) bool { return len(s.Supports) > 0 }) &&
		!slices.ContainsFunc(left, func(s Statement) bool { return slices.ContainsFunc(s.Parents, isGone) })
}

// dropSupports reports whether anything is left of the statement.
func (s *Statement) dropSupports(gone map[int64]bool) bool {
	var kept []Support
	var lost, needed []int64
	for _, support := range s.Supports {
		if slices.ContainsFunc(support.Turns, func(turn int64) bool { return gone[turn] }) {
			lost = append(lost, support.Turns...)
		} else {
			kept, needed = append(kept, support), append(needed, support.Turns...)
		}
	}
	if len(lost) == 0 || len(kept) == 0 {
		return len(lost) == 0
	}
	s.Supports = kept
	s.Parents = lists.Without(slices.Clone(s.Parents), lists.Without(lost, needed))

	heard := lists.Map(kept, func(support Support) Observation { return support.Observation })
	slices.SortFunc(heard, Observation.compare)
	heard = firstAndLatest(slices.CompactFunc(heard, func(a, b Observation) bool { return a.At.Equal(b.At) }))
	s.Heard, s.Trust.ObservedAt = nil, heard[len(heard)-1].At
	if len(heard) > 1 {
		s.Heard = heard
	}
	s.SupersedesSince = lists.Map(s.SupersedesSince, func(since Observation) Observation {
		return slices.MaxFunc([]Observation{since, heard[0]}, Observation.compare)
	})
	return true
}

// Repeat returns the write that gave the statement one of its supports.
func (s *Statement) Repeat(support Support) Write {
	w := Write{
		Text: s.Text, Source: s.Source, SourceType: s.Trust.SourceType, ObservedAt: &support.At,
		Lifetime: Lifetime{Durable: new(s.Trust.Durable), ExpiresAt: new(s.ExpiresAt)},
		Tags:     s.Tags.Value, Speech: s.Speech, Support: &support,
	}
	if s.Metadata.At > 0 {
		w.Metadata = new(s.Metadata.Value)
	}
	if s.Claim.At > 0 {
		w.Claim = new(s.Claim.Value)
	}
	return w
}
