package memory

import (
	"cmp"
	"reflect"
	"slices"
	"time"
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

	Tags       Sent[[]string] `json:"tags,omitzero"`
	Metadata   Sent[Metadata] `json:"metadata,omitzero"`
	Claim      Sent[Claim]    `json:"claim,omitzero"`
	Parents    []int64        `json:"parents,omitzero"`
	Supersedes []int64        `json:"supersedes,omitzero"`

	// Events are its entries in the history, which therefore go when it goes.
	Events []Event `json:"events,omitzero"`
}

// Amendments are the changes to a memory that no source made.
type Amendments struct {
	Tags     Sent[[]string] `json:"tags,omitzero"`
	Metadata Sent[Metadata] `json:"metadata,omitzero"`
	Events   []Event        `json:"events,omitzero"`
}

// Record is a memory with everything that it is computed from.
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

	stored []Statement
}

// Stored notes that the store holds the statements as they are now.
func (r *Record) Stored() { r.stored = slices.Clone(r.Statements) }

// IsNew reports whether the store has yet to see the record.
func (r *Record) IsNew() bool { return r.stored == nil }

// Changes returns the statements to remove from the store, and those to add
// after that. A changed statement is in both.
func (r *Record) Changes() (remove []int64, add []Statement) {
	same := map[int64]bool{}
	for _, s := range r.Statements {
		if i, ok := findStatement(r.stored, s.Seq); ok && reflect.DeepEqual(r.stored[i], s) {
			same[s.Seq] = true
		} else {
			add = append(add, s)
		}
	}
	for _, s := range r.stored {
		if !same[s.Seq] {
			remove = append(remove, s.Seq)
		}
	}
	return remove, add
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
	var serials []int64
	for _, s := range r.Statements {
		if s.TextID == r.TextID {
			serials = union(serials, s.Supersedes)
		}
	}
	return serials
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

// Compute brings the Memory up to date with the statements.
func (r *Record) Compute() {
	voices := map[int64]int{}
	for _, s := range r.Statements {
		voices[s.TextID]++
	}
	for i, s := range r.Statements {
		r.Statements[i].Sole = voices[s.TextID] == 1
	}
	if r.Trail {
		return
	}

	last := slices.MaxFunc(r.Statements, func(a, b Statement) int { return cmp.Compare(a.Written, b.Written) })
	r.TextID, r.CreatedAt = last.TextID, r.Statements[0].CreatedAt
	r.Sources, r.Belief.Corroborations = nil, 0

	tags, metadata := r.Amendments.Tags, r.Amendments.Metadata
	var claim Sent[Claim]
	var trusts []Trust
	listed := map[string]bool{}
	for _, s := range r.Statements {
		tags.keepLater(s.Tags)
		metadata.keepLater(s.Metadata)
		if !listed[s.Source] {
			listed[s.Source] = true
			r.Sources = append(r.Sources, s.Source)
		}
		if s.TextID != r.TextID {
			continue
		}
		if len(trusts) == 0 {
			r.Text = s.Text
		} else if s.Source != r.ID {
			r.Belief.Corroborations++
		}
		claim.keepLater(s.Claim)
		trusts = append(trusts, s.Trust)
	}

	r.Tags, r.Metadata, r.Claim = tags.Value, metadata.Value, nil
	if claim.At > 0 {
		r.Claim = &claim.Value
	}
	r.Fingerprint = Fingerprint(r.Text, r.Metadata)
	r.Rank = rankOf(trusts, r.Belief.Corroborations, last.Written)
	r.Belief.Contenders = contenders(trusts)
}
