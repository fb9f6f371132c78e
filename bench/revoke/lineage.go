package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/bench/internal/synthetic"
)

const (
	source      = "poisoned"
	generations = 10
)

// lineage returns memories that all depend on the source. It states the first
// generation, and other sources derive each later memory from one of the generation before.
func lineage(size int) []api.Statement {
	statements, generation := synthetic.NewWriter(1).Statements(size), size/generations
	for i := range statements {
		s := &statements[i]
		s.ID = new(fmt.Sprint("m", i))
		if i < generation {
			s.SourceID = new(source)
		} else {
			s.DerivedFrom = []string{*statements[i-generation].ID}
		}
	}
	return statements
}

// store writes the same memories to each namespace, a batch at a time, so that
// none is fresher in the caches. It returns when all are indexed.
func (b bench) store(ctx context.Context, statements []api.Statement, namespaces ...string) error {
	for batch := range slices.Chunk(statements, rig.BatchSize) {
		for _, namespace := range namespaces {
			if _, err := process.Post[struct{}](ctx, b.Route(namespace, "memories/batch"), api.Batch{Memories: batch}); err != nil {
				return err
			}
		}
	}
	return await(ctx, "indexing", func() (bool, error) {
		due, err := b.Cypher(ctx, "MATCH (m:Memory) WHERE m.due IS NOT NULL RETURN 1 LIMIT 1", nil)
		return len(due) == 0, err
	})
}

// expect fails unless Neo4j holds so many memories and trails of each namespace.
func (b bench) expect(ctx context.Context, want int, namespaces ...string) error {
	for _, namespace := range namespaces {
		rows, err := b.Cypher(ctx, everyMemory+"RETURN count(m)", rig.Params{"ns": namespace})
		if err != nil {
			return err
		}
		if got := rows[0].Values[0]; got != int64(want) {
			return fmt.Errorf("%s holds %v memories, want %d", namespace, got, want)
		}
	}
	return nil
}
