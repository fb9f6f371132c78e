package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/dataset"
)

const batchSize = 100

var depths = [...]int{5, 10, 25}

func load(ctx context.Context, out io.Writer, c client, set dataset.Set) error {
	bodies := map[string][]api.Statement{}
	for _, m := range set.Memories {
		bodies[m.Namespace] = append(bodies[m.Namespace], m.Body())
	}
	namespaces, start := slices.Sorted(maps.Keys(bodies)), time.Now()
	for _, namespace := range namespaces {
		for batch := range slices.Chunk(bodies[namespace], batchSize) {
			if _, err := post[api.BatchResult](ctx, c, within(namespace, "/memories/batch"), api.Batch{Memories: batch}); err != nil {
				return err
			}
		}
	}
	for _, namespace := range namespaces {
		if err := c.awaitIndex(ctx, namespace); err != nil {
			return err
		}
	}
	took := time.Since(start)

	ready, err := get[api.Readiness](ctx, c, "/readyz")
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "graph %s, vectors %s, embedder %s, status %s\n", ready.Graph, ready.Vectors, ready.Embedder, ready.Status)
	for _, problem := range ready.Problems {
		fmt.Fprintln(out, "problem:", problem)
	}
	fmt.Fprintf(out, "%s: %d memories in %d namespaces, stored and indexed in %.1f s\n", set.Name, len(set.Memories), len(namespaces), took.Seconds())
	return nil
}

// tally sums the recall of some questions at each depth.
type tally struct {
	questions int
	recall    [len(depths)]float64
}

func (t tally) with(q dataset.Question, ranked []string) tally {
	t.questions++
	for i, k := range depths {
		t.recall[i] += q.Recall(ranked, k)
	}
	return t
}

func (t tally) print(out io.Writer, name string) {
	fmt.Fprintf(out, "%-10s %4d questions", name, t.questions)
	for i, k := range depths {
		fmt.Fprintf(out, "  recall@%d %.3f", k, t.recall[i]/float64(t.questions))
	}
	fmt.Fprintln(out)
}

// measure asks each question once, for the greatest depth, and cuts that list for the others.
func measure(ctx context.Context, out io.Writer, c client, questions []dataset.Question) error {
	var all tally
	var latencies []time.Duration
	categories, limit, degraded := map[int]tally{}, depths[len(depths)-1], 0
	for _, q := range questions {
		start := time.Now()
		result, err := post[api.SearchResult](ctx, c, within(q.Namespace, "/search"),
			api.Search{Query: q.Query, Limit: &limit, ConfidenceWeight: new(0.0), Touch: new(false)})
		if err != nil {
			return err
		}
		latencies = append(latencies, time.Since(start))
		if len(result.Degraded) > 0 {
			degraded++
		}
		ranked := make([]string, len(result.Hits))
		for i, hit := range result.Hits {
			ranked[i] = hit.Memory.ID
		}
		all, categories[q.Category] = all.with(q, ranked), categories[q.Category].with(q, ranked)
	}

	all.print(out, "all")
	for _, category := range slices.Sorted(maps.Keys(categories)) {
		categories[category].print(out, fmt.Sprint("category ", category))
	}
	slices.Sort(latencies)
	percentile := func(share float64) float64 {
		return 1000 * latencies[int(math.Ceil(share*float64(len(latencies))))-1].Seconds()
	}
	fmt.Fprintf(out, "search for %d hits, one at a time: p50 %.1f ms, p99 %.1f ms, %d degraded\n", limit, percentile(0.5), percentile(0.99), degraded)
	return nil
}
