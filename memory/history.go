package memory

import (
	"cmp"
	"slices"
	"time"
)

// EventKind says what made a version.
type EventKind string

// The kinds of event.
const (
	Created      EventKind = "created"
	Corroborated EventKind = "corroborated"
	Edited       EventKind = "edited"
	Updated      EventKind = "updated"
	Retracted    EventKind = "retracted"
)

// Event is one version of a memory. It holds no text, so that forgetting a
// statement leaves none behind.
type Event struct {
	Version int       `json:"version,omitzero"`
	Kind    EventKind `json:"kind,omitzero"`
	At      time.Time `json:"at,omitzero"`
	// Source is set on a retraction and TextID on a patch. The events of a
	// statement have the statement's.
	Source string `json:"source,omitzero"`
	TextID int64  `json:"text_id,omitzero"`
}

// HistoryEntry is an event with its source and text filled in.
type HistoryEntry struct {
	Event
	Text string
}

// History returns the versions, oldest first.
func (r *Record) History() []HistoryEntry {
	var entries []HistoryEntry
	texts := map[int64]string{}
	for _, s := range r.Statements {
		texts[s.TextID] = cmp.Or(texts[s.TextID], s.Text)
		for _, e := range s.Events {
			e.Source = s.Source
			entries = append(entries, HistoryEntry{e, s.Text})
		}
	}
	for _, e := range r.Amendments.Events {
		entries = append(entries, HistoryEntry{e, texts[e.TextID]})
	}
	slices.SortFunc(entries, func(a, b HistoryEntry) int { return cmp.Compare(a.Version, b.Version) })
	return entries
}
