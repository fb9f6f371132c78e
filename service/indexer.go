package service

import (
	"cmp"
	"context"
	"iter"
	"log/slog"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/vectorrepo"
)

const (
	// A chunk is what is embedded and written together.
	chunkMemories = 250
	chunkBytes    = text.MaxText
	// A request starts no more index work after these, and leaves the rest to the reconciler.
	writeBudget = 20 * time.Second
	purgeBudget = time.Second
	// indexTimeout bounds one call to the index.
	indexTimeout = 10 * time.Second
)

// indexer makes the index match the record, one memory at a time. Doing so
// twice, late or from two replicas does no harm: the index keeps the higher revision.
type indexer struct {
	ledger   *ledger
	keeper   *keeper
	model    *model
	rarities *rarities
	policy   memory.Policy
	log      *slog.Logger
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
	indexed
)

// settle does a request's index work, as far as it can. known are memories
// that the caller has at hand; it clears Pending on those that it indexes.
func (x *indexer) settle(ctx context.Context, namespace string, owed debts, known []*memory.Memory) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*writeBudget)
	defer cancel()
	if len(known) > 0 {
		key := revisionKey{namespace, known[0].Revision}
		x.busy.Store(key, true)
		defer x.busy.Delete(key)
	}
	if err := x.pay(ctx, namespace, owed, known); err != nil {
		x.log.Warn("index work is left to the reconciler", "error", err)
	}
}

func (x *indexer) pay(ctx context.Context, namespace string, owed debts, known []*memory.Memory) error {
	if len(owed.marked)+len(owed.purges) == 0 {
		return nil
	}
	spec, err := x.keeper.writable(ctx)
	if err != nil {
		return nil // The keeper has logged it.
	}
	start := time.Now()
	atHand := map[int64]*memory.Memory{}
	for _, m := range known {
		atHand[m.Serial] = m
	}
	for serials := range slices.Chunk(distinct(owed.marked), text.MaxItems) {
		if time.Since(start) > purgeBudget {
			break
		}
		memories, err := x.gather(ctx, namespace, serials, atHand)
		if err != nil {
			return err
		}
		if err := x.indexAndClear(ctx, spec, namespace, memories, start.Add(writeBudget)); err != nil {
			return err
		}
	}

	start = time.Now()
	for _, purge := range owed.purges {
		if time.Since(start) > purgeBudget {
			break
		}
		if err := x.purge(ctx, spec, purge); err != nil {
			return err
		}
	}
	return nil
}

// gather reads from the record what is not at hand.
func (x *indexer) gather(ctx context.Context, namespace string, serials []int64, atHand map[int64]*memory.Memory) ([]*memory.Memory, error) {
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
	read, err := x.ledger.store.Read(namespace).Memories(ctx, missing)
	for i := range read {
		memories = append(memories, &read[i])
	}
	return memories, err
}

func (x *indexer) indexAndClear(ctx context.Context, spec *vectorrepo.Spec, namespace string, memories []*memory.Memory, deadline time.Time) error {
	var marks []graphrepo.Mark
	var done []*memory.Memory
	var failure error
	// One chunk is written while the next is embedded.
	var writing errgroup.Group
	for chunk := range chunks(memories) {
		if time.Now().After(deadline) {
			break
		}
		points, err := x.points(ctx, spec, namespace, chunk, reuseOrEmbed)
		if failure = cmp.Or(writing.Wait(), err); failure != nil {
			break
		}
		writing.Go(func() error {
			if err := x.upsert(ctx, namespace, points); err != nil {
				return err
			}
			for i, m := range chunk {
				if x.outcomeOf(&points[i]) == indexed {
					marks, done = append(marks, graphrepo.Mark{Serial: m.Serial, Revision: m.Revision}), append(done, m)
				}
			}
			return nil
		})
	}
	failure = cmp.Or(failure, writing.Wait())
	if err := x.setMarks(ctx, namespace, marks, turnWait); err != nil {
		return err
	}
	for _, m := range done {
		m.Pending = false
	}
	return failure
}

func (x *indexer) setMarks(ctx context.Context, namespace string, marks []graphrepo.Mark, wait time.Duration) error {
	if len(marks) == 0 {
		return nil
	}
	return x.ledger.inTurn(ctx, namespace, wait, func() error { return x.ledger.store.SetMarks(ctx, namespace, marks) })
}

