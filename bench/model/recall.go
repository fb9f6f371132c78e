//go:build unix

package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/bench/internal/dataset"
	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/embedder/local"
	"github.com/stemma-memory/stemma/internal/simd"
)

const (
	depth       = 10
	buriedBytes = 64 << 10
)

// embedded has the vectors of a set, and the processor time that they took.
type embedded struct {
	memories         [][]embedder.Vector
	queries          []embedder.Vector
	ingest, querying time.Duration
}

func embedSet(ctx context.Context, engine *local.Embedder, data dataset.Set) (e embedded, err error) {
	start := cpuTime()
	if e.memories, err = embedMemories(ctx, engine, data.Memories); err != nil {
		return e, err
	}
	e.ingest = cpuTime() - start
	for _, q := range data.Questions {
		query, err := engine.Query(ctx, q.Query)
		if err != nil {
			return e, err
		}
		e.queries = append(e.queries, query)
	}
	e.querying = cpuTime() - start - e.ingest
	return e, nil
}

func (e embedded) all() []embedder.Vector { return append(slices.Concat(e.memories...), e.queries...) }

func (e embedded) describe(data dataset.Set) string {
	return fmt.Sprintf("recall@%d %.3f, %.0f memories per CPU second, %.1f CPU ms per query", depth, meanRecall(data, e.queries, e.memories),
		float64(len(e.memories))/e.ingest.Seconds(), 1000*e.querying.Seconds()/float64(len(e.queries)))
}

// meanRecall is the share of each question's evidence among its nearest memories.
func meanRecall(data dataset.Set, queries []embedder.Vector, memories [][]embedder.Vector) float64 {
	var found float64
	for i, q := range data.Questions {
		found += q.Recall(nearest(queries[i], q.Namespace, data.Memories, memories), depth)
	}
	return found / float64(len(queries))
}

// recall prints the recall of the vectors alone, and their cost.
func recall(ctx context.Context, engine *local.Embedder, data dataset.Set) error {
	vectors, err := embedSet(ctx, engine, data)
	if err != nil {
		return err
	}
	fmt.Printf("%s: %s\n", data.Name, vectors.describe(data))
	return nil
}

// buried joins the first 64 KiB of memories into one long memory, which competes
// with all the others. It prints how often that is among the nearest for the
// questions that one of its sentences answers.
func buried(ctx context.Context, engine *local.Embedder, data dataset.Set) error {
	long := dataset.Memory{Namespace: data.Memories[0].Namespace, ID: "the long memory"}
	inside := map[string]bool{}
	var memories []dataset.Memory
	for _, m := range data.Memories {
		if m.Namespace == long.Namespace && len(memories) == 0 && len(long.Text)+len(m.Text) < buriedBytes {
			long.Text += m.Text + "\n"
			inside[m.ID] = true
		} else {
			m.Namespace, m.ID = long.Namespace, m.Namespace+"/"+m.ID
			memories = append(memories, m)
		}
	}
	memories = append(memories, long)
	vectors, err := embedMemories(ctx, engine, memories)
	if err != nil {
		return err
	}
	var asked, first, near int
	for _, q := range data.Questions {
		if q.Namespace != long.Namespace || len(q.Evidence) != 1 || !inside[q.Evidence[0]] {
			continue
		}
		query, err := engine.Query(ctx, q.Query)
		if err != nil {
			return err
		}
		asked++
		rank := slices.Index(nearest(query, long.Namespace, memories, vectors), long.ID)
		if rank >= 0 {
			near++
		}
		if rank == 0 {
			first++
		}
	}
	fmt.Printf("%s: %d bytes in %d parts among %d memories: first for %d and in the top %d for %d of %d questions\n",
		data.Name, len(long.Text), len(vectors[len(vectors)-1]), len(memories), first, depth, near, asked)
	return nil
}

func embedMemories(ctx context.Context, engine *local.Embedder, memories []dataset.Memory) ([][]embedder.Vector, error) {
	texts := make([]string, len(memories))
	for i, m := range memories {
		texts[i] = m.Text
	}
	return engine.Documents(ctx, texts)
}

// nearest returns the ids of the best memories in a namespace. A memory scores as its best part does.
func nearest(query embedder.Vector, namespace string, memories []dataset.Memory, vectors [][]embedder.Vector) []string {
	type hit struct {
		id    string
		score float32
	}
	var hits []hit
	for i, m := range memories {
		if m.Namespace != namespace {
			continue
		}
		best := float32(-1)
		for _, part := range vectors[i] {
			best = max(best, simd.Dot(query, part))
		}
		hits = append(hits, hit{m.ID, best})
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(b.score, a.score) })
	var ids []string
	for _, h := range hits[:min(depth, len(hits))] {
		ids = append(ids, h.id)
	}
	return ids
}
