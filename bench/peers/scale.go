package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/bench/internal/timing"
	"github.com/stemma-memory/stemma/embedder/local"
)

const largeNamespace = "large"

// growth is one namespace that is filled with the corpus.
type growth struct {
	*bench
	service *process.Service
	// confidences has one entry for each memory stored.
	confidences []float64
}

// scale measures ingest and search at sizes that grow tenfold, and Mem0 at the last.
func (b *bench) scale(ctx context.Context) (err error) {
	if b.corpus.vectors, err = b.endpoint.cached(ctx, textsOf(bodiesOf(b.english.Memories))); err != nil {
		return err
	}
	if b.servers != nil {
		if b.floorEndpoint, err = newEndpoint(ctx, local.New(local.Options{Float32: true}), b.corpus); err != nil {
			return err
		}
		defer b.floorEndpoint.Close()
	}
	sizes := []int{b.memories / 10, b.memories}
	for sizes[0] >= 100_000 {
		sizes = slices.Insert(sizes, 0, sizes[0]/10)
	}
	if err := b.warmUp(ctx, sizes[0]); err != nil {
		return err
	}
	g, err := b.newGrowth(ctx)
	if err != nil {
		return err
	}
	defer g.service.Stop()

	var stages []stage
	for _, size := range sizes {
		s, err := g.reach(ctx, size)
		if err != nil {
			return err
		}
		if stages = append(stages, s); len(stages) > 1 {
			b.compare(s, stages[len(stages)-2], stages[0])
		}
	}
	b.say("  memory: Stemma %s, without the model", megabytes(g.service.Resident()))
	if err := g.againstMem0(ctx, stages[0]); err != nil {
		return err
	}
	if err := g.underFloor(ctx); err != nil || b.servers == nil {
		return err
	}
	g.service.Stop()
	return b.reportDisk(ctx)
}

// stage is what was measured at one size.
type stage struct {
	medians
	size int
	// ingest is in memories a second, and stats in milliseconds.
	ingest, stats float64
}

// reach takes the rate of ingest from the last tenth of the memories, or at the first size from all.
func (g *growth) reach(ctx context.Context, size int) (s stage, err error) {
	if len(g.confidences) > 0 {
		if _, err := g.growTo(ctx, size-size/10); err != nil {
			return s, err
		}
	}
	s.size = size
	if s.ingest, err = g.growTo(ctx, size); err != nil {
		return s, err
	}
	if err := g.settle(ctx); err != nil {
		return s, err
	}
	if s.medians, err = g.timeSearches(ctx, nil); err != nil {
		return s, err
	}
	s.stats, err = g.timeStats(ctx)
	return s, err
}

func (b *bench) compare(s, previous, first stage) {
	leastIngest := 0.8
	if s.size > 100_000 {
		leastIngest = 0.7
	}
	b.atLeast(fmt.Sprintf("Batch ingest at %d / at %d", s.size, first.size), s.ingest/first.ingest, leastIngest)
	b.atMost(fmt.Sprintf("Stats p50 at %d / at %d", s.size, first.size), s.stats/first.stats, 3)
	b.atMost(fmt.Sprintf("Search p50 at %d with as_of / without", s.size), s.asOf/s.stemma, 1.3)
	if b.servers != nil {
		b.atMost(fmt.Sprintf("Search p50 at %d / the floor's", s.size), s.stemma/s.floor, 1.5)
		b.atMost(fmt.Sprintf("Search p50 at %d / at %d", s.size, previous.size), s.stemma/previous.stemma, 1.5)
	}
}

// timeStats returns the median of requests that follow a forgetting, of which the first must count anew.
func (g *growth) timeStats(ctx context.Context) (float64, error) {
	stored, err := g.service.Store(ctx, largeNamespace, []api.Statement{{Text: "soon forgotten"}})
	if err == nil {
		err = g.service.Forget(ctx, largeNamespace, stored[0].ID)
	}
	var samples timing.Samples
	for err == nil && len(samples) < 11 {
		err = samples.Time(func() error {
			stats, err := process.Get[api.Stats](ctx, g.service.Within(largeNamespace, "stats"))
			if err == nil && stats.Memories.Total != len(g.confidences) {
				return fmt.Errorf("stats counts %d of %d memories", stats.Memories.Total, len(g.confidences))
			}
			return err
		})
	}
	if err != nil {
		return 0, err
	}
	first := samples[0]
	g.say("  stats: %.0f ms after a forgetting; %v", first, samples)
	return samples.Median(), nil
}

