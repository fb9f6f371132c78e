package memory

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"

	"github.com/stemma-memory/stemma/internal/problem"
)

// Kind says how a memory came to be.
type Kind string

// The kinds. A note was written directly.
const (
	Note Kind = "note"
	Turn Kind = "turn"
	Fact Kind = "fact"
)

// CheckKind refuses an unknown kind.
func CheckKind(field, name string) error {
	if !slices.Contains([]Kind{Note, Turn, Fact}, Kind(name)) {
		return problem.Invalidf(field, "must be note, turn or fact")
	}
	return nil
}

// Speech is what a statement has from a conversation. That of a note is zero.
type Speech struct {
	Kind Kind `json:"kind,omitzero"`
	// Speaker said the turn, or the turns of the fact.
	Speaker string `json:"speaker,omitzero"`
	// Key is a digest: of a turn's whole message, or of what a fact states or denies.
	Key    string `json:"key,omitzero"`
	Denied bool   `json:"denied,omitzero"`
	// Position and Message are those of a turn's Place.
	Position int    `json:"position,omitzero"`
	Message  string `json:"message,omitzero"`
}

// Kind returns the memory's.
func (m *Memory) Kind() Kind { return cmp.Or(m.Speech.Kind, Note) }

// The speakers that are named after their role, for want of a name.
const (
	DefaultUser      = "user"
	DefaultAssistant = "assistant"
	DefaultTool      = "tool"
)

// Attribution is what comes before a turn's text when it is searched: "Name: ", if its speaker has a name.
func (m *Memory) Attribution() string {
	speaker := m.Speech.Speaker
	if m.Kind() != Turn || speaker == DefaultUser || speaker == DefaultAssistant || speaker == DefaultTool {
		return ""
	}
	return speaker + ": "
}

// SearchText is the text by which the memory is found.
func (m *Memory) SearchText() string { return m.Attribution() + m.Text }

// fingerprint keeps a write without an id from landing on a turn or a fact, and lets a fact be found by its key.
func (m *Memory) fingerprint() string {
	switch m.Kind() {
	case Fact:
		return m.Speech.Key
	case Turn:
		return "turn:" + Fingerprint(m.Text, m.Metadata)
	}
	return Fingerprint(m.Text, m.Metadata)
}

// UserKey is the key of metadata that keeps people's facts apart.
const UserKey = "user_id"

// User returns the metadata's UserKey in canonical JSON, or "".
func (m Metadata) User() string {
	if value := m.decode()[UserKey]; value != nil {
		return canonicalJSON(value)
	}
	return ""
}

// Owner is a digest of a fact's user, by which a store finds one person's facts among many. It is "" for any other memory.
func (m *Memory) Owner() string {
	if m.Kind() != Fact {
		return ""
	}
	return ownerOf(m.Metadata.Values()[UserKey])
}

// Owner returns the Memory.Owner that the filter asks for, or "".
func (f Filter) Owner() string {
	for _, c := range f {
		if c.Key == UserKey {
			return ownerOf(c.OneOf)
		}
	}
	return ""
}

func ownerOf(users []Scalar) string {
	if len(users) != 1 {
		return ""
	}
	return Digest(string(users[0]))
}

// Digest names some strings without showing them.
func Digest(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	return hex.EncodeToString(hash.Sum(nil)[:12])
}

// Place says that a position of a conversation is taken. It outlives the message's
// turns, so that sending them again brings nothing back, and so it holds only digests.
type Place struct {
	// Conversation is a Digest of its id, and Message one of that and the message's id, or "".
	Conversation string `json:"conversation"`
	Position     int    `json:"position"`
	Message      string `json:"message,omitzero"`
	// Turns is how many the message was stored as. Seq is the serial of the first, or any reading of that time.
	Turns int   `json:"turns,omitzero"`
	Seq   int64 `json:"seq"`
}

// TurnID returns the id of the message's n-th turn, counted from 0.
func (p Place) TurnID(n int) string {
	return "turn-" + Digest(p.Conversation, strconv.Itoa(p.Position), strconv.Itoa(n))
}
