package index

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/stemma-memory/stemma/internal/outage"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/simd"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/vectorrepo"
)

const (
	// usualDimensions sizes an index that is made before the model is known.
	usualDimensions = 384
	// sameModel is the least cosine between two probes of one model.
	sameModel = 0.99
)

// Builder sees to it that the index was built from this record, with this model
// and this half-life, and starts a rebuild when it was not.
type Builder struct {
	vectors     vectorrepo.Index
	outbox      *record.Outbox
	store       *record.Store
	model       *model
	checkpoints *checkpointer
	halfLife    time.Duration
	log         *slog.Logger

	// spec is nil while the index must be neither read nor written.
	spec   atomic.Pointer[vectorrepo.Spec]
	outage *outage.Tracker
	// adopted is the last spec that was in use here. Only check touches it.
	adopted *vectorrepo.Spec
}

func errIndexDown(cause error) error {
	return problem.Down("the vector store is not available; try again shortly", cause)
}

var errRebuilding = problem.Down("the search index is being built; try again shortly", nil)

// current returns the spec in use, or nil.
func (b *Builder) current() *vectorrepo.Spec { return b.spec.Load() }

func (b *Builder) down() bool { return b.outage.Ongoing() }

// writable returns the spec of the index, or promptly an error while it is down.
func (b *Builder) writable(ctx context.Context) (*vectorrepo.Spec, error) {
	if b.outage.Ongoing() {
		if err := b.ping(ctx, outage.ProbeTimeout); err != nil {
			return nil, err
		}
	}
	if spec := b.spec.Load(); spec != nil {
		return spec, nil
	}
	return nil, errRebuilding
}

// searchable is writable for an index that is complete.
func (b *Builder) searchable(ctx context.Context) (*vectorrepo.Spec, error) {
	spec, err := b.writable(ctx)
	if err == nil && spec.Stage != vectorrepo.Ready {
		return nil, errRebuilding
	}
	return spec, err
}

// ping fails unless the index answers and is the one in use.
func (b *Builder) ping(ctx context.Context, timeout time.Duration) error {
	spec := b.spec.Load()
	stored, err := b.stored(ctx, timeout)
	if err != nil {
		return errIndexDown(err)
	}
	if spec == nil || stored == nil || !sameBuild(spec, stored) {
		b.spec.CompareAndSwap(spec, nil)
		return errRebuilding
	}
	return nil
}

func (b *Builder) stored(ctx context.Context, timeout time.Duration) (spec *vectorrepo.Spec, err error) {
	err = b.outage.Probe(ctx, timeout, func(ctx context.Context) (err error) {
		spec, err = b.vectors.Spec(ctx)
		return err
	})
	return spec, err
}

// embeds reports whether the model is up and is the one that the index holds.
func (b *Builder) embeds(spec *vectorrepo.Spec) bool {
	return b.model.up() && fits(spec, b.model.profile.Load())
}

func fits(spec *vectorrepo.Spec, p *profile) bool {
	return spec.Model == p.name && len(spec.Probe) == len(p.probe) && simd.Dot(spec.Probe, p.probe) >= sameModel
}

func sameBuild(a, b *vectorrepo.Spec) bool {
	return a.Format == b.Format && a.Record == b.Record && a.HalfLife == b.HalfLife && a.Space == b.Space
}

// desired returns the spec that the index should have. A model that has not
// loaded yet is taken to be the stored one until it shows otherwise.
func (b *Builder) desired(stored *vectorrepo.Spec) vectorrepo.Spec {
	spec := vectorrepo.Spec{Dimensions: usualDimensions}
	if stored != nil {
		spec = *stored
	}
	spec.Format, spec.Record, spec.HalfLife = vectorrepo.Format, b.store.ID(), b.halfLife
	if p := b.model.profile.Load(); p != nil && !fits(&spec, p) {
		spec.Model, spec.Probe, spec.Dimensions, spec.Space = p.name, p.probe, len(p.probe), rand.Text()[:8]
	} else if !b.model.wanted() {
		spec.Model, spec.Probe, spec.Space = "", nil, ""
	}
	return spec
}

var errTakenOver = errors.New("another replica has rebuilt the index with another model or half-life; restart this one with the same settings")

// check compares the index with what it should be, and moves a rebuild along.
func (b *Builder) check(ctx context.Context) error {
	stored, err := b.stored(ctx, outage.CheckTimeout)
	if err != nil {
		return err
	}
	if stored != nil && stored.Format > vectorrepo.Format {
		b.spec.Store(nil)
		return fmt.Errorf("%w: the index has format %d, and this release reads up to format %d; upgrade Stemma",
			vectorrepo.ErrUnusable, stored.Format, vectorrepo.Format)
	}

	why, err := b.compare(ctx, stored)
	if err != nil {
		return err
	}
	if why != noMismatch {
		return b.replace(ctx, b.desired(stored), string(why))
	}
	if stored != nil && stored.Format > 0 && stored.Format < vectorrepo.Format {
		if err := vectorrepo.Upgrade(ctx, b.vectors); err != nil {
			return err
		}
		stored = new(inNewestFormat(*stored))
		if err := b.restage(ctx, *stored); err != nil {
			return err
		}
	}

	spec := b.desired(stored)
	switch {
	case stored != nil && sameBuild(stored, &spec) && stored.Stage == vectorrepo.Marking:
		return b.mark(ctx, spec, vectorrepo.Filling)
	case stored != nil && sameBuild(stored, &spec):
		return b.advance(ctx, spec)
	case stored != nil && b.adopted != nil && !sameBuild(stored, b.adopted):
		b.spec.Store(nil) // Rebuilding it back would never end.
		return errTakenOver
	}
	return b.rebuild(ctx, stored, spec)
}

