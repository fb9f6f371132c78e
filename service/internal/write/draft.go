package write

import (
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/fields"
	"github.com/stemma-memory/stemma/internal/ptr"
	"github.com/stemma-memory/stemma/memory"
)

// Draft is a statement that has passed every check that needs no store.
type Draft struct {
	// Field comes before a field's name in an error, to say which item it is about.
	Field string
	// ID is "" if the statement names no memory.
	ID    string
	Write memory.Write
	// Parents and Supersedes are ids, which a batch looks up.
	Parents, Supersedes []string

	fingerprint     string
	expectedVersion *int
	facts           facts
}

// NewDraft checks a statement that arrives at a time.
func NewDraft(s api.Statement, now time.Time) (Draft, error) {
	parsed, err := fields.ParseStatement(s, now)
	if err != nil {
		return Draft{}, err
	}
	d := Draft{
		ID:              ptr.Or(s.ID, ""),
		Write:           parsed.Write,
		Parents:         s.DerivedFrom,
		Supersedes:      s.Supersedes,
		expectedVersion: s.ExpectedVersion,
		facts:           factsOf(s, parsed, ptr.Or(parsed.Write.ObservedAt, now.UTC())),
	}
	if d.ID == "" {
		d.fingerprint = memory.Fingerprint(s.Text, ptr.Or(d.Write.Metadata, ""))
	}
	return d, nil
}
