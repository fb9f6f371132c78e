package importer

import (
	"cmp"
	"fmt"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/fields"
	"github.com/stemma-memory/stemma/internal/text"
)

// maxBody is the largest request that the service reads.
const maxBody = 16 << 20

// maxUser is the longest name of a user that it takes, in bytes.
const maxUser = 200

// checkStatement refuses what the service would, before any of the file is sent.
func checkStatement(m api.Statement) error {
	m.ObservedAt = nil // The stage checks it, once the file has shown the order of day and month.
	_, err := fields.ParseStatement(m, time.Time{})
	err = cmp.Or(err, checkJSON("metadata", m.Metadata))
	for i, e := range m.Entities {
		err = cmp.Or(err, checkJSON(fields.Prefix("entities", i)+"meta", e.Meta))
	}
	for i, r := range m.Relations {
		err = cmp.Or(err, checkJSON(fields.Prefix("relations", i)+"meta", r.Meta))
	}
	return err
}

func checkEntity(e api.EntityFact) error {
	_, err := fields.ParseEntity("", e)
	return cmp.Or(err, checkJSON("meta", e.Meta))
}

func checkRelation(r api.RelationFact) error {
	_, err := fields.ParseRelation("", r)
	return cmp.Or(err, checkJSON("meta", r.Meta))
}

// checkJSON does for one object what the service does for a whole request body.
func checkJSON(field string, object api.Object) error {
	if err := text.CheckJSON(object); err != nil {
		return fmt.Errorf("%s: %w", field, err)
	}
	return nil
}
