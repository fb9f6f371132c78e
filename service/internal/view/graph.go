package view

import (
	"context"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
)

// Node names an entity.
func Node(e knowledge.Entity) api.Node {
	return api.Node{ID: e.ID(), Type: e.Type, Name: e.Name}
}

func evidence(e knowledge.Evidence) api.Evidence {
	return api.Evidence{Meta: e.Meta.JSON(), Sources: e.Sources, Memories: e.Memories, UpdatedAt: e.UpdatedAt}
}

// Entity returns the reply for an entity with its testimonies.
func Entity(entity knowledge.Entity, testimonies []knowledge.Testimony) api.Entity {
	e := knowledge.Merge(testimonies)
	return api.Entity{Node: Node(entity), Aliases: e.Aliases, Evidence: evidence(e)}
}

// Edge returns the reply for a relation with its evidence.
func Edge(r knowledge.Relation, e knowledge.Evidence) api.Edge {
	return api.Edge{
		ID: r.ID(), Rel: r.Rel, Weight: e.Weight, Evidence: evidence(e),
		Source: r.Source.ID(), SourceName: r.Source.Name, SourceType: r.Source.Type,
		Target: r.Target.ID(), TargetName: r.Target.Name, TargetType: r.Target.Type,
	}
}

// Attested returns the reply for a stored edge.
func Attested(e graphrepo.Attested) api.Edge {
	return Edge(e.Relation, knowledge.Merge(e.Testimonies))
}

// ReadEntities reads the entities' evidence.
func ReadEntities(ctx context.Context, r graphrepo.GraphReader, entities []knowledge.Entity) ([]api.Entity, error) {
	if len(entities) == 0 {
		return []api.Entity{}, nil
	}
	testimonies, err := r.Testimonies(ctx, lists.Distinct(lists.Map(entities, knowledge.Entity.Key)))
	return lists.Map(entities, func(e knowledge.Entity) api.Entity { return Entity(e, testimonies[e.Key()]) }), err
}

// ReadEdges reads relations with their evidence.
func ReadEdges(ctx context.Context, r graphrepo.GraphReader, keys []string) (map[string]api.Edge, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	found, err := r.Relations(ctx, nil, lists.Distinct(keys))
	edges := make(map[string]api.Edge, len(found))
	for _, e := range found {
		edges[e.Key()] = Attested(e)
	}
	return edges, err
}

// PickEdges returns some of the edges, or false if one of them has gone since it was seen.
func PickEdges(edges map[string]api.Edge, wanted []knowledge.Edge) ([]api.Edge, bool) {
	picked := make([]api.Edge, len(wanted))
	for i, e := range wanted {
		var found bool
		if picked[i], found = edges[e.Key()]; !found {
			return nil, false
		}
	}
	return picked, true
}
