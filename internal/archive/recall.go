package archive

import (
	"cmp"
	"time"

	"github.com/stemma-memory/stemma/internal/text"
)

// Recall is the record of a search.
type Recall struct {
	Type      string      `json:"type"`
	ID        string      `json:"id"`
	At        time.Time   `json:"at"`
	Reference string      `json:"reference,omitzero"`
	Hits      []RecallHit `json:"hits"`
}

// RecallHit names a memory by its serial. The file lacks one that has been forgotten.
type RecallHit struct {
	Serial  int64   `json:"serial"`
	Version int     `json:"version"`
	Score   float64 `json:"score"`
}

func (l *Recall) check() error {
	return cmp.Or(text.CheckID("id", l.ID), unless(storable(l.At), "at"), text.CheckUnlessEmpty("reference", l.Reference, text.CheckName))
}
