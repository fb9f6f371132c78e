package memory

import (
	"cmp"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/internal/lists"
)

// Sent is a value with the clock reading at which it was last sent, or 0 if it never was.
type Sent[T any] struct {
	Value T     `json:"value,omitempty"`
	At    int64 `json:"at,omitzero"`
}

func (s *Sent[T]) keepLater(other Sent[T]) {
	if other.At > s.At {
		*s = other
	}
}

// Statement is one source saying one text, with all that came with it. When
// the source says that text again, this statement is updated.
type Statement struct {
	// Seq is when it was first made, and identifies it. Written is when it was last made.
	Seq       int64     `json:"seq,omitzero"`
	Written   int64     `json:"written,omitzero"`
	CreatedAt time.Time `json:"created_at,omitzero"`
	Source    string    `json:"source,omitzero"`
	Text      string    `json:"text,omitzero"`
	TextID    int64     `json:"text_id,omitzero"`
	// Sole is true if no other source has stated this text.
	Sole  bool  `json:"sole,omitzero"`
	Trust Trust `json:"trust,omitzero"`
	// Overridden is true if Trust.Base was sent as the confidence.
	Overridden bool `json:"overridden,omitzero"`
	// ExpiresAt is zero for never.
	ExpiresAt time.Time `json:"expires_at,omitzero"`
	// Heard is empty unless the statement was made with several times of observation.
	Heard []Observation `json:"heard,omitzero"`

	Tags       Sent[[]string] `json:"tags,omitzero"`
	Metadata   Sent[Metadata] `json:"metadata,omitzero"`
	Claim      Sent[Claim]    `json:"claim,omitzero"`
	Parents    []int64        `json:"parents,omitzero"`
	Supersedes []int64        `json:"supersedes,omitzero"`
	// SupersedesSince has an item for each of Supersedes, unless format 1 stored those.
	SupersedesSince []Observation `json:"supersedes_since,omitzero"`
	Speech          Speech        `json:"speech,omitzero"`
	Supports        []Support     `json:"supports,omitzero"`

	// Events are its entries in the history, which therefore go when it goes.
	Events []Event `json:"events,omitzero"`

	// The rest is computed, and stored so that a write can do without the other statements. A trail has none of it.

	// Key is a digest of the text. Unless this is the text's first statement, a colon and the source follow.
	Key string `json:"-"`
	// Debut is true on the first statement that its source made about the memory.
	Debut bool `json:"-"`
	// Tally is set on the first statement of a text that has several.
	Tally *Tally `json:"-"`
}

// Amendments are the changes to a memory that no source made.
type Amendments struct {
	Tags     Sent[[]string] `json:"tags,omitzero"`
	Metadata Sent[Metadata] `json:"metadata,omitzero"`
	Events   []Event        `json:"events,omitzero"`
}

// Record is a memory with everything that it is computed from, or if it comes
// from Head.Open, with the part of that which a write needs.
type Record struct {
	Memory
	// Statements are in the order of their Seq.
	Statements []Statement
	Amendments Amendments
	// Trail marks what is left of a deleted memory that has descendants: its
	// serial, and of each statement only the source and the links.
	Trail bool
	// HasChildren is true if a memory or a trail derives from this one.
	HasChildren bool

	// part is nil on a whole record.
	part           *part
	stored         []Statement
	storedVersions []Version
}

func findStatement(statements []Statement, seq int64) (int, bool) {
	return slices.BinarySearchFunc(statements, seq, func(s Statement, seq int64) int { return cmp.Compare(s.Seq, seq) })
}

// Link is a memory's tie to a parent.
type Link struct {
	Parent int64
	// SoleSource is the source that named the parent, or "" if several did.
	SoleSource string
}

// Links returns the parents of all statements, in the order they were first named.
func (r *Record) Links() []Link {
	var links []Link
	position := map[int64]int{}
	for _, s := range r.Statements {
		for _, parent := range s.Parents {
			if i, seen := position[parent]; !seen {
				position[parent] = len(links)
				links = append(links, Link{parent, s.Source})
			} else if links[i].SoleSource != s.Source {
				links[i].SoleSource = ""
			}
		}
	}
	return links
}

// Supersedes returns the memories that the statements of the current text supersede.
func (r *Record) Supersedes() []int64 {
	return lists.Map(r.Supersessions(), func(link Supersession) int64 { return link.Serial })
}

// Supersessions is Supersedes with the time of each link.
func (r *Record) Supersessions() (links []Supersession) {
	if r.part != nil {
		return slices.Clone(r.firstOf(r.TextID).tally().Supersessions)
	}
	for _, s := range r.statementsOf(r.TextID) {
		links = append(links, s.Supersessions()...)
	}
	return earliest(links)
}

// Statement returns the one with a Seq, or nil.
func (r *Record) Statement(seq int64) *Statement {
	if i, found := findStatement(r.Statements, seq); found {
		return &r.Statements[i]
	}
	return nil
}

// Counts reports whether a statement, given by its Seq, is one of the current text.
func (r *Record) Counts(seq int64) bool {
	s := r.Statement(seq)
	return s != nil && s.TextID == r.TextID
}

// Compute brings the Memory up to date with the statements of a whole record.
// Apply comes to the same result one statement at a time.
func (r *Record) Compute() {
	texts := map[int64][]*Statement{}
	for i := range r.Statements {
		s := &r.Statements[i]
		texts[s.TextID] = append(texts[s.TextID], s)
	}
	for i := range r.Statements {
		s := &r.Statements[i]
		s.Sole = len(texts[s.TextID]) == 1
	}
	if r.Trail {
		return
	}

	r.CreatedAt, r.Sources, r.MoreSources = r.Statements[0].CreatedAt, nil, 0
	tags, metadata := r.Amendments.Tags, r.Amendments.Metadata
	listed := map[string]bool{}
	for i := range r.Statements {
		s := &r.Statements[i]
		tags.keepLater(s.Tags)
		metadata.keepLater(s.Metadata)
		s.Debut, s.Tally = !listed[s.Source], nil
		if s.Debut {
			listed[s.Source] = true
			r.addSource(s.Source)
		}
		if first := texts[s.TextID][0]; s == first {
			s.Key = digest(s.Text)
		} else {
			s.Key = laterKey(first.Key, s.Source)
		}
	}
	for _, statements := range texts {
		r.recount(statements)
	}

	r.Tags, r.Metadata = tags.Value, metadata.Value
	r.computeSpeech()
	last := slices.MaxFunc(r.Statements, func(a, b Statement) int { return cmp.Compare(a.Written, b.Written) })
	r.adopt(texts[last.TextID][0])
}

func (m *Memory) addSource(source string) {
	if len(m.Sources) < MaxSources {
		m.Sources = append(m.Sources, source)
	} else {
		m.MoreSources++
	}
}
