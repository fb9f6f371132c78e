package record

import (
	"cmp"
	"context"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

func errNoSuch(what, id string) error {
	return problem.New(problem.NotFound, "id: this namespace has no %s %q; check the id and the namespace", what, id)
}

// FindMemory returns the memory with an id, or a refusal.
func FindMemory(ctx context.Context, r graphrepo.MemoryReader, id string) (*memory.Memory, error) {
	if err := text.CheckID("id", id); err != nil {
		return nil, err
	}
	found, err := r.Named(ctx, []string{id}, nil)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, errNoSuch("memory", id)
	}
	return &found[0], nil
}

// FindSerial is FindMemory for a caller that needs only the serial.
func FindSerial(ctx context.Context, r graphrepo.MemoryReader, id string) (int64, error) {
	if err := text.CheckID("id", id); err != nil {
		return 0, err
	}
	found, err := r.Refs(ctx, []string{id}, nil)
	if len(found) == 0 {
		return 0, cmp.Or(err, errNoSuch("memory", id))
	}
	return found[0].Serial, nil
}

// RecordsBySerial returns those of the memories and trails that exist.
func RecordsBySerial(ctx context.Context, r graphrepo.MemoryReader, serials []int64) (map[int64]*memory.Record, error) {
	bySerial := map[int64]*memory.Record{}
	if len(serials) == 0 {
		return bySerial, nil
	}
	records, err := r.Records(ctx, lists.Distinct(serials))
	for _, rec := range records {
		bySerial[rec.Serial] = rec
	}
	return bySerial, err
}

// FindSource returns the source with an id, or a refusal.
func FindSource(ctx context.Context, r graphrepo.SourceReader, id string) (graphrepo.Source, error) {
	if err := text.CheckID("id", id); err != nil {
		return graphrepo.Source{}, err
	}
	source, err := r.Source(ctx, id)
	if source == nil {
		return graphrepo.Source{}, cmp.Or(err, errNoSuch("source", id))
	}
	return *source, nil
}

// FindEntity returns the entity with an id or the one that it is merged into, or a refusal.
func FindEntity(ctx context.Context, r graphrepo.GraphReader, id string) (knowledge.Entity, error) {
	name, err := FindName(ctx, r, id)
	return cmp.Or(name.Into, name.Entity), err
}

// FindName returns the name of the entity with an id, or a refusal.
func FindName(ctx context.Context, r graphrepo.GraphReader, id string) (knowledge.Name, error) {
	if err := text.CheckID("id", id); err != nil {
		return knowledge.Name{}, err
	}
	names, err := r.Names(ctx, []string{id}, nil, nil)
	if len(names) == 0 {
		return knowledge.Name{}, cmp.Or(err, errNoSuch("entity", id))
	}
	return names[0], nil
}

// FindRelation returns the relation with an id, or a refusal.
func FindRelation(ctx context.Context, r graphrepo.GraphReader, id string) (knowledge.Edge, error) {
	if err := text.CheckID("id", id); err != nil {
		return knowledge.Edge{}, err
	}
	edges, err := r.Edges(ctx, []string{id}, nil)
	if len(edges) == 0 {
		return knowledge.Edge{}, cmp.Or(err, errNoSuch("relation", id))
	}
	return edges[0], nil
}

// EdgesOf returns, by key, those of the assertions' relations that exist, as they are stored.
func EdgesOf(ctx context.Context, r graphrepo.GraphReader, assertions []knowledge.Assertion) (map[string]knowledge.Edge, error) {
	var keys []string
	for _, a := range assertions {
		if a.IsRelation() {
			keys = append(keys, a.Key())
		}
	}
	if len(keys) == 0 {
		return nil, nil
	}
	edges, err := r.Edges(ctx, nil, lists.Distinct(keys))
	byKey := make(map[string]knowledge.Edge, len(edges))
	for _, e := range edges {
		byKey[e.Key()] = e
	}
	return byKey, err
}
