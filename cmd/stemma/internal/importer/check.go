package importer

import (
	"cmp"
	"errors"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

// The service's limits that no shared check covers.
const (
	maxBody   = 16 << 20
	clockSkew = 5 * time.Minute
)

// checkStatement refuses what the service would, before any of the file is sent.
func checkStatement(m api.Statement) error {
	_, err := parseObject("metadata", m.Metadata)
	err = cmp.Or(
		text.Check("text", m.Text, text.MaxText),
		ifSet("id", m.ID, text.CheckID),
		ifSet("source_id", m.SourceID, text.CheckID),
		ifSet("source_type", m.SourceType, memory.CheckSourceType),
		text.CheckShare("confidence", m.Confidence),
		text.CheckEach("tags", m.Tags, text.CheckName),
		text.CheckEach("derived_from", m.DerivedFrom, text.CheckID),
		text.CheckEach("supersedes", m.Supersedes, text.CheckID),
		text.CheckEach("entities", m.Entities, func(field string, e api.EntityFact) error { return checkEntity(field+".", e) }),
		text.CheckEach("relations", m.Relations, func(field string, r api.RelationFact) error { return checkRelation(field+".", r) }),
		err)
	if m.Claim != nil {
		err = cmp.Or(err, (&memory.Claim{Key: m.Claim.Key, Value: m.Claim.Value}).Check())
	}
	if m.ExpectedVersion != nil && *m.ExpectedVersion < 0 {
		err = cmp.Or(err, errors.New("expected_version: is negative; leave it out, or give 0 for a new memory"))
	}
	return err
}

func ifSet(field string, value *string, check func(field, value string) error) error {
	if value == nil {
		return nil
	}
	return check(field, *value)
}

func checkEntity(prefix string, e api.EntityFact) error {
	_, err := parseObject("meta", e.Meta)
	return problem.Within(prefix, cmp.Or(
		text.CheckName("name", e.Name), knowledge.CheckType("type", e.Type), text.CheckEach("aliases", e.Aliases, text.CheckName), err))
}

func checkRelation(prefix string, r api.RelationFact) error {
	_, err := parseObject("meta", r.Meta)
	return problem.Within(prefix, cmp.Or(
		knowledge.CheckReference("source", r.Source), text.CheckName("rel", r.Rel), knowledge.CheckReference("target", r.Target),
		text.CheckShare("weight", r.Weight), err))
}
