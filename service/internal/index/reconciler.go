package index

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/stemma-memory/stemma/internal/outage"
	"github.com/stemma-memory/stemma/service/internal/jobs"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/vectorrepo"
)

const (
	// fillBudget is how long a rebuild embeds while searches are refused. After
	// it, the rest get keywords first and their vectors while search goes on.
	fillBudget = 30 * time.Second
	// tombstoneLife is far longer than a write can be under way.
	tombstoneLife = time.Hour
	// CollectInterval is how often CollectTombstones should run.
	CollectInterval  = tombstoneLife / 6
	progressInterval = 2 * time.Second
)

// Reconciler does the index's work that no request waits for, and reports on its health.
type Reconciler struct {
	vectors     vectorrepo.Index
	store       *record.Store
	outbox      *record.Outbox
	builder     *Builder
	syncer      *Syncer
	migrator    *migrator
	checkpoints *checkpointer
	model       *model
	log         *slog.Logger

	// modelTried closes after the first attempt to load the model.
	modelTried chan struct{}
	firstTry   sync.Once
	// started is true once the index has been ready.
	started atomic.Bool

	// Only Run touches these.
	queue        *record.MarkQueue
	fillingSince time.Time
	reported     time.Time
	lastFailure  string
}

// Name is the kind of index, as /readyz shows it.
func (r *Reconciler) Name() string { return r.vectors.Name() }

// Started reports whether the index has been ready since the service started.
func (r *Reconciler) Started() bool { return r.started.Load() }

// Problems says what search lacks at the moment.
func (r *Reconciler) Problems(ctx context.Context, timeout time.Duration) (problems []string) {
	if r.builder.ping(ctx, timeout) != nil {
		problems = append(problems, "the vector store is not available, so search is not")
	} else if _, err := r.builder.searchable(ctx); err != nil {
		problems = append(problems, "the search index is being built")
	} else if migrating(r.builder.current()) {
		problems = append(problems, "the search index is being migrated, while search goes on")
	}
	if r.model.wanted() && !r.model.up() {
		problems = append(problems, "the embedder is not available, so search runs on keywords")
	} else if r.model.behind.Load() {
		problems = append(problems, "some memories wait for their vectors, and are found by keywords only")
	}
	return problems
}

// WatchEmbedder loads the model, and again whenever it has been down, until ctx ends.
func (r *Reconciler) WatchEmbedder(ctx context.Context) error {
	r.firstTry.Do(func() {
		defer close(r.modelTried)
		if r.model.wanted() {
			_ = r.model.load(ctx) // The model logs its own outages.
		}
	})
	if r.model.wanted() {
		r.model.watch(ctx)
	}
	return nil
}

// WatchIndex lets requests fail promptly when the index hangs instead of refusing.
func (r *Reconciler) WatchIndex(ctx context.Context) {
	if r.builder.current() != nil {
		_ = r.builder.ping(ctx, outage.CheckTimeout) // The tracker holds the result.
	}
}

// KeepCheckpoints takes one after the index has changed, until ctx ends.
func (r *Reconciler) KeepCheckpoints(ctx context.Context) error {
	r.checkpoints.run(ctx, r.builder.current)
	return nil
}

// CollectTombstones removes those that no late write can need any more.
func (r *Reconciler) CollectTombstones(ctx context.Context) {
	if _, err := r.builder.writable(ctx); err != nil {
		return
	}
	err := call(ctx, func(ctx context.Context) error { return r.vectors.Collect(ctx, time.Now().Add(-tombstoneLife)) })
	if err != nil {
		r.log.Warn("old tombstones stay until the next round", "error", err)
	}
}

// Run works off the outbox until ctx ends, without a pause while there is work.
// It fails only if the index can't be used at the start.
func (r *Reconciler) Run(ctx context.Context) error {
	<-r.modelTried
	for ctx.Err() == nil {
		moved, err := r.round(ctx)
		if errors.Is(err, vectorrepo.ErrUnusable) && !r.Started() {
			return err
		}
		r.report(ctx, moved, err)
		if moved == 0 || err != nil {
			jobs.Sleep(ctx, jobs.PollInterval)
		}
	}
	return nil
}

func (r *Reconciler) round(ctx context.Context) (moved int, err error) {
	if err := r.builder.check(ctx); err != nil {
		return 0, err
	}
	spec := r.builder.current()
	if spec == nil {
		return 0, nil
	}
	ctx, cancel := context.WithTimeout(ctx, jobs.RoundTimeout)
	defer cancel()

	if spec.Stage == vectorrepo.Ready {
		r.fillingSince = time.Time{}
	} else if r.fillingSince.IsZero() {
		r.fillingSince = time.Now()
	}
	embed := r.fillingSince.IsZero() || time.Since(r.fillingSince) < fillBudget
	by := time.Now()
	if !r.Started() {
		by = by.Add(record.Grace) // The requests that this is left for died with the last process.
	}

	purged, err := r.syncer.catchUpPurges(ctx, spec, by)
	if err != nil {
		return purged, err
	}
	marks, err := r.queue.Next(ctx, by)
	if err == nil && embed && r.builder.embeds(spec) {
		var waiting []record.Mark
		waiting, err = r.outbox.MarksIn(ctx, record.AwaitingEmbedder, chunkMemories)
		r.model.behind.Store(len(waiting) > 0)
		marks = append(marks, waiting...)
	} else if r.model.wanted() {
		r.model.behind.Store(true)
	}
	if err != nil {
		return purged, err
	}
	written, err := r.syncer.catchUp(ctx, spec, marks, embed)
	if err != nil {
		return purged + written, err
	}
	batches, err := r.migrator.advance(ctx, spec)
	return purged + written + batches, err
}

// report logs what is new: a failure, the progress of a backlog, or the start.
func (r *Reconciler) report(ctx context.Context, moved int, err error) {
	if ctx.Err() != nil {
		return
	}
	if err != nil {
		r.store.StopHolding()
		explained := r.builder.down() || r.store.Down()
		if !explained && err.Error() != r.lastFailure {
			r.log.Warn("the index can't be brought up to date; still trying", "error", err)
		}
		r.lastFailure = err.Error()
		return
	}
	r.lastFailure = ""
	if moved > 0 && time.Since(r.reported) > progressInterval {
		r.reported = time.Now()
		if left, err := r.outbox.Pending(ctx); err == nil {
			r.log.Info("indexing", "left", left)
		}
	}
	if spec := r.builder.current(); !r.Started() && spec != nil && spec.Stage == vectorrepo.Ready {
		r.started.Store(true)
		r.store.StopHolding()
		r.log.Info("ready")
	}
}
