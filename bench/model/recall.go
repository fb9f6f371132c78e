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

// recall prints the share of each question's evidence among its nearest memories.
func recall(ctx context.Context, engine *local.Embedder, data dataset.Set) error {
	start := cpuTime()
	vectors, err := embedMemories(ctx, engine, data.Memories)
	if err != nil {
		return err
	}
	ingest := cpuTime() - start

	var found float64
	var querying time.Duration
	for _, q := range data.Questions {
		start := cpuTime()
		query, err := engine.Query(ctx, q.Query)
		if err != nil {
			return err
		}
		querying += cpuTime() - start
		found += q.Recall(nearest(query, q.Namespace, data.Memories, vectors), depth)
	}
	n := float64(len(data.Questions))
	fmt.Printf("%s: recall@%d %.3f, %.0f memories per CPU second, %.1f CPU ms per query\n",
		data.Name, depth, found/n, float64(len(data.Memories))/ingest.Seconds(), 1000*querying.Seconds()/n)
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
