package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/synthetic"
	"github.com/stemma-memory/stemma/internal/simd"
)

const batchSize = 1000

// large measures one namespace against a bare scan of its vectors, before and after a restart.
func (b *bench) large(ctx context.Context) error {
	fmt.Fprintf(b.out, "\n%d memories in one namespace\n", b.memories)
	s, err := b.start(ctx, "large")
	if err != nil {
		return err
	}
	defer s.Stop()
	b.reportMemory(s, "when empty", 0)

	vectors := simd.Aligned(b.memories * synthetic.Dimensions)[:0]
	var loading time.Duration
	for batch := range slices.Chunk(synthetic.NewWriter(1).Statements(b.memories), batchSize) {
		start := time.Now()
		if err := store(ctx, s, "large", batch); err != nil {
			return err
		}
		loading += time.Since(start)
		for _, statement := range batch {
			vectors = append(vectors, b.embedder.Vector(statement.Text)...)
		}
	}
	fmt.Fprintf(b.out, "  stored in %.1f s\n", loading.Seconds())
	if err := b.againstScan(ctx, s, vectors); err != nil {
		return err
	}
	b.reportMemory(s, "after writes, searches", b.memories)

	s.Stop()
	start := time.Now()
	if s, err = b.start(ctx, "large"); err != nil {
		return err
	}
	defer s.Stop()
	fmt.Fprintf(b.out, "  restarted in %.1f s\n", time.Since(start).Seconds())
	if err := b.againstScan(ctx, s, vectors); err != nil {
		return err
	}
	b.reportMemory(s, "after restart, searches", b.memories)
	return nil
}

func (b *bench) againstScan(ctx context.Context, s *process.Service, vectors []float32) error {
	scan := func(text string) error {
		query, best := b.embedder.Vector(text), float32(math.Inf(-1))
		for rest := vectors; len(rest) > 0; rest = rest[len(query):] {
			if score := simd.Dot(query, rest[:len(query)]); score > best {
				best = score
			}
		}
		if best <= 0 {
			return errors.New("the bare scan found nothing like the query")
		}
		return nil
	}
	embed := func(text string) error {
		_, err := process.Post[json.RawMessage](ctx, b.embedderURL, map[string][]string{"input": {text}})
		return err
	}
	for _, kind := range []struct {
		name    string
		request api.Search
	}{
		{"search", api.Search{}},
		{"with min_confidence 0.2", api.Search{MinConfidence: new(0.2)}},
	} {
		t, err := b.alternate(scan, searching(ctx, s, "large", kind.request), embed)
		if err != nil {
			return err
		}
		fmt.Fprintf(b.out, "  %-29s %v: %.2f× the scan (means %.2f×)\n", kind.name, t[1], t[1].median/t[0].median, t[1].mean/t[0].mean)
		fmt.Fprintf(b.out, "    %-27s %v\n    %-27s %v\n", "bare scan", t[0], "mock embedder, included", t[2])
	}
	return nil
}
