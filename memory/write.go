package memory

import (
	"cmp"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/ptr"
)

// Moment is when a change happens, by the namespace's clock and by the server's.
type Moment struct {
	Seq  int64
	Time time.Time
}

// Write is a statement as it arrives. A nil or zero field was not sent.
type Write struct {
	Text       string
	Source     string
	SourceType SourceType
	Explicit   *bool
	Confidence *float64
	ObservedAt *time.Time
	Lifetime
	Tags       []string
	Metadata   *Metadata
	Claim      *Claim
	Parents    []Ref
	Supersedes []int64
	// NewFacts is true if the write adds to what its statement asserts in the entity graph.
	NewFacts bool
	// Speech is zero, and Support nil, unless the write comes from a conversation.
	Speech  Speech
	Support *Support
}

// Lifetime is how long a statement counts. A nil field was not sent.
type Lifetime struct {
	Durable *bool
	// ExpiresAt is the zero time for never.
	ExpiresAt *time.Time
}

func (l Lifetime) applyTo(s *Statement) {
	s.Trust.Durable, s.ExpiresAt = ptr.Or(l.Durable, s.Trust.Durable), ptr.Or(l.ExpiresAt, s.ExpiresAt).UTC()
}

// New returns a record that waits for its first statement.
func New(id string, at Moment) *Record {
	return &Record{Memory: Memory{Serial: at.Seq, ID: id, Status: Current}}
}

// CheckVersion refuses a change that expects another version. A memory that
// does not exist has version 0.
func (r *Record) CheckVersion(expected *int) error {
	switch {
	case expected == nil || *expected == r.Version:
		return nil
	case r.Version == 0:
		return problem.New(problem.VersionConflict, "expected_version: the memory does not exist; send 0 to create it")
	}
	return problem.New(problem.VersionConflict,
		"expected_version: the memory is at version %d, not %d; read it again and retry", r.Version, *expected)
}

// StatementOf returns the Seq of a source's statement of a text, or 0. Without a source, a memory is its own.
func (r *Record) StatementOf(source, content string) int64 {
	if _, own := r.find(digest(content), cmp.Or(source, r.ID)); own != nil {
		return own.Seq
	}
	return 0
}

// Apply adds a statement. It returns the event that the write was, or "" if it
// made no new version. A first statement without a source type gets defaultType.
func (r *Record) Apply(w Write, defaultType SourceType, at Moment) EventKind {
	before, superseded := r.Memory, len(r.Supersedes())
	source, textKey := cmp.Or(w.Source, r.ID), digest(w.Text)
	first, s := r.find(textKey, source)
	restated := s != nil
	if !restated {
		r.addStatement(Statement{Source: source, Text: w.Text, Key: textKey, Trust: Trust{SourceType: defaultType}}, first, at)
		first, s = r.find(textKey, source)
	}

	was, tally := *s, first.tally()
	s.absorb(w, at)
	switch {
	case first.Sole:
	case !restated:
		first.Tally = new(tally.add(r.corroborations(s), s))
	case tally.outlasts(&was, s):
		first.Tally = new(tally.add(0, s))
	default:
		r.recount(r.statementsOf(s.TextID))
	}
	was.Trust.ObservedAt = s.Trust.ObservedAt
	r.Parents = union(r.Parents, w.Parents)
	r.label(w.Tags, w.Metadata)
	r.Speech = cmp.Or(r.Speech, w.Speech)
	if w.Support != nil {
		r.Quotes = latestQuotes(slices.Concat(r.Quotes, w.Support.Quotes))
	}
	r.adopt(first)

	var kind EventKind
	switch {
	case before.Version == 0:
		kind, r.TextSince = Created, at.Seq
	case r.TextID != before.TextID:
		kind, r.TextSince = Edited, at.Seq
	case r.Belief.Corroborations > before.Belief.Corroborations:
		kind = Corroborated
	case !restated || w.NewFacts || was.Trust != s.Trust || !was.ExpiresAt.Equal(s.ExpiresAt) ||
		superseded != len(r.Supersedes()) || !r.sameDetails(&before):
		kind = Updated
	default:
		return ""
	}
	s.Events = append(slices.Clip(s.Events), r.advance(kind, at))
	return kind
}

