package view

import (
	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
)

// Node names an entity.
func Node(e knowledge.Entity) api.Node {
	return api.Node{ID: e.ID(), Type: e.Type, Name: e.Name}
}

func edge(r knowledge.Relation, weight float64, e api.Evidence) api.Edge {
	return api.Edge{
		ID: r.ID(), Rel: r.Rel, Weight: weight, Evidence: e, Status: "current", Valid: []api.Period{},
		Source: r.Source.ID(), SourceName: r.Source.Name, SourceType: r.Source.Type,
		Target: r.Target.ID(), TargetName: r.Target.Name, TargetType: r.Target.Type,
	}
}

// Unstored returns the subjects of assertions that have no speaker and are not in the store.
func Unstored(assertions []knowledge.Assertion) api.Facts {
	facts := api.Facts{Entities: []api.Entity{}, Relations: []api.Edge{}}
	for _, a := range assertions {
		e := api.Evidence{Meta: a.Meta.JSON(), Sources: []string{}, Memories: []string{}, UpdatedAt: a.At}
		if a.IsRelation() {
			facts.Relations = append(facts.Relations, edge(a.Shown(), a.Weight, e))
		} else {
			facts.Entities = append(facts.Entities, api.Entity{Node: Node(a.Shown().Source), Aliases: lists.Map(a.Aliases, lists.Itself), Evidence: e})
		}
	}
	return facts
}

// Assertion returns one item of a subject's evidence. It takes the ids of relations by their keys.
func Assertion(a knowledge.Assertion, relationIDs map[string]string) api.Assertion {
	reply := api.Assertion{SourceID: a.Source, MemoryID: a.MemoryID, Meta: a.Meta.JSON(), Aliases: a.Aliases, AssertedAt: a.At}
	if a.IsRelation() {
		reply.RelationID = relationIDs[a.Key()]
		reply.Weight = &a.Weight
	}
	return reply
}