// compare finds out whether one of the stores has been put back from a copy, or used without the other.
func (b *Builder) compare(ctx context.Context, stored *vectorrepo.Spec) (mismatch, error) {
	if stored == nil {
		_, err := b.outbox.Checkpoint(ctx) // A record that has been replaced is prepared first.
		return noMismatch, err
	}
	if stored.Record != b.store.ID() && b.adopted == nil {
		return noMismatch, nil // That is reason enough.
	}
	why, err := b.checkpoints.compare(ctx, stored.ID)
	if err != nil || why == noMismatch {
		return noMismatch, err
	}
	if why == otherIndex && b.adopted != nil && b.adopted.ID == stored.ID {
		return noMismatch, nil // Another replica has an index of its own. Taking the record back would never end.
	}
	b.spec.Store(nil)
	_, err = b.reread(ctx, stored.ID) // Another replica may have begun to rebuild it meanwhile.
	return why, err
}

func (b *Builder) rebuild(ctx context.Context, stored *vectorrepo.Spec, spec vectorrepo.Spec) error {
	reason, then := "the embedder was switched on or off", vectorrepo.Filling
	switch {
	case stored == nil:
		return b.replace(ctx, spec, "there is none")
	case stored.Record != spec.Record || stored.Format != spec.Format:
		return b.replace(ctx, spec, "it was built from another record")
	case stored.Dimensions != spec.Dimensions || stored.Space != spec.Space && stored.Space != "" && spec.Space != "":
		return b.replace(ctx, spec, "the embedding model changed")
	case stored.HalfLife != spec.HalfLife:
		reason = "the half-life changed"
	case stored.Stage == vectorrepo.Ready && b.adopted != nil:
		then = vectorrepo.Ready // The model came late. Keywords go on working.
	}
	b.announce(spec, reason)
	if then != vectorrepo.Ready {
		b.spec.Store(nil)
	}
	return b.mark(ctx, spec, then)
}

// replace is a rebuild that keeps nothing of the index.
func (b *Builder) replace(ctx context.Context, spec vectorrepo.Spec, reason string) error {
	b.announce(spec, reason)
	b.spec.Store(nil)
	spec.ID, spec.Migration = rand.Text(), vectorrepo.Migration{}
	if err := b.vectors.Reset(ctx, spec.Dimensions); err != nil {
		return err
	}
	if err := b.outbox.SetIndexID(ctx, spec.ID); err != nil {
		return err
	}
	return b.mark(ctx, spec, vectorrepo.Filling)
}

func (b *Builder) announce(spec vectorrepo.Spec, reason string) {
	b.log.Info("building the index from the record", "reason", reason, "model", spec.Model)
}

// mark makes every memory pending. The stage says so first, so a crash halfway starts it again.
func (b *Builder) mark(ctx context.Context, spec vectorrepo.Spec, then vectorrepo.Stage) error {
	spec.Stage = vectorrepo.Marking
	if err := b.vectors.SetSpec(ctx, spec); err != nil {
		return err
	}
	// Requests write for the new spec from here on, so none clears a mark that it has not met.
	spec.Stage = then
	inUse := spec
	b.spec.Store(&inUse)
	b.adopted = &inUse
	if _, err := b.outbox.MarkAll(ctx, record.Rebuilding); err != nil {
		return err
	}
	if err := b.restage(ctx, spec); err != nil {
		return err
	}
	return b.advance(ctx, spec)
}

// reread returns the stored spec, unless the index with an id has been wiped or replaced.
func (b *Builder) reread(ctx context.Context, id string) (*vectorrepo.Spec, error) {
	stored, err := b.stored(ctx, outage.CheckTimeout)
	if err == nil && (stored == nil || stored.ID != id) {
		b.spec.Store(nil)
		return nil, errRebuilding
	}
	return stored, err
}

// restage stores a spec, unless its index has gone. Writing the spec back would hide that points are gone.
func (b *Builder) restage(ctx context.Context, spec vectorrepo.Spec) error {
	if _, err := b.reread(ctx, spec.ID); err != nil {
		return err
	}
	return b.vectors.SetSpec(ctx, spec)
}

// advance puts a spec in use, and calls the index ready once a rebuild has reached every memory.
func (b *Builder) advance(ctx context.Context, spec vectorrepo.Spec) error {
	if spec.Stage == vectorrepo.Filling {
		left, err := b.outbox.MarksIn(ctx, record.Rebuilding, 1)
		if err != nil {
			return err
		}
		if len(left) == 0 {
			spec.Stage = vectorrepo.Ready
			if err := b.restage(ctx, spec); err != nil {
				return err
			}
		}
	}
	b.spec.Store(&spec)
	b.adopted = &spec
	return nil
}