func (g *growth) againstMem0(ctx context.Context, first stage) error {
	peer, err := g.startMem0(ctx, "mem0", g.endpoint.corpusURL())
	if peer == nil || err != nil {
		return err
	}
	defer peer.stop()
	rate, err := g.fillMem0(ctx, peer)
	if err != nil {
		return err
	}
	g.atLeast(fmt.Sprintf("Batch ingest at %d / Mem0's, embedding aside", first.size), first.ingest/rate, 5)
	m, err := g.timeSearches(ctx, peer)
	if err != nil {
		return err
	}
	g.atMost(fmt.Sprintf("Search p50 at %d / Mem0's", g.memories), m.stemma/m.mem0, 0.333)
	g.say("  memory: Mem0 %s", megabytes(process.Resident(peer.cmd.Process.Pid)))
	return nil
}

func (b *bench) newGrowth(ctx context.Context) (*growth, error) {
	service, err := b.start(ctx, through(b.endpoint.corpusURL())...)
	return &growth{bench: b, service: service}, err
}

// warmUp has Java compile the paths that will be timed. A cold start would flatter the larger size.
func (b *bench) warmUp(ctx context.Context, memories int) error {
	if b.servers == nil {
		return nil
	}
	g, err := b.newGrowth(ctx)
	if err != nil {
		return err
	}
	defer g.service.Stop()
	b.say("  warming up, on data that is then deleted")
	if _, err := g.growTo(ctx, memories); err != nil {
		return err
	}
	for n := range b.searches {
		if _, err := g.service.Search(ctx, largeNamespace, ask(b.query(n))); err != nil {
			return err
		}
	}
	return nil
}

// growTo writes batches, one at a time, and returns the memories stored in a second.
func (g *growth) growTo(ctx context.Context, size int) (float64, error) {
	var batches timing.Samples
	first, used := len(g.confidences), g.meter()
	for from := first; from < size; from += rig.BatchSize {
		statements := g.corpus.statements(from, min(from+rig.BatchSize, size))
		if err := batches.Time(func() error {
			stored, err := g.service.Store(ctx, largeNamespace, statements)
			for _, m := range stored {
				g.confidences = append(g.confidences, m.Provenance.Confidence)
			}
			return err
		}); err != nil {
			return 0, err
		}
	}
	rate := float64(size-first) / batches.Seconds()
	g.say("  Stemma ingest from %d to %d: %.0f a second; batches: %v\n    %s", first, size, rate, batches, used(size-first))
	return rate, nil
}

// settle waits for Qdrant, and reports what the servers hold before Mem0 adds to it.
func (g *growth) settle(ctx context.Context) error {
	if g.servers == nil {
		return nil
	}
	state, err := g.servers.awaitOptimizer(ctx, stemmaCollection)
	g.say("  Stemma's collection: %s\n  memory: Neo4j %s, Qdrant %s", state,
		megabytes(process.Resident(pidOf(g.servers.neo4j.Server))), megabytes(process.Resident(pidOf(g.servers.qdrant.Server))))
	return err
}

// fillMem0 gives Mem0 the same corpus, and returns the rate at which its API took the first of it.
func (b *bench) fillMem0(ctx context.Context, peer *mem0) (float64, error) {
	sample := min(b.sample, b.memories)
	added, err := peer.add(largeNamespace, textsOf(b.corpus.statements(0, sample)))
	if err != nil {
		return 0, err
	}
	rate := float64(sample) / added.Seconds
	b.say("  Mem0: %s\n  Mem0 ingest from 0 to %d: %.0f a second", peer.description, sample, rate)
	for from := sample; from < b.memories; from += rig.BatchSize {
		if err := peer.plant(largeNamespace, b.corpus, from, min(from+rig.BatchSize, b.memories)); err != nil {
			return 0, err
		}
	}
	if b.servers == nil {
		return rate, nil
	}
	state, err := b.servers.awaitOptimizer(ctx, "mem0")
	b.say("  Mem0's collection: %s", state)
	return rate, err
}