// addStatement appends a statement of a text whose first one is given, or is nil if the text is new.
func (r *Record) addStatement(s Statement, first *Statement, at Moment) {
	s.Seq, s.CreatedAt, s.TextID, s.Sole = at.Seq, at.Time, at.Seq, true
	if first != nil {
		s.TextID, s.Key = first.TextID, laterKey(first.Key, s.Source)
		s.Sole, first.Sole = false, false
	}
	if len(r.Sources) == 0 {
		r.CreatedAt = at.Time
	}
	s.Debut = !r.hasSource(s.Source)
	if s.Debut {
		r.addSource(s.Source)
	}
	r.Statements = append(r.Statements, s)
}

// label takes the tags and the metadata that have just been sent. A nil one was not.
func (m *Memory) label(tags []string, metadata *Metadata) {
	if tags != nil {
		m.Tags = tags
	}
	if metadata != nil {
		m.Metadata = *metadata
	}
}

// absorb takes what a write sent, and keeps the rest: repeating a text without
// its source type must not turn a tool's statement into the user's.
func (s *Statement) absorb(w Write, at Moment) {
	if w.SourceType != "" && w.SourceType != s.Trust.SourceType {
		s.Trust.SourceType, s.Trust.Explicit, s.Overridden = w.SourceType, false, false
	}
	if w.Explicit != nil {
		s.Trust.Explicit = *w.Explicit
	}
	if w.Confidence != nil {
		s.Trust.Base, s.Overridden = *w.Confidence, true
	} else if !s.Overridden {
		s.Trust.Base = s.Trust.SourceType.base(s.Trust.Explicit)
	}
	observed := cmp.Or(w.ObservedAt, &at.Time).UTC()
	if len(w.Supersedes)+len(s.Supersedes) > 0 {
		s.Supersede(w.Supersedes, Observation{observed, at.Seq})
	}
	if s.Written != 0 {
		s.hear(Observation{observed, at.Seq})
	}
	w.Lifetime.applyTo(s)
	if s.Written == 0 || observed.After(s.Trust.ObservedAt) {
		s.Trust.ObservedAt = observed
	}
	s.Written = at.Seq

	if w.Tags != nil {
		s.Tags = Sent[[]string]{w.Tags, at.Seq}
	}
	if w.Metadata != nil {
		s.Metadata = Sent[Metadata]{*w.Metadata, at.Seq}
	}
	if w.Claim != nil {
		s.Claim = Sent[Claim]{*w.Claim, at.Seq}
	}
	s.Parents = union(s.Parents, Serials(w.Parents))
	s.Speech = cmp.Or(s.Speech, w.Speech)
	if w.Support != nil {
		s.Supports = append(slices.Clip(s.Supports), Support{Observation{observed, at.Seq}, w.Support.Turns, w.Support.Quotes})
	}
}

func (m *Memory) sameDetails(other *Memory) bool {
	return m.Fingerprint == other.Fingerprint && (m.Kind() != Fact || m.Metadata == other.Metadata) &&
		len(m.Parents) == len(other.Parents) &&
		slices.Equal(slices.Sorted(slices.Values(m.TagKeys())), slices.Sorted(slices.Values(other.TagKeys()))) &&
		m.Claim.equal(other.Claim)
}

// SetLifetime changes that of every statement of a whole record. Call Amend too, which makes the version.
func (r *Record) SetLifetime(l Lifetime) {
	for i := range r.Statements {
		l.applyTo(&r.Statements[i])
	}
	r.Compute()
}

// Amend replaces the tags, the metadata or both. A nil one stays as it is.
func (r *Record) Amend(tags []string, metadata *Metadata, at Moment) {
	if tags != nil {
		r.Amendments.Tags = Sent[[]string]{tags, at.Seq}
	}
	if metadata != nil {
		r.Amendments.Metadata = Sent[Metadata]{*metadata, at.Seq}
	}
	event := r.advance(Updated, at)
	event.TextID = r.TextID
	r.Amendments.Events = append(r.Amendments.Events, event)
	r.label(tags, metadata)
	r.Fingerprint = r.fingerprint()
}

func (r *Record) advance(kind EventKind, at Moment) Event {
	r.Version++
	r.UpdatedAt = at.Time
	return Event{Version: r.Version, Kind: kind, At: at.Time}
}
