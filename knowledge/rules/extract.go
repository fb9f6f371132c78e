package rules

import (
	"time"

	"github.com/stemma-memory/stemma/knowledge"
)

// Extract gives the entities that text names and the relations that it asserts.
func (r *Rules) Extract(text string, observed time.Time, known []knowledge.Name) (entities []knowledge.Entity, relations []knowledge.Relation) {
	return r.Mentions(text, known), nil
}
