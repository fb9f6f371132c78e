package service

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/simd"
	"github.com/stemma-memory/stemma/vectorrepo"
)

const (
	// usualDimensions sizes an index that is made before the model is known.
	usualDimensions = 384
	// sameModel is the least cosine between two probes of one model.
	sameModel    = 0.99
	marksPerStep = 5000
)

// These due times have a meaning of their own.
var (
	// rebuildDue marks the memories that a rebuild has yet to reach.
	rebuildDue = time.UnixMilli(1)
	// afreshDue marks those whose vectors are to be made anew, and not used again.
	afreshDue = time.UnixMilli(2)
	// parkedDue marks those that are findable by keywords and wait for the embedder.
	parkedDue = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)
)

// keeper sees to it that the index was built from this record, with this model
// and this half-life, and starts a rebuild when it was not.
type keeper struct {
	index    vectorrepo.Index
	ledger   *ledger
	model    *model
	halfLife time.Duration
	log      *slog.Logger

	// spec is nil while the index must be neither read nor written.
	spec   atomic.Pointer[vectorrepo.Spec]
	outage outage
	// started is true once the index has been ready.
	started atomic.Bool
	// adopted is the last spec that was in use here. Only check touches it.
	adopted *vectorrepo.Spec
}

func newKeeper(index vectorrepo.Index, l *ledger, m *model, halfLife time.Duration, log *slog.Logger) *keeper {
	return &keeper{index: index, ledger: l, model: m, halfLife: halfLife, log: log, outage: outage{what: "the vector store", log: log}}
}

func errIndexDown(cause error) error {
	return problem.Down("the vector store is not available; try again shortly", cause)
}

var errRebuilding = problem.Down("the search index is being built; try again shortly", nil)

// writable returns the spec of the index, or promptly an error while it is down.
func (k *keeper) writable(ctx context.Context) (*vectorrepo.Spec, error) {
	if k.outage.ongoing() {
		if err := k.ping(ctx, probeTimeout); err != nil {
			return nil, err
		}
	}
	if spec := k.spec.Load(); spec != nil {
		return spec, nil
	}
	return nil, errRebuilding
}

// searchable is writable for an index that is complete.
func (k *keeper) searchable(ctx context.Context) (*vectorrepo.Spec, error) {
	spec, err := k.writable(ctx)
	if err == nil && spec.Stage != vectorrepo.Ready {
		return nil, errRebuilding
	}
	return spec, err
}

// ping fails unless the index answers and is the one in use.
func (k *keeper) ping(ctx context.Context, timeout time.Duration) error {
	spec := k.spec.Load()
	stored, err := k.stored(ctx, timeout)
	if err != nil {
		return errIndexDown(err)
	}
	if spec == nil || stored == nil || !sameBuild(spec, stored) {
		k.spec.CompareAndSwap(spec, nil)
		return errRebuilding
	}
	return nil
}

func (k *keeper) stored(ctx context.Context, timeout time.Duration) (spec *vectorrepo.Spec, err error) {
	err = k.outage.probe(ctx, timeout, func(ctx context.Context) (err error) {
		spec, err = k.index.Spec(ctx)
		return err
	})
	return spec, err
}

// embeds reports whether the model is up and is the one that the index holds.
func (k *keeper) embeds(spec *vectorrepo.Spec) bool {
	return k.model.up() && fits(spec, k.model.profile.Load())
}

func fits(spec *vectorrepo.Spec, p *profile) bool {
	return spec.Model == p.name && len(spec.Probe) == len(p.probe) && simd.Dot(spec.Probe, p.probe) >= sameModel
}

func sameBuild(a, b *vectorrepo.Spec) bool {
	return a.Format == b.Format && a.Record == b.Record && a.HalfLife == b.HalfLife && a.Space == b.Space
}

// desired returns the spec that the index should have. A model that has not
// loaded yet is taken to be the stored one until it shows otherwise.
func (k *keeper) desired(stored *vectorrepo.Spec) vectorrepo.Spec {
	spec := vectorrepo.Spec{Dimensions: usualDimensions}
	if stored != nil {
		spec = *stored
	}
	spec.Format, spec.Record, spec.HalfLife = vectorrepo.Format, *k.ledger.recordID.Load(), k.halfLife
	if p := k.model.profile.Load(); p != nil && !fits(&spec, p) {
		spec.Model, spec.Probe, spec.Dimensions, spec.Space = p.name, p.probe, len(p.probe), rand.Text()[:8]
	} else if !k.model.wanted() {
		spec.Model, spec.Probe, spec.Space = "", nil, ""
	}
	return spec
}

var errTakenOver = errors.New("another replica has rebuilt the index with another model or half-life; restart this one with the same settings")

