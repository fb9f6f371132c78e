package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/bench/internal/timing"
)

const (
	soakClients    = 32
	soakNamespaces = 100
	// The time is cut into parts. The first follows the start, and the bulk load runs through the third.
	soakParts = 5
	bulkPart  = 2
)

// soaking is a mixed load under way.
type soaking struct {
	*bench
	service *process.Service
	began   time.Time
	// written numbers the corpus memories, so that no two are alike.
	written atomic.Int64

	mu       sync.Mutex
	requests int
	failures []error
	parts    [soakParts]struct{ searches, megabytes timing.Samples }
}

// soak runs clients that never pause against the service with its local model.
func (b *bench) soak(ctx context.Context) error {
	service, err := b.startWithModel(ctx)
	if err != nil {
		return err
	}
	defer service.Stop()
	s := &soaking{bench: b, service: service}
	for n := range soakNamespaces {
		if _, err := service.Store(ctx, tenant(n), s.next(limit)); err != nil {
			return err
		}
	}

	s.began = time.Now()
	var group sync.WaitGroup
	for n := range soakClients {
		group.Go(func() { s.client(ctx, rand.New(rand.NewPCG(uint64(n), 2))) })
	}
	var loaded int
	group.Go(func() { loaded = s.bulkLoad(ctx) })
	for ; s.running(ctx); time.Sleep(250 * time.Millisecond) {
		if now, _, err := service.Resident(); err == nil {
			part := &s.parts[min(s.part(), soakParts-1)]
			part.megabytes = append(part.megabytes, float64(now)/1e6)
		}
	}
	group.Wait()
	if err := ctx.Err(); err != nil {
		return err
	}
	return s.report(loaded)
}

func tenant(n int) string { return fmt.Sprint("tenant-", n) }

func (s *soaking) part() int { return int(soakParts * time.Since(s.began) / s.soakFor) }

func (s *soaking) running(ctx context.Context) bool { return s.part() < soakParts && ctx.Err() == nil }

func (s *soaking) next(n int) []api.Statement {
	to := int(s.written.Add(int64(n)))
	return s.corpus.statements(to-n, to)
}

func (s *soaking) count(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests++
	if err != nil {
		s.failures = append(s.failures, err)
	}
}

// client searches 60% of the time, writes 25%, and reads 10% and deletes 5% among what it wrote.
func (s *soaking) client(ctx context.Context, random *rand.Rand) {
	type name struct{ namespace, id string }
	var own []name
	for s.running(ctx) {
		var err error
		switch namespace, roll := tenant(random.IntN(soakNamespaces)), random.IntN(100); {
		case roll < 60:
			err = s.search(ctx, namespace, s.query(random.IntN(len(s.english.Questions))))
		case roll < 85 || len(own) == 0:
			var m api.Memory
			if m, err = process.Post[api.Memory](ctx, s.service.Within(namespace, "memories"), s.next(1)[0]); err == nil {
				own = append(own, name{namespace, m.ID})
			}
		case roll < 95:
			m := own[random.IntN(len(own))]
			_, err = process.Get[api.Memory](ctx, s.service.Within(m.namespace, "memories/"+m.id))
		default:
			err, own = s.service.Forget(ctx, own[0].namespace, own[0].id), own[1:]
		}
		s.count(err)
	}
}

func (s *soaking) search(ctx context.Context, namespace, query string) error {
	part, start := &s.parts[min(s.part(), soakParts-1)], time.Now()
	result, err := process.Post[api.SearchResult](ctx, s.service.Within(namespace, "search"), ask(query))
	took := time.Since(start)
	s.mu.Lock()
	defer s.mu.Unlock()
	part.searches = append(part.searches, 1000*took.Seconds())
	if err == nil && (len(result.Hits) < limit || len(result.Degraded) > 0) {
		return fmt.Errorf("a search had %d hits, and did without %v", len(result.Hits), result.Degraded)
	}
	return err
}

// bulkLoad sends the largest batches, end to end, and returns how many memories they held.
func (s *soaking) bulkLoad(ctx context.Context) (loaded int) {
	for s.running(ctx) && s.part() <= bulkPart {
		if s.part() < bulkPart {
			time.Sleep(50 * time.Millisecond)
			continue
		}
		result, err := process.Post[api.BatchResult](ctx, s.service.Within("bulk", "memories/batch"), api.Batch{Memories: s.next(rig.BatchSize)})
		s.count(err)
		loaded += len(result.Items)
	}
	return loaded
}

func (s *soaking) report(loaded int) error {
	s.say("  %d clients over %d namespaces for %v: %.0f requests a second, and %d memories in bulk from part %d on",
		soakClients, soakNamespaces, s.soakFor, float64(s.requests)/time.Since(s.began).Seconds(), loaded, bulkPart+1)
	for _, err := range s.failures[:min(3, len(s.failures))] {
		s.say("  error: %v", err)
	}
	s.none("Errors under the mixed load", len(s.failures), s.requests)
	for i, part := range s.parts {
		if len(part.searches) == 0 {
			return errors.New("no search began in a whole part of the load; is -soak too short?")
		}
		if len(part.megabytes) == 0 {
			s.say("  part %d: searches: %v", i+1, part.searches)
		} else {
			s.say("  part %d: searches: %v; memory %.0f MB, at most %.0f", i+1, part.searches, part.megabytes.Median(), slices.Max(part.megabytes))
		}
	}
	calm, bulk, last := s.parts[bulkPart-1], s.parts[bulkPart], s.parts[soakParts-1]
	if len(calm.megabytes) > 0 && len(last.megabytes) > 0 {
		s.atMost("Memory in the last fifth of it / in the second", last.megabytes.Median()/calm.megabytes.Median(), 1.1)
	}
	s.atMost("Search p99 in the first fifth / in the second", s.parts[0].searches.Percentile(99)/calm.searches.Percentile(99), 3)
	s.atMost("Search p99 during a bulk load / before it", bulk.searches.Percentile(99)/calm.searches.Percentile(99), 3)
	return nil
}
