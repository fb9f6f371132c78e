package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/bench/internal/synthetic"
	"github.com/stemma-memory/stemma/bench/internal/timing"
)

// batchesPerComparison is how many of the graph's batches go between two of memories.
const batchesPerComparison = 8

var speaker = api.Speaker{SourceID: new("wordnet")}

func relation(from, rel, to string) api.RelationAssertion {
	return api.RelationAssertion{RelationFact: api.RelationFact{Source: from, Rel: rel, Target: to}, Speaker: speaker}
}

func (b *bench) load(ctx context.Context) error {
	var entities []api.EntityAssertion
	for _, e := range b.nouns.entities {
		entities = append(entities, api.EntityAssertion{EntityFact: api.EntityFact{Type: e.Type, Name: e.Name}, Speaker: speaker})
	}
	var relations []api.RelationAssertion
	for _, e := range b.nouns.edges {
		relations = append(relations, relation(entities[e.from].Name, e.rel, entities[e.to].Name))
	}
	writer := synthetic.NewWriter(1)
	if err := loadBeside(ctx, b, writer, "entities", entities, func(batch []api.EntityAssertion) error {
		return post(ctx, b.Route(namespace, "entities/batch"), api.EntityBatch{Entities: batch})
	}); err != nil {
		return err
	}
	return loadBeside(ctx, b, writer, "relations", relations, func(batch []api.RelationAssertion) error {
		return post(ctx, b.Route(namespace, "relations/batch"), api.RelationBatch{Relations: batch})
	})
}

// loadBeside sends items in batches, with batches of memories among them, and prints both rates.
func loadBeside[T any](ctx context.Context, b *bench, writer *synthetic.Writer, what string, items []T, send func([]T) error) error {
	var own, memories timing.Samples
	size := min(len(items), rig.BatchSize)
	for batch := range slices.Chunk(items, size) {
		if len(own)%batchesPerComparison == 0 {
			body := api.Batch{Memories: writer.Statements(size)}
			if err := memories.Time(func() error { return post(ctx, b.Route("memories", "memories/batch"), body) }); err != nil {
				return err
			}
		}
		if err := own.Time(func() error { return send(batch) }); err != nil {
			return err
		}
	}
	rate := func(s timing.Samples) float64 { return float64(size) * 1000 / s.Median() }
	fmt.Fprintf(b.out, "%d %s in %.0f s: %.0f a second, memories %.0f a second; time per batch %s\n",
		len(items), what, own.Seconds(), rate(own), rate(memories), timing.Against(own.Median()/memories.Median(), 1, "×"))
	return nil
}

func post[Body any](ctx context.Context, url string, body Body) error {
	_, err := process.Post[struct{}](ctx, url, body)
	return err
}