// check compares the index with what it should be, and moves a rebuild along.
func (k *keeper) check(ctx context.Context) error {
	stored, err := k.stored(ctx, checkTimeout)
	if err != nil {
		return err
	}
	if stored != nil && stored.Format > vectorrepo.Format {
		k.spec.Store(nil)
		return fmt.Errorf("%w: the index has format %d, and this release reads up to format %d; upgrade Stemma",
			vectorrepo.ErrUnusable, stored.Format, vectorrepo.Format)
	}

	spec := k.desired(stored)
	if stored != nil && k.adopted == nil {
		if id, err := k.ledger.store.IndexID(ctx); err != nil {
			return err
		} else if id != stored.ID {
			spec.ID = ""
			return k.rebuild(ctx, stored, spec)
		}
	}
	switch {
	case stored != nil && sameBuild(stored, &spec) && stored.Stage == vectorrepo.Marking:
		return k.mark(ctx, spec, vectorrepo.Filling)
	case stored != nil && sameBuild(stored, &spec):
		return k.advance(ctx, spec)
	case stored != nil && k.adopted != nil && !sameBuild(stored, k.adopted):
		k.spec.Store(nil) // Rebuilding it back would never end.
		return errTakenOver
	}
	return k.rebuild(ctx, stored, spec)
}

func (k *keeper) rebuild(ctx context.Context, stored *vectorrepo.Spec, spec vectorrepo.Spec) error {
	reason, reset, then := "the embedder was switched on or off", true, vectorrepo.Filling
	switch {
	case stored == nil:
		reason = "there is none"
	case stored.Record != spec.Record || stored.Format != spec.Format:
		reason = "it was built from another record"
	case stored.ID != spec.ID:
		reason = "the record has been used with another index since"
	case stored.Dimensions != spec.Dimensions || stored.Space != spec.Space && stored.Space != "" && spec.Space != "":
		reason = "the embedding model changed"
	case stored.HalfLife != spec.HalfLife:
		reason, reset = "the half-life changed", false
	case stored.Stage == vectorrepo.Ready && k.adopted != nil:
		reset, then = false, vectorrepo.Ready // The model came late. Keywords go on working.
	default:
		reset = false
	}
	k.log.Info("building the index from the record", "reason", reason, "model", spec.Model)

	if then != vectorrepo.Ready {
		k.spec.Store(nil)
	}
	if reset {
		spec.ID = rand.Text()
		if err := k.index.Reset(ctx, spec.Dimensions); err != nil {
			return err
		}
		if err := k.ledger.store.SetIndexID(ctx, spec.ID); err != nil {
			return err
		}
	}
	return k.mark(ctx, spec, then)
}

// mark makes every memory pending. The stage says so first, so a crash halfway starts it again.
func (k *keeper) mark(ctx context.Context, spec vectorrepo.Spec, then vectorrepo.Stage) error {
	spec.Stage = vectorrepo.Marking
	if err := k.index.SetSpec(ctx, spec); err != nil {
		return err
	}
	// Requests write for the new spec from here on, so none clears a mark that it has not met.
	spec.Stage = then
	inUse := spec
	k.spec.Store(&inUse)
	k.adopted = &inUse
	if _, err := k.markAll(ctx, rebuildDue); err != nil {
		return err
	}
	if err := k.restage(ctx, spec); err != nil {
		return err
	}
	return k.advance(ctx, spec)
}

// restage stores the spec's stage, unless the index has been wiped or replaced
// since the last one. Writing the spec back would hide that points are gone.
func (k *keeper) restage(ctx context.Context, spec vectorrepo.Spec) error {
	stored, err := k.stored(ctx, checkTimeout)
	if err != nil {
		return err
	}
	if stored == nil || stored.ID != spec.ID {
		k.spec.Store(nil)
		return errRebuilding
	}
	return k.index.SetSpec(ctx, spec)
}

// markAll gives every memory a new revision, and returns how many there are.
func (k *keeper) markAll(ctx context.Context, due time.Time) (count int, err error) {
	err = k.ledger.eachNamespace(ctx, func(namespace string) error {
		for after := int64(0); ; {
			var marked []int64
			_, err := k.ledger.transact(ctx, namespace, func(c *change) (err error) {
				c.stamp.Due = due
				marked, err = c.MarkPending(ctx, after, marksPerStep, c.stamp)
				return err
			})
			if count += len(marked); err != nil || len(marked) < marksPerStep {
				return err
			}
			after = marked[len(marked)-1]
		}
	})
	return count, err
}

// advance puts a spec in use, and calls the index ready once a rebuild has reached every memory.
func (k *keeper) advance(ctx context.Context, spec vectorrepo.Spec) error {
	if spec.Stage == vectorrepo.Filling {
		left, err := k.ledger.store.Marks(ctx, rebuildDue, rebuildDue, 1)
		if err != nil {
			return err
		}
		if len(left) == 0 {
			spec.Stage = vectorrepo.Ready
			if err := k.restage(ctx, spec); err != nil {
				return err
			}
		}
	}
	k.spec.Store(&spec)
	k.adopted = &spec
	return nil
}
