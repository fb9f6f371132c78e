package service

import (
	"cmp"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
)

// clockSkew is how far ahead of the server's clock observed_at may be.
const clockSkew = 5 * time.Minute

// draft is a statement that has passed every check that needs no store.
type draft struct {
	// field comes before a field's name in an error, to say which item it is about.
	field               string
	id                  string
	fingerprint         string
	write               memory.Write
	parents, supersedes []string
	expectedVersion     *int
	facts               facts
}

func newDraft(s api.Statement, now time.Time) (d draft, err error) {
	if d.write, err = parseOrigin(s.Origin, now); err != nil {
		return d, err
	}
	if d.write.Tags, d.write.Metadata, err = parseDetails(api.Patch{Tags: s.Tags, Metadata: s.Metadata, ExpectedVersion: s.ExpectedVersion}); err != nil {
		return d, err
	}
	err = cmp.Or(
		text.Check("text", s.Text, text.MaxText),
		checkOptional("id", s.ID, text.CheckID),
		text.CheckShare("confidence", s.Confidence),
		text.CheckEach("derived_from", s.DerivedFrom, text.CheckID),
		text.CheckEach("supersedes", s.Supersedes, text.CheckID),
	)
	if s.Claim != nil {
		d.write.Claim = &memory.Claim{Key: s.Claim.Key, Value: s.Claim.Value}
		err = cmp.Or(err, d.write.Claim.Check())
	}
	if err != nil {
		return d, err
	}

	d.id, d.parents, d.supersedes, d.expectedVersion = or(s.ID, ""), s.DerivedFrom, s.Supersedes, s.ExpectedVersion
	d.write.Text, d.write.Confidence = s.Text, s.Confidence
	if d.id == "" {
		d.fingerprint = memory.Fingerprint(s.Text, or(d.write.Metadata, ""))
	}
	d.facts, err = factsOf(s, or(d.write.ObservedAt, now.UTC()))
	return d, err
}

func parseOrigin(o api.Origin, now time.Time) (memory.Write, error) {
	w := memory.Write{Source: or(o.SourceID, ""), SourceType: memory.SourceType(or(o.SourceType, "")), Explicit: o.IsExplicit}
	err := cmp.Or(checkOptional("source_id", o.SourceID, text.CheckID), checkOptional("source_type", o.SourceType, memory.CheckSourceType))
	if err != nil {
		return w, err
	}
	if w.ObservedAt, err = parseOptionalTime("observed_at", o.ObservedAt); err != nil {
		return w, err
	}
	if w.ObservedAt != nil && w.ObservedAt.After(now.Add(clockSkew)) {
		return w, problem.Invalidf("observed_at", "is more than five minutes ahead of the server's clock (%s); send when it was learnt",
			now.UTC().Format(time.RFC3339))
	}
	return w, nil
}

func parseOptionalTime(field string, s *string) (*time.Time, error) {
	if s == nil {
		return nil, nil
	}
	t, err := text.ParseTime(field, *s)
	return &t, err
}

// parseDetails checks the fields that a write and a patch share. What was not sent stays nil.
func parseDetails(p api.Patch) (tags []string, metadata *memory.Metadata, err error) {
	if or(p.ExpectedVersion, 0) < 0 {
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
