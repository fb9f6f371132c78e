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

// Version is an event as a store keeps it, apart from its statement, so that a
// page of history can be read alone. Its Source is filled in.
type Version struct {
	Event
	// Statement is the Seq of the one that it belongs to, or 0 for an amendment.
	Statement int64
	// TextFrom is the Seq of the statement whose text it shows, or 0 for none.
	TextFrom int64
}

// versions returns those of the events that the record holds, oldest first.
func (r *Record) versions() []Version {
	var versions []Version
	firsts := map[int64]int64{}
	for _, s := range r.Statements {
		if len(r.Amendments.Events) > 0 {
			firsts[s.TextID] = cmp.Or(firsts[s.TextID], s.Seq)
		}
		for _, e := range s.Events {
			e.Source = s.Source
			versions = append(versions, Version{e, s.Seq, s.Seq})
		}
	}
	for _, e := range r.Amendments.Events {
		versions = append(versions, Version{e, 0, firsts[e.TextID]})
	}
	slices.SortStableFunc(versions, byVersion)
	return versions
}

func byVersion(a, b Version) int { return cmp.Compare(a.Version, b.Version) }

// Assemble completes a whole record that a store has read: it puts the
// statements in order, gives them their events, and notes that all is stored.
func (r *Record) Assemble(versions []Version) {
	slices.SortFunc(r.Statements, bySeq)
	slices.SortStableFunc(versions, byVersion)
	for _, v := range versions {
		if v.Statement == 0 {
			r.Amendments.Events = append(r.Amendments.Events, v.Event)
		} else if s := r.Statement(v.Statement); s != nil {
			v.Source = ""
			s.Events = append(s.Events, v.Event)
		}
	}
	r.Stored()
}

// History returns the versions, oldest first.
func (r *Record) History() []HistoryEntry {
	var entries []HistoryEntry
	for _, v := range r.versions() {
		entry := HistoryEntry{Event: v.Event}
		if s := r.Statement(v.TextFrom); s != nil {
			entry.Text = s.Text
		}
		entries = append(entries, entry)
	}
	return entries
}
