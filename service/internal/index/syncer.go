package index

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/outage"
	"github.com/stemma-memory/stemma/internal/panics"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/vectorrepo"
)

const (
	// A chunk is what is embedded and written together.
	chunkMemories = 250
	chunkBytes    = text.MaxText
	// A request starts no more index work after its budget, and leaves the rest to the reconciler.
	writeBudget = 20 * time.Second
	// purgeBudget is that of forgetting, once for the memories that it changed and once for its purges.
	purgeBudget = time.Second
)

// Syncer makes the index match the record, one memory at a time. Doing so
// twice, late or from two replicas does no harm: the index keeps the higher revision.
type Syncer struct {
	vectors     vectorrepo.Index
	outbox      *record.Outbox
	store       *record.Store
	builder     *Builder
	model       *model
	rarity      *rarityCache
	checkpoints *checkpointer
	policy      memory.Policy
	log         *slog.Logger
	// busy holds the revisions that a request is indexing, which the reconciler leaves alone.
	busy sync.Map
}

type revisionKey struct {
	namespace string
	revision  int64
}

// outcome is how far a memory got.
type outcome int

const (
	failed outcome = iota
	// keywordsOnly: its point is up to date but has no vector yet.
	keywordsOnly
	// rejected: the same, and the embedder refuses its text.
	rejected
	indexed
)

// Sync does a request's index work, as far as it can, even if the caller hangs up. known
// are memories that the caller has at hand; it clears Pending on those that it indexes.
func (s *Syncer) Sync(ctx context.Context, namespace string, work record.IndexWork, known []*memory.Memory) {
	s.SyncUntil(context.WithoutCancel(ctx), namespace, work, known)
}

// SyncUntil is Sync that stops when ctx ends.
func (s *Syncer) SyncUntil(ctx context.Context, namespace string, work record.IndexWork, known []*memory.Memory) {
	ctx, cancel := context.WithTimeout(ctx, 2*writeBudget)
	defer cancel()
	if len(known) > 0 {
		key := revisionKey{namespace, known[0].Revision}
		s.busy.Store(key, true)
		defer s.busy.Delete(key)
	}
	if err := s.sync(ctx, namespace, work, known); err != nil {
		s.log.Warn("index work is left to the reconciler", "error", err)
	}
}

func (s *Syncer) sync(ctx context.Context, namespace string, work record.IndexWork, known []*memory.Memory) error {
	if len(work.Serials)+len(work.Purges) == 0 {
		return nil
	}
	spec, err := s.builder.writable(ctx)
	if err != nil {
		return nil // The builder has logged it.
	}
	defer s.checkpoints.await()
	err = s.syncMemories(ctx, spec, namespace, work, known)
	// An index that refuses writes, as a full one does, may still forget.
	if err != nil && (len(work.Purges) == 0 || s.builder.ping(ctx, outage.ProbeTimeout) != nil) {
		return err
	}
	return errors.Join(err, s.syncPurges(ctx, spec, work.Purges))
}

func (s *Syncer) syncMemories(ctx context.Context, spec *vectorrepo.Spec, namespace string, work record.IndexWork, known []*memory.Memory) error {
	start := time.Now()
	atHand := map[int64]*memory.Memory{}
	for _, m := range known {
		atHand[m.Serial] = m
	}
	budget := writeBudget
	if len(work.Purges) > 0 && len(known) == 0 {
		budget = purgeBudget
	}
	for serials := range slices.Chunk(lists.Distinct(work.Serials), text.MaxItems) {
		if time.Since(start) > budget {
			break
		}
		memories, err := s.gather(ctx, namespace, serials, atHand)
		if err != nil {
			return err
		}
		if err := s.indexAndClear(ctx, spec, namespace, memories, start.Add(writeBudget)); err != nil {
			return err
		}
	}
	return nil
}

func (s *Syncer) syncPurges(ctx context.Context, spec *vectorrepo.Spec, purges []graphrepo.Purge) error {
	start := time.Now()
	for _, purge := range purges {
		if time.Since(start) > purgeBudget {
			break
		}
		if err := s.purge(ctx, spec, purge); err != nil {
			return err
		}
	}
	return nil
}

func markOf(m *memory.Memory, state record.MarkState) record.Mark {
	return record.Mark{Mark: graphrepo.Mark{Serial: m.Serial, Revision: m.Revision}, State: state}
}

// gather reads from the record what is not at hand.
func (s *Syncer) gather(ctx context.Context, namespace string, serials []int64, atHand map[int64]*memory.Memory) ([]*memory.Memory, error) {
	var memories []*memory.Memory
	var missing []int64
	for _, serial := range serials {
		if m := atHand[serial]; m != nil {
			memories = append(memories, m)
		} else {
			missing = append(missing, serial)
		}
	}
	if len(missing) == 0 {
		return memories, nil
	}
	read, err := s.store.Committed(namespace).Memories(ctx, missing)
	for i := range read {
		memories = append(memories, &read[i])
	}
	return memories, err
}

func (s *Syncer) indexAndClear(ctx context.Context, spec *vectorrepo.Spec, namespace string, memories []*memory.Memory, deadline time.Time) error {
	var marks []record.Mark
	var done []*memory.Memory
	var failure error
	// One chunk is written while the next is embedded.
	var writing errgroup.Group
	for chunk := range chunks(memories) {
		if time.Now().After(deadline) {
			break
		}
		points, _, err := s.points(ctx, spec, namespace, chunk, reuseOrEmbed)
		failure = cmp.Or(writing.Wait(), err)
		if failure != nil {
			break
		}
		writing.Go(panics.Guard(func() error {
			if err := s.upsert(ctx, namespace, points); err != nil {
				return err
			}
			for i, m := range chunk {
				if s.outcomeOf(&points[i]) == indexed {
					marks = append(marks, markOf(m, record.Indexed))
					done = append(done, m)
				}
			}
			return nil
		}))
	}
	failure = cmp.Or(failure, writing.Wait())
	if err := s.outbox.SetMarks(ctx, namespace, marks, record.LockWait); err != nil {
		return err
	}
	for _, m := range done {
		m.Pending = false
	}
	return failure
}

func (s *Syncer) get(ctx context.Context, namespace string, serials []int64) (map[int64]vectorrepo.Point, error) {
	stored := map[int64]vectorrepo.Point{}
	err := call(ctx, func(ctx context.Context) error {
		points, err := s.vectors.Get(ctx, namespace, serials)
		for _, p := range points {
			stored[p.Serial] = p
		}
		return err
	})
	return stored, err
}

func (s *Syncer) outcomeOf(p *vectorrepo.Point) outcome {
	if s.model.wanted() && len(p.Dense) == 0 {
		return keywordsOnly
	}
	return indexed
}

func (s *Syncer) upsert(ctx context.Context, namespace string, points []vectorrepo.Point) error {
	defer s.rarity.changed(namespace, len(points))
	return s.write(ctx, func(ctx context.Context) error { return s.vectors.Upsert(ctx, points) })
}

// write runs a call that changes points. Even one that fails may have changed some.
func (s *Syncer) write(ctx context.Context, do func(context.Context) error) error {
	defer s.checkpoints.changed()
	return call(ctx, do)
}
