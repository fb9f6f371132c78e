// Package facts finds what people say about themselves and those close to them,
// in English and Chinese, and words it as sentences that stand alone. Its
// vocabulary and its patterns are data. It does no I/O, and is handed the time.
package facts

import (
	"time"

	"github.com/stemma-memory/stemma/knowledge"
)

// Turn is what a user said.
type Turn struct {
	Text string
	// Previous is the turn before it, if another speaker said that. It may hold a question that Text answers.
	Previous string
	// At is when it was said, in the speaker's time zone.
	At time.Time
}

// Span is a part of a text, in bytes.
type Span struct{ From, To int }

// Relative is someone close to the speaker. The zero Relative is the speaker.
type Relative struct {
	// Kind is a word such as "sister", and Name is "" if none was given.
	Kind, Name string
}

// Finding is one thing that a turn states or denies.
type Finding struct {
	About     Relative
	Predicate string
	Value     string
	Denied    bool
	// Chinese says in which language its sentence is worded.
	Chinese bool
	// When is the day or the days of a plan, and otherwise zero. Until is exclusive.
	When, Until time.Time
	// Quote is in the turn's Text. Question is in its Previous, and is empty unless the finding answers that.
	Quote, Question Span
}

// Fact is a finding as it is stored.
type Fact struct {
	Text string
	// Key is the same for a speaker's statements and denials of one thing, in either language.
	Key    string
	Denied bool
	// ClaimKey is "" unless the fact has one value at a time. It names the relative and the predicate, and not the speaker.
	ClaimKey, ClaimValue string
	Tags                 []string
	Durable              bool
	// ExpiresAt is zero for never.
	ExpiresAt time.Time
	// Relations are what it asserts in the graph. A plain denial has none.
	Relations []knowledge.Relation
}

// Predicate is a word of the vocabulary.
type Predicate struct {
	Name string
	// Meaning tells a language model when to use it, and what its value is.
	Meaning         string
	Topic           string
	Single, Durable bool
	// Dated is true if a finding of it needs When and Until.
	Dated bool
}

// Person is the entity that stands for a speaker.
func Person(speaker string) knowledge.Entity { return knowledge.Entity{Type: "person", Name: speaker} }
