package write

import (
	"cmp"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/ptr"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
)

// clockSkew is how far ahead of the server's clock observed_at may be.
const clockSkew = 5 * time.Minute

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
func NewDraft(s api.Statement, now time.Time) (d Draft, err error) {
	if d.Write, err = parseOrigin(s.Origin, now); err != nil {
		return d, err
	}
	if d.Write.Tags, d.Write.Metadata, err = parseDetails(api.Patch{Tags: s.Tags, Metadata: s.Metadata, ExpectedVersion: s.ExpectedVersion}); err != nil {
		return d, err
	}
	err = cmp.Or(
		text.Check("text", s.Text, text.MaxText),
		text.CheckOptional("id", s.ID, text.CheckID),
		text.CheckShare("confidence", s.Confidence),
		text.CheckEach("derived_from", s.DerivedFrom, text.CheckID),
		text.CheckEach("supersedes", s.Supersedes, text.CheckID),
	)
	if s.Claim != nil {
		d.Write.Claim = &memory.Claim{Key: s.Claim.Key, Value: s.Claim.Value}
		err = cmp.Or(err, d.Write.Claim.Check())
	}
	if err != nil {
		return d, err
	}

	d.ID = ptr.Or(s.ID, "")
	d.Parents = s.DerivedFrom
	d.Supersedes = s.Supersedes
	d.expectedVersion = s.ExpectedVersion
	d.Write.Text = s.Text
	d.Write.Confidence = s.Confidence
	if d.ID == "" {
		d.fingerprint = memory.Fingerprint(s.Text, ptr.Or(d.Write.Metadata, ""))
	}
	d.facts, err = factsOf(s, ptr.Or(d.Write.ObservedAt, now.UTC()))
	return d, err
}

func parseOrigin(o api.Origin, now time.Time) (memory.Write, error) {
	w := memory.Write{Source: ptr.Or(o.SourceID, ""), SourceType: memory.SourceType(ptr.Or(o.SourceType, "")), Explicit: o.IsExplicit}
	err := cmp.Or(text.CheckOptional("source_id", o.SourceID, text.CheckID), text.CheckOptional("source_type", o.SourceType, memory.CheckSourceType))
	if err != nil {
		return w, err
	}
	if w.ObservedAt, err = text.ParseOptionalTime("observed_at", o.ObservedAt); err != nil {
		return w, err
	}
	if w.ObservedAt != nil && w.ObservedAt.After(now.Add(clockSkew)) {
		return w, problem.Invalidf("observed_at", "is more than five minutes ahead of the server's clock (%s); send when it was learnt",
			now.UTC().Format(time.RFC3339))
	}
	return w, nil
}

// parseDetails checks the fields that a write and a patch share. What was not sent stays nil.
func parseDetails(p api.Patch) (tags []string, metadata *memory.Metadata, err error) {
	if ptr.Or(p.ExpectedVersion, 0) < 0 {
		return nil, nil, problem.Invalidf("expected_version", "is negative; send the version that you read, or 0 for a new memory")
	}
	if err := text.CheckEach("tags", p.Tags, text.CheckName); err != nil {
		return nil, nil, err
	}
	if p.Tags != nil {
		tags = text.Distinct(p.Tags)
	}
	if p.Metadata != nil {
		metadata = new(memory.Metadata)
		*metadata, err = memory.ParseMetadata("metadata", p.Metadata)
	}
	return tags, metadata, err
}
