package index

import (
	"context"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/outage"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// purge clears the index of what a step forgot, and then strikes the purge off.
func (s *Syncer) purge(ctx context.Context, spec *vectorrepo.Spec, p graphrepo.Purge) error {
	purge := s.bury
	if !p.Gone {
		purge = s.overwrite
	}
	for serials := range slices.Chunk(p.Serials, text.MaxItems) {
		if err := purge(ctx, spec, p.Namespace, serials); err != nil {
			return err
		}
	}
	return s.outbox.FinishPurge(ctx, p)
}

func (s *Syncer) bury(ctx context.Context, _ *vectorrepo.Spec, namespace string, serials []int64) error {
	defer s.rarity.changed(namespace, len(serials))
	return s.write(ctx, func(ctx context.Context) error { return s.vectors.Bury(ctx, namespace, serials, time.Now()) })
}

// overwrite replaces the points of weakened memories that are still pending.
// It embeds nothing, so that forgetting never waits for the embedder.
func (s *Syncer) overwrite(ctx context.Context, spec *vectorrepo.Spec, namespace string, serials []int64) error {
	memories, err := s.gather(ctx, namespace, serials, nil)
	if err != nil {
		return err
	}
	points, _, err := s.points(ctx, spec, namespace, slices.DeleteFunc(memories, func(m *memory.Memory) bool { return !m.Pending }), reuseOnly)
	if err != nil {
		return err
	}
	defer s.rarity.changed(namespace, len(points))
	return s.write(ctx, func(ctx context.Context) error { return vectorrepo.Replace(ctx, s.vectors, points) })
}

// catchUpPurges does the purges that are due, and returns how many.
func (s *Syncer) catchUpPurges(ctx context.Context, spec *vectorrepo.Spec, by time.Time) (int, error) {
	purges, err := s.outbox.DuePurges(ctx, by, 8)
	if err != nil {
		return 0, err
	}
	for i, p := range purges {
		refusal := s.purge(ctx, spec, p)
		if refusal == nil {
			continue
		}
		if err := s.builder.ping(ctx, outage.CheckTimeout); err != nil {
			return i, err
		}
		s.log.Warn("a purge failed, and will be tried again", "receipt", p.Receipt, "error", refusal)
		if err := s.outbox.RetryPurge(ctx, p, retries.After(p.Attempts)); err != nil {
			return i, err
		}
	}
	return len(purges), nil
}

// ClearTombstones removes those that would keep out memories which a namespace
// once had and forgot. The caller sees to it that no purge is left to put them back.
func (s *Syncer) ClearTombstones(ctx context.Context, namespace string, serials []int64) error {
	return s.drop(ctx, s.places(namespace, serials))
}

func (s *Syncer) places(namespace string, serials []int64) []vectorrepo.Place {
	return lists.Map(serials, func(serial int64) vectorrepo.Place { return s.vectors.Place(namespace, serial) })
}

// drop removes points and tombstones, whatever their revision.
func (s *Syncer) drop(ctx context.Context, places []vectorrepo.Place) error {
	if err := s.write(ctx, func(ctx context.Context) error { return s.vectors.Drop(ctx, places) }); err != nil {
		return errIndexDown(err)
	}
	return nil
}
