// Package memory holds memories and their rules. It does no I/O, and is handed
// the time.
//
// Everything that happens in a namespace is ordered by its clock, a counter
// that only grows. A memory's serial is the reading at its creation, so a new
// memory that reuses an id shares nothing with the old one.
//
// The JSON names here are part of the stored format.
package memory

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/internal/text"
)

// MaxSources is the most sources that a Memory lists.
const MaxSources = text.MaxItems

// Memory is what a Record's statements add up to. It is stored beside them, so
// that a read needs one lookup.
type Memory struct {
	Serial    int64
	ID        string
	Version   int
	CreatedAt time.Time
	UpdatedAt time.Time

	Text string
	// TextID tells the memory's texts apart without revealing them.
	TextID int64
	// TextSince is when the current text became current.
	TextSince int64
	// Fingerprint finds the memories with this text and metadata.
	Fingerprint string

	Tags     []string
	Metadata Metadata
	Speech   Speech
	// Quotes are the latest of a fact.
	Quotes []Quote
	Claim  *Claim
	// Sources are the first MaxSources that made a statement, and MoreSources counts the others.
	Sources     []string
	MoreSources int
	Belief      Belief
	Rank        Rank
	// Sightings are those of the current text, in order. A memory without a claim
	// keeps only the first, and none has any if its Rank says all.
	Sightings []Sighting

	// Parents are those that have not been deleted.
	Parents  []Ref
	Status   Status
	Timeline Timeline
	// Replacing are the memories that it supersedes. Replacements are those that
	// supersede it, or the one that outranked it. Neither has any that are deleted.
	Replacing, Replacements []Ref
	// StaleSince is when an ancestor was last edited, and UnderminedSince when the latest that is outdated became so.
	StaleSince, UnderminedSince int64
	// Revision is when the index last had to change for this memory.
	Revision int64
	// Pending is true until the index has that revision.
	Pending bool
}

// Stale reports whether an ancestor was edited, or replaced by another memory, after the text was written.
func (m *Memory) Stale() bool { return max(m.StaleSince, m.UnderminedSince) > m.TextSince }

// TagKeys returns the tags in the form in which they are compared.
func (m *Memory) TagKeys() []string {
	keys := make([]string, len(m.Tags))
	for i, tag := range m.Tags {
		keys[i] = text.Canonical(tag)
	}
	return keys
}

// Fingerprint identifies a text with its metadata.
func Fingerprint(content string, metadata Metadata) string {
	sum := sha256.Sum256([]byte(metadata.Canonical() + "\n" + text.Canonical(content)))
	return hex.EncodeToString(sum[:12])
}

// Absorbs reports whether a write without an id is about this memory.
func (m *Memory) Absorbs(fingerprint string, parents []int64) bool {
	if m.Status == Superseded || m.Fingerprint != fingerprint || len(m.Parents) != len(parents) {
		return false
	}
	return !slices.ContainsFunc(m.Parents, func(p Ref) bool { return !slices.Contains(parents, p.Serial) })
}

// union appends the items that list lacks, without writing to list's array.
func union[T comparable](list, items []T) []T {
	list = slices.Clip(list)
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
