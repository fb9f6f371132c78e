package service

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/vectorrepo"
)

const (
	tick = 500 * time.Millisecond
	// roundTimeout bounds one round of background work, in case a store hangs.
	roundTimeout = 5 * time.Minute
	// fillBudget is how long a rebuild embeds while searches are refused. After
	// it, the rest get keywords first and their vectors while search goes on.
	fillBudget = 30 * time.Second
	// tombstoneLife is far longer than a write can be under way.
	tombstoneLife    = time.Hour
	progressInterval = 2 * time.Second
)

// reconciler does all the work that no request waits for.
type reconciler struct {
	ledger        *ledger
	keeper        *keeper
	model         *model
	indexer       *indexer
	accesses      *accesses
	forget        *Forget
	pruneInterval time.Duration
	log           *slog.Logger

	fillingSince time.Time
	reported     time.Time
	lastFailure  string
}

func (r *reconciler) run(ctx context.Context) error {
	defer r.ledger.settle()
	group, ctx := errgroup.WithContext(ctx)
	modelTried := make(chan struct{})
	group.Go(func() error { r.watchModel(ctx, modelTried); return nil })
	group.Go(func() error {
		if err := r.prepare(ctx); err != nil {
			return err
		}
		every := func(interval time.Duration, do func(context.Context)) {
			group.Go(func() error { repeat(ctx, interval, do); return nil })
		}
		every(tick, r.watchStores)
		every(tick, r.sweep)
		every(tombstoneLife/6, r.collect)
		if r.pruneInterval > 0 {
			every(r.pruneInterval, func(ctx context.Context) { r.forget.pruneAll(ctx, r.log) })
		}
		group.Go(func() error { r.accesses.run(ctx); return nil })
		<-modelTried
		return r.keepIndex(ctx)
	})
	return group.Wait()
}

// pause waits, and reports whether ctx is still alive.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}

func repeat(ctx context.Context, interval time.Duration, do func(context.Context)) {
	for pause(ctx, interval) {
		do(ctx)
	}
}

// prepare waits for the graph store. It learns which namespaces are half swept before any request can read one.
func (r *reconciler) prepare(ctx context.Context) error {
	for {
		id, err := r.ledger.store.Prepare(ctx)
		if errors.Is(err, graphrepo.ErrUnusable) {
			return err
		}
		if err == nil {
			_, err = r.findSweeps(ctx)
		}
		if ctx.Err() != nil {
			return nil
		}
		if r.ledger.outage.note(err); err == nil {
			r.ledger.recordID.Store(&id)
			return nil
		}
		r.ledger.settle()
		pause(ctx, tick)
	}
}

// watchModel loads the model, and again whenever it has been down. It closes tried after the first attempt.
func (r *reconciler) watchModel(ctx context.Context, tried chan<- struct{}) {
	if !r.model.wanted() {
		close(tried)
		return
	}
	_ = r.model.load(ctx) // The model logs its own outages.
	close(tried)
	for wait := tick; pause(ctx, wait); {
		if r.model.up() || r.model.load(ctx) == nil {
			wait = tick
		} else {
			wait = min(wait*3/2, 10*time.Second)
		}
	}
}

// watchStores lets requests fail promptly when a store hangs instead of refusing.
func (r *reconciler) watchStores(ctx context.Context) {
	var group errgroup.Group
	group.Go(func() error { return r.ledger.ping(ctx, checkTimeout) })
	if r.keeper.spec.Load() != nil {
		group.Go(func() error { return r.keeper.ping(ctx, checkTimeout) })
	}
	_ = group.Wait() // The outages hold the result.
}

func (r *reconciler) findSweeps(ctx context.Context) ([]string, error) {
	namespaces, err := r.ledger.store.Sweeping(ctx)
	for _, namespace := range namespaces {
		r.ledger.sweeping.Store(namespace, true)
	}
	return namespaces, err
}

