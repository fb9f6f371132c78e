//go:build unix

package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/stemma-memory/stemma/bench/internal/dataset"
	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/embedder/local"
	"github.com/stemma-memory/stemma/internal/simd"
)

// precision prints what int8 changes: recall, speed and the vectors themselves.
// It also searches what an index holds after a change from float32 to int8.
func precision(ctx context.Context, fast, exact *local.Embedder, data dataset.Set) error {
	before, err := embedSet(ctx, exact, data)
	if err != nil {
		return err
	}
	after, err := embedSet(ctx, fast, data)
	if err != nil {
		return err
	}
	mixed := slices.Clone(before.memories)
	for i := 0; i < len(mixed); i += 2 {
		mixed[i] = after.memories[i]
	}
	mean, lowest := cosines(before.all(), after.all())
	fmt.Printf("%s, float32: %s\n", data.Name, before.describe(data))
	fmt.Printf("%s, int8: %s\n", data.Name, after.describe(data))
	fmt.Printf("%s, int8 queries: recall@%d %.3f on float32 memories, and %.3f if every other one is int8\n",
		data.Name, depth, meanRecall(data, after.queries, before.memories), meanRecall(data, after.queries, mixed))
	fmt.Printf("%s, cosine of a text's two vectors: mean %.5f, lowest %.5f\n", data.Name, mean, lowest)
	return nil
}

func cosines(a, b []embedder.Vector) (mean, lowest float64) {
	lowest = 1
	for i := range a {
		cosine := float64(simd.Dot(a[i], b[i]))
		mean += cosine / float64(len(a))
		lowest = min(lowest, cosine)
	}
	return mean, lowest
}