func chunks(memories []*memory.Memory) iter.Seq[[]*memory.Memory] {
	return func(yield func([]*memory.Memory) bool) {
		for len(memories) > 0 {
			n := 0
			for size := 0; n < min(len(memories), chunkMemories) && size < chunkBytes; n++ {
				size += len(memories[n].Text)
			}
			if !yield(memories[:n]) {
				return
			}
			memories = memories[n:]
		}
	}
}

// effort says where a point's vectors may come from.
type effort int

const (
	// reuseOnly takes what the index has for the same text and model, and embeds nothing.
	reuseOnly effort = iota
	// reuseOrEmbed embeds the rest.
	reuseOrEmbed
	// embedOrReuse falls back on the old vectors only if the embedder fails.
	embedOrReuse
)

func (x *indexer) points(ctx context.Context, spec *vectorrepo.Spec, namespace string, memories []*memory.Memory, e effort) ([]vectorrepo.Point, error) {
	var older []int64
	for _, m := range memories {
		// A text that is newer than the revision came in that very transaction.
		if spec.Space != "" && m.TextID < m.Revision {
			older = append(older, m.Serial)
		}
	}
	stored, err := x.get(ctx, namespace, older)
	if err != nil {
		return nil, err
	}
	points := make([]vectorrepo.Point, len(memories))
	var wanted []int
	for i, m := range memories {
		points[i] = pointOf(namespace, m, x.policy)
		points[i].Keywords = keywords.Document(m.Text)
		if old := stored[m.Serial]; old.TextID == m.TextID && old.Space == spec.Space && len(old.Dense) > 0 {
			points[i].Dense, points[i].Space = old.Dense, spec.Space
		}
		if e == embedOrReuse || e == reuseOrEmbed && points[i].Dense == nil {
			wanted = append(wanted, i)
		}
	}
	if x.keeper.embeds(spec) {
		texts := mapped(wanted, func(i int) string { return text.Canonical(memories[i].Text) })
		for j, vectors := range x.model.documents(ctx, texts) {
			if vectors != nil {
				points[wanted[j]].Dense, points[wanted[j]].Space = vectors, spec.Space
			}
		}
	}
	return points, nil
}

func (x *indexer) get(ctx context.Context, namespace string, serials []int64) (map[int64]vectorrepo.Point, error) {
	stored := map[int64]vectorrepo.Point{}
	err := x.call(ctx, func(ctx context.Context) error {
		points, err := x.keeper.index.Get(ctx, namespace, serials)
		for _, p := range points {
			stored[p.Serial] = p
		}
		return err
	})
	return stored, err
}

func (x *indexer) outcomeOf(p *vectorrepo.Point) outcome {
	if x.model.wanted() && len(p.Dense) == 0 {
		return keywordsOnly
	}
	return indexed
}

func (x *indexer) upsert(ctx context.Context, namespace string, points []vectorrepo.Point) error {
	defer x.rarities.changed(namespace, len(points))
	return x.call(ctx, func(ctx context.Context) error { return x.keeper.index.Upsert(ctx, points) })
}

func (x *indexer) call(ctx context.Context, do func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, indexTimeout)
	defer cancel()
	return do(ctx)
}

// purge clears the index of what a step forgot, and then strikes the purge off.
func (x *indexer) purge(ctx context.Context, spec *vectorrepo.Spec, p graphrepo.Purge) error {
	purge := x.bury
	if !p.Gone {
		purge = x.overwrite
	}
	for serials := range slices.Chunk(p.Serials, text.MaxItems) {
		if err := purge(ctx, spec, p.Namespace, serials); err != nil {
			return err
		}
	}
	p.Due = time.Time{}
	return x.ledger.store.SetPurge(ctx, p)
}

func (x *indexer) bury(ctx context.Context, _ *vectorrepo.Spec, namespace string, serials []int64) error {
	defer x.rarities.changed(namespace, len(serials))
	return x.call(ctx, func(ctx context.Context) error { return x.keeper.index.Bury(ctx, namespace, serials, time.Now()) })
}

// overwrite replaces the points of weakened memories that are still pending.
// It embeds nothing, so that forgetting never waits for the embedder.
func (x *indexer) overwrite(ctx context.Context, spec *vectorrepo.Spec, namespace string, serials []int64) error {
	memories, err := x.gather(ctx, namespace, serials, nil)
	if err != nil {
		return err
	}
	points, err := x.points(ctx, spec, namespace, slices.DeleteFunc(memories, func(m *memory.Memory) bool { return !m.Pending }), reuseOnly)
	if err != nil {
		return err
	}
	return x.upsert(ctx, namespace, points)
}
