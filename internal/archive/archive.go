// Package archive is the format of an export: JSON Lines, each with a type.
// Lines refer to memories and trails by serial, and only to earlier lines.
// It splits a record into lines, joins them again, checks them, and migrates
// those of older formats. It touches no store.
package archive

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

// Version is that of the format that this code writes, and the newest that it reads.
const Version = 1 + len(migrations)

// The types of line, in the order of an export. Memories and trails are mixed, each after its parts.
const (
	TypeHeader     = "header"
	TypePart       = "part"
	TypeCancel     = "cancel"
	TypeMemory     = "memory"
	TypeTrail      = "trail"
	TypeSupersedes = "supersedes"
	TypeAssertion  = "assertion"
	TypePlace      = "place"
	TypeJob        = "job"
	TypeBar        = "bar"
	TypeRecall     = "recall"
	TypeRevoked    = "revoked"
	TypeEnd        = "end"
)

// Header is the first line.
type Header struct {
	Type    string `json:"type"`
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// NewHeader returns the header of today's format.
func NewHeader() Header { return Header{TypeHeader, "stemma", Version} }

// End is the last line, without which an export was cut short.
type End struct {
	Type string `json:"type"`
}

// Revoked is a blocked source.
type Revoked struct {
	Type   string `json:"type"`
	Source string `json:"source"`
}

// Record is a memory or a trail, with only what can't be computed.
type Record struct {
	Type       string             `json:"type"`
	Serial     int64              `json:"serial"`
	ID         string             `json:"id,omitzero"`
	Version    int                `json:"version,omitzero"`
	UpdatedAt  time.Time          `json:"updated_at,omitzero"`
	AccessedAt time.Time          `json:"accessed_at,omitzero"`
	TextSince  int64              `json:"text_since,omitzero"`
	StaleSince int64              `json:"stale_since,omitzero"`
	Statements []memory.Statement `json:"statements"`
	Amendments memory.Amendments  `json:"amendments,omitzero"`
	// Parts is the number of lines before this one that hold the rest of it.
	Parts int `json:"parts,omitzero"`
	// Late is true of a memory that was created while the export ran. An earlier line may have its id.
	Late bool `json:"late,omitzero"`
	// Oversized is true of a memory beyond MaxRecord, which has been read as a trail.
	Oversized bool `json:"-"`
}

// Supersedes has a line of its own, because what it names may come after the memory that says it.
type Supersedes struct {
	Type      string  `json:"type"`
	Memory    int64   `json:"memory"`
	Statement int64   `json:"statement"`
	Older     []int64 `json:"older"`
	// Since is absent if that is the statement's first observation.
	Since memory.Observation `json:"since,omitzero"`
}

// Restore returns the line's record, under a serial and with the parents that locate gives.
func (l *Record) Restore(serial int64, locate func(parent int64) int64) *memory.Record {
	r := &memory.Record{Amendments: l.Amendments, Memory: memory.Memory{
		Serial: serial, ID: l.ID, Version: l.Version, UpdatedAt: l.UpdatedAt.UTC(), TextSince: l.TextSince, StaleSince: l.StaleSince,
		Belief: memory.Belief{AccessedAt: l.AccessedAt.UTC()}, Status: memory.Current,
	}}
	for _, s := range l.Statements {
		parents := s.Parents
		s.Parents, s.Supersedes, s.SupersedesSince = nil, nil, nil
		for _, parent := range parents {
			s.Parents = append(s.Parents, locate(parent))
		}
		s.Supports = slices.Clone(s.Supports)
		for i := range s.Supports {
			s.Supports[i].Turns = lists.Map(s.Supports[i].Turns, locate)
		}
		r.Statements = append(r.Statements, s)
	}
	if l.Type == TypeTrail {
		r.Bury()
	}
	r.Compute()
	return r
}

// Entity is a typed name.
type Entity struct {
	Type string `json:"type"`
	Name string `json:"name"`
}

// Assertion is one of an entity or, with Rel and Target, of a relation.
type Assertion struct {
	Type      string          `json:"type"`
	Seq       int64           `json:"seq"`
	At        time.Time       `json:"at"`
	Source    string          `json:"source,omitzero"`
	Memory    int64           `json:"memory,omitzero"`
	Statement int64           `json:"statement,omitzero"`
	Entity    Entity          `json:"entity"`
	Rel       string          `json:"rel,omitzero"`
	Target    Entity          `json:"target,omitzero"`
	Weight    float64         `json:"weight,omitzero"`
	Aliases   []string        `json:"aliases,omitempty"`
	Meta      json.RawMessage `json:"meta,omitempty"`
	Said      Said            `json:"said,omitzero"`
	Since     time.Time       `json:"since,omitzero"`
	// Merge is true if it says that Entity is Target.
	Merge bool `json:"merge,omitzero"`
}

// Said is what an assertion's speaker called the ends that the line spells otherwise.
type Said struct {
	Entity Words `json:"entity,omitzero"`
	Target Words `json:"target,omitzero"`
}

// Words name an entity. A bare name or an id has no type.
type Words struct {
	Type string `json:"type,omitzero"`
	Name string `json:"name"`
}

// LineOf returns an assertion's line.
func LineOf(a knowledge.Assertion) Assertion {
	return Assertion{
		TypeAssertion, a.Seq, a.At, a.Source, a.Memory, a.Statement,
		Entity(a.Subject.Source), a.Subject.Rel, Entity(a.Subject.Target), a.Weight, a.Aliases, json.RawMessage(a.Meta),
		Said{Words(a.Said.Source), Words(a.Said.Target)}, a.Since, a.Merge,
	}
}

// Restore returns the line's assertion, as one of a current text that does not know its memory's id.
func (l *Assertion) Restore() knowledge.Assertion {
	return knowledge.Assertion{
		Testimony: knowledge.Testimony{Seq: l.Seq, At: l.At.UTC(), Source: l.Source, Meta: memory.Metadata(l.Meta), Aliases: l.Aliases, Weight: l.Weight},
		Memory:    l.Memory, Statement: l.Statement, Active: !l.Merge, Since: l.Since.UTC(), Merge: l.Merge,
		Subject: knowledge.Relation{Source: knowledge.Entity(l.Entity), Rel: l.Rel, Target: knowledge.Entity(l.Target)},
		Said:    knowledge.Relation{Source: knowledge.Entity(l.Said.Entity), Target: knowledge.Entity(l.Said.Target)},
	}
}