// sweep finishes the forgetting that a crash or an outage cut short.
func (r *reconciler) sweep(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, roundTimeout)
	defer cancel()
	namespaces, _ := r.findSweeps(ctx) // An outage is logged by watchStores.
	for _, namespace := range namespaces {
		if r.ledger.turns.taken(namespace) {
			continue // Whoever has the turn takes the steps.
		}
		if _, err := r.ledger.transact(ctx, namespace, nothing); err != nil && ctx.Err() == nil {
			r.log.Warn("an unfinished sweep will be tried again", "error", err)
		}
	}
}

func (r *reconciler) collect(ctx context.Context) {
	if _, err := r.keeper.writable(ctx); err != nil {
		return
	}
	err := r.indexer.call(ctx, func(ctx context.Context) error { return r.keeper.index.Collect(ctx, time.Now().Add(-tombstoneLife)) })
	if err != nil {
		r.log.Warn("old tombstones stay until the next round", "error", err)
	}
}

// keepIndex works off the backlog, without a pause while there is any.
func (r *reconciler) keepIndex(ctx context.Context) error {
	for ctx.Err() == nil {
		moved, err := r.round(ctx)
		if errors.Is(err, vectorrepo.ErrUnusable) && !r.keeper.started.Load() {
			return err
		}
		r.report(ctx, moved, err)
		if moved == 0 || err != nil {
			pause(ctx, tick)
		}
	}
	return nil
}

func (r *reconciler) round(ctx context.Context) (moved int, err error) {
	if err := r.keeper.check(ctx); err != nil {
		return 0, err
	}
	spec := r.keeper.spec.Load()
	if spec == nil {
		return 0, nil
	}
	ctx, cancel := context.WithTimeout(ctx, roundTimeout)
	defer cancel()

	if spec.Stage == vectorrepo.Ready {
		r.fillingSince = time.Time{}
	} else if r.fillingSince.IsZero() {
		r.fillingSince = time.Now()
	}
	embed := r.fillingSince.IsZero() || time.Since(r.fillingSince) < fillBudget
	by := time.Now()
	if !r.keeper.started.Load() {
		by = by.Add(grace) // The requests that this is left for died with the last process.
	}

	if moved, err = r.indexer.catchUpPurges(ctx, spec, by); err != nil {
		return moved, err
	}
	marks, err := r.ledger.store.Marks(ctx, rebuildDue, by, text.MaxItems)
	if err == nil && embed && r.keeper.embeds(spec) {
		var parked []graphrepo.Mark
		parked, err = r.ledger.store.Marks(ctx, parkedDue, parkedDue, chunkMemories)
		r.model.behind.Store(len(parked) > 0)
		marks = append(marks, parked...)
	} else if r.model.wanted() {
		r.model.behind.Store(true)
	}
	if err != nil {
		return moved, err
	}
	n, err := r.indexer.catchUp(ctx, spec, marks, embed)
	return moved + n, err
}

// report logs what is new: a failure, the progress of a backlog, or the start.
func (r *reconciler) report(ctx context.Context, moved int, err error) {
	if ctx.Err() != nil {
		return
	}
	if err != nil {
		r.ledger.settle()
		if explained := r.keeper.outage.ongoing() || r.ledger.outage.ongoing(); !explained && err.Error() != r.lastFailure {
			r.log.Warn("the index can't be brought up to date; still trying", "error", err)
		}
		r.lastFailure = err.Error()
		return
	}
	r.lastFailure = ""
	if moved > 0 && time.Since(r.reported) > progressInterval {
		r.reported = time.Now()
		if left, err := r.ledger.store.TotalPending(ctx); err == nil {
			r.log.Info("indexing", "left", left)
		}
	}
	if spec := r.keeper.spec.Load(); !r.keeper.started.Load() && spec != nil && spec.Stage == vectorrepo.Ready {
		r.keeper.started.Store(true)
		r.ledger.settle()
		r.log.Info("ready")
	}
}
