package main

import (
	"context"
	"fmt"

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

// scale measures ingest and search at a tenth of the memories, and at all of them.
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
	small := b.memories / 10
	if err := b.warmUp(ctx, small); err != nil {
		return err
	}
	g, err := b.newGrowth(ctx)
	if err != nil {
		return err
	}
	defer g.service.Stop()

	early, err := g.growTo(ctx, small)
	if err != nil {
		return err
	}
	before, err := g.timeSearches(ctx, nil)
	if err != nil {
		return err
	}
	if _, err := g.growTo(ctx, b.memories-small); err != nil {
		return err
	}
	late, err := g.growTo(ctx, b.memories)
	if err != nil {
		return err
	}
	if err := g.settle(ctx); err != nil {
		return err
	}

	peer, err := b.startMem0(ctx, "mem0", b.endpoint.corpusURL())
	if err != nil {
		return err
	}
	defer peer.stop()
	if peer != nil {
		rate, err := b.fillMem0(ctx, peer)
		if err != nil {
			return err
		}
		b.atLeast(fmt.Sprintf("Batch ingest at %d / Mem0's, embedding aside", small), early/rate, 5)
	}
	b.atLeast(fmt.Sprintf("Batch ingest at %d / at %d", b.memories, small), late/early, 0.8)

	after, err := g.timeSearches(ctx, peer)
	if err != nil {
		return err
	}
	if peer != nil {
		b.atMost(fmt.Sprintf("Search p50 at %d / Mem0's", b.memories), after.stemma/after.mem0, 0.333)
		b.say("  memory: Mem0 %s", megabytes(process.Resident(peer.cmd.Process.Pid)))
	}
	b.atMost(fmt.Sprintf("Search p50 at %d with as_of / without", b.memories), after.asOf/after.stemma, 1.3)
	b.say("  memory: Stemma %s, without the model", megabytes(g.service.Resident()))
	if b.servers == nil {
		return g.underFloor(ctx)
	}
	b.atMost(fmt.Sprintf("Search p50 at %d / the floor's", b.memories), after.stemma/after.floor, 1.5)
	b.atMost(fmt.Sprintf("Search p50 at %d / at %d", b.memories, small), after.stemma/before.stemma, 1.5)
	if err := g.underFloor(ctx); err != nil {
		return err
	}
	g.service.Stop()
	return b.reportDisk(ctx)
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
