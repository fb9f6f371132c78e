package service

import (
	"context"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/knowledge"
)

func presentNode(e knowledge.Entity) api.Node {
	return api.Node{ID: e.ID(), Type: e.Type, Name: e.Name}
}

func presentEvidence(e knowledge.Evidence) api.Evidence {
	return api.Evidence{Meta: e.Meta.JSON(), Sources: e.Sources, Memories: e.Memories, UpdatedAt: e.UpdatedAt}
}

func presentEntity(entity knowledge.Entity, testimonies []knowledge.Testimony) api.Entity {
	e := knowledge.Merge(testimonies)
	return api.Entity{Node: presentNode(entity), Aliases: e.Aliases, Evidence: presentEvidence(e)}
}

func presentEdge(r knowledge.Relation, e knowledge.Evidence) api.Edge {
	return api.Edge{
		ID: r.ID(), Rel: r.Rel, Weight: e.Weight, Evidence: presentEvidence(e),
		Source: r.Source.ID(), SourceName: r.Source.Name, SourceType: r.Source.Type,
		Target: r.Target.ID(), TargetName: r.Target.Name, TargetType: r.Target.Type,
	}
}

func presentAttested(e graphrepo.Attested) api.Edge {
	return presentEdge(e.Relation, knowledge.Merge(e.Testimonies))
}

// presentEntities reads the entities' evidence.
func presentEntities(ctx context.Context, r graphrepo.GraphReader, entities []knowledge.Entity) ([]api.Entity, error) {
	if len(entities) == 0 {
		return []api.Entity{}, nil
	}
	testimonies, err := r.Testimonies(ctx, distinct(mapped(entities, knowledge.Entity.Key)))
	return mapped(entities, func(e knowledge.Entity) api.Entity { return presentEntity(e, testimonies[e.Key()]) }), err
}

// edgesByKey reads relations with their evidence.
func edgesByKey(ctx context.Context, r graphrepo.GraphReader, keys []string) (map[string]api.Edge, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	found, err := r.Relations(ctx, nil, distinct(keys))
	edges := make(map[string]api.Edge, len(found))
	for _, e := range found {
		edges[e.Key()] = presentAttested(e)
	}
	return edges, err
}

// pickEdges returns some of the edges, or false if one of them has gone since it was seen.
func pickEdges(edges map[string]api.Edge, wanted []knowledge.Edge) ([]api.Edge, bool) {
	picked := make([]api.Edge, len(wanted))
	for i, e := range wanted {
		var found bool
		if picked[i], found = edges[e.Key()]; !found {
			return nil, false
		}
	}
	return picked, true
}

func edgeKey(e knowledge.Edge) string { return e.Key() }
