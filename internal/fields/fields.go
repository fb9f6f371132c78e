// Package fields holds the checks of a write that need no store, and turns what
// passes them into domain values. The service and the importer both call it, so
// a file is refused for the reasons that its requests would be. It does no I/O.
package fields

import (
	"cmp"
	"fmt"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/ptr"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

// ClockSkew is how far ahead of the server's clock observed_at may be.
const ClockSkew = 5 * time.Minute

// Statement is what a valid api.Statement says.
type Statement struct {
	// Write lacks the links, whose ids only a store can resolve.
	Write memory.Write
	// Entities and Relations are in the order in which they were sent.
	Entities, Relations []knowledge.Assertion
}

// ParseStatement checks a statement that arrives at now.
func ParseStatement(s api.Statement, now time.Time) (Statement, error) {
	write, err := ParseOrigin(s.Origin, now)
	if err != nil {
		return Statement{}, err
	}
	write.Tags, write.Metadata, err = ParsePatch(api.Patch{Tags: s.Tags, Metadata: s.Metadata, ExpectedVersion: s.ExpectedVersion})
	if err != nil {
		return Statement{}, err
	}
	if write.Lifetime, err = ParseLifetime(s.Lifetime); err != nil {
		return Statement{}, err
	}
	write.Text = s.Text
	write.Confidence = s.Confidence
	err = cmp.Or(
		text.Check("text", s.Text, text.MaxText),
		text.CheckOptional("id", s.ID, text.CheckID),
		text.CheckShare("confidence", s.Confidence),
		text.CheckEach("derived_from", s.DerivedFrom, text.CheckID),
		text.CheckEach("supersedes", s.Supersedes, text.CheckID),
	)
	if s.Claim != nil {
		write.Claim = &memory.Claim{Key: s.Claim.Key, Value: s.Claim.Value}
		err = cmp.Or(err, write.Claim.Check())
	}
	if err != nil {
		return Statement{}, err
	}
	entities, err := ParseEach("entities", s.Entities, ParseEntity)
	if err != nil {
		return Statement{}, err
	}
	relations, err := ParseEach("relations", s.Relations, ParseRelation)
	if err != nil {
		return Statement{}, err
	}
	return Statement{Write: write, Entities: entities, Relations: relations}, nil
}

// ParseOrigin checks who says something and when. It returns a write with no content.
func ParseOrigin(o api.Origin, now time.Time) (memory.Write, error) {
	err := cmp.Or(
		text.CheckOptional("source_id", o.SourceID, text.CheckID),
		text.CheckOptional("source_type", o.SourceType, memory.CheckSourceType),
	)
	if err != nil {
		return memory.Write{}, err
	}
	observed, err := ParseObserved("observed_at", o.ObservedAt, now, time.UTC)
	if err != nil {
		return memory.Write{}, err
	}
	return memory.Write{
		Source:     ptr.Or(o.SourceID, ""),
		SourceType: memory.SourceType(ptr.Or(o.SourceType, "")),
		Explicit:   o.IsExplicit,
		ObservedAt: observed,
	}, nil
}

// ParseObserved checks when something was learnt, if that was sent. A bare date is in zone.
func ParseObserved(field string, value *string, now time.Time, zone *time.Location) (*time.Time, error) {
	observed, err := text.ParseOptionalTime(field, value, zone)
	if err == nil && observed != nil && observed.After(now.Add(ClockSkew)) {
		err = problem.Invalidf(field, "is more than five minutes ahead of the server's clock (%s); send when it was learnt", now.UTC().Format(time.RFC3339))
	}
	return observed, err
}

// ParseLifetime checks how long a statement counts.
func ParseLifetime(l api.Lifetime) (lifetime memory.Lifetime, err error) {
	lifetime.Durable = l.Durable
	switch {
	case ptr.Or(l.ExpiresAt, "") == "never":
		lifetime.ExpiresAt = &time.Time{}
	case l.ExpiresAt != nil:
		lifetime.ExpiresAt, err = text.ParseOptionalTime("expires_at", l.ExpiresAt, time.UTC)
		if err == nil && (lifetime.ExpiresAt.Year() < 1970 || lifetime.ExpiresAt.UTC().Year() > 9999) {
			err = problem.Invalidf("expires_at", "must be in the years 1970 to 9999; send never for no expiry")
		}
	}
	return lifetime, err
}

// ParsePatch checks the fields that a statement and a patch share. What was not sent stays nil.
func ParsePatch(p api.Patch) (tags []string, metadata *memory.Metadata, err error) {
	if ptr.Or(p.ExpectedVersion, 0) < 0 {
		return nil, nil, problem.Invalidf("expected_version", "is negative; send the version that you read, or 0 for a new memory")
	}
	if err := text.CheckEach("tags", p.Tags, text.CheckName); err != nil {
		return nil, nil, err
	}
	if p.Tags != nil {
		tags = text.Distinct(p.Tags)
	}
	if p.Metadata == nil {
		return tags, nil, nil
	}
	parsed, err := memory.ParseMetadata("metadata", p.Metadata)
	return tags, &parsed, err
}

// ParseEntity checks an entity. The prefix comes before a field's name in an
// error. The assertion lacks its speaker.
func ParseEntity(prefix string, e api.EntityFact) (knowledge.Assertion, error) {
	meta, metaErr := parseMeta(e.Meta)
	err := cmp.Or(
		knowledge.CheckType("type", e.Type),
		text.CheckName("name", e.Name),
		text.CheckEach("aliases", e.Aliases, text.CheckName),
		metaErr,
	)
	var a knowledge.Assertion
	if err != nil {
		return a, problem.Within(prefix, err)
	}
	a.Subject.Source = knowledge.Entity{Type: e.Type, Name: e.Name}
	a.Aliases = text.Distinct(e.Aliases)
	a.Meta = meta
	return a, nil
}

// ParseRelation is ParseEntity for a relation. The assertion also lacks its
// ends, which only a store can resolve.
func ParseRelation(prefix string, r api.RelationFact) (knowledge.Assertion, error) {
	meta, metaErr := parseMeta(r.Meta)
	err := cmp.Or(
		knowledge.CheckReference("source", r.Source),
		text.CheckName("rel", r.Rel),
		knowledge.CheckReference("target", r.Target),
		text.CheckShare("weight", r.Weight),
		metaErr,
	)
	var a knowledge.Assertion
	if err != nil {
		return a, problem.Within(prefix, err)
	}
	a.Subject.Rel = r.Rel
	a.Weight = ptr.Or(r.Weight, 1)
	a.Meta = meta
	return a, nil
}

func parseMeta(meta api.Object) (memory.Metadata, error) {
	if meta == nil {
		return "", nil
	}
	return memory.ParseMetadata("meta", meta)
}

// ParseEach bounds a list field and parses its items, each with its Prefix.
func ParseEach[T, V any](field string, items []T, parse func(prefix string, item T) (V, error)) ([]V, error) {
	if err := text.CheckCount(field, len(items)); err != nil {
		return nil, err
	}
	parsed := make([]V, len(items))
	for i, item := range items {
		value, err := parse(Prefix(field, i), item)
		if err != nil {
			return nil, err
		}
		parsed[i] = value
	}
	return parsed, nil
}

// Prefix is what comes before the name of a field of a list's item, as in "entities[2].".
func Prefix(list string, i int) string { return fmt.Sprintf("%s[%d].", list, i) }
