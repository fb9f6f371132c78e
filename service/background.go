package service

import (
	"context"
	"log/slog"
	"time"

	"github.com/stemma-memory/stemma/service/internal/converse"
	"github.com/stemma-memory/stemma/service/internal/forget"
	"github.com/stemma-memory/stemma/service/internal/index"
	"github.com/stemma-memory/stemma/service/internal/jobs"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/search"
)

// background holds the parts that have work which no request waits for.
type background struct {
	store         *record.Store
	accesses      *record.Accesses
	reconciler    *index.Reconciler
	forgetter     *forget.Forgetter
	searcher      *search.Searcher
	conversations *converse.Conversations
	journal       *forget.Journal
	recalls       *record.Recalls
	pruneInterval time.Duration
	log           *slog.Logger
}

// Run waits for the stores, prepares them, and does the background work until
// ctx ends. It returns early only if a store can't be used at all.
func (s *Service) Run(ctx context.Context) error {
	b := s.background
	defer b.store.StopHolding()

	runner := jobs.NewRunner(ctx, b.log)
	// A model loads while the record is prepared.
	runner.Go("watch the embedder", b.reconciler.WatchEmbedder)
	runner.Go("load the reranker", b.searcher.LoadReranker)
	runner.Go("prepare the record", func(ctx context.Context) error {
		if err := b.store.Prepare(ctx); err != nil {
			return err
		}
		b.store.WarmUp(ctx, s.rehearse)
		b.schedule(runner)
		return nil
	})
	return runner.Wait()
}

// schedule lists every job that needs the record. A new background job gets a line here.
func (b *background) schedule(runner *jobs.Runner) {
	runner.Go("keep the index in step", b.reconciler.Run)
	runner.Go("keep checkpoints", b.reconciler.KeepCheckpoints)
	runner.Go("record accesses", b.accesses.Run)
	runner.Go("keep the journal", b.journal.Run)
	runner.Go("record recalls", b.recalls.Run)
	runner.Every("expire recalls", record.ExpireInterval, b.recalls.Expire)
	runner.Go("extract facts", b.conversations.RunJobs)
	runner.Every("watch the record", jobs.PollInterval, b.store.Watch)
	runner.Every("watch the index", jobs.PollInterval, b.reconciler.WatchIndex)
	runner.Every("finish sweeps", jobs.PollInterval, b.store.FinishSweeps)
	runner.Every("collect tombstones", index.CollectInterval, b.reconciler.CollectTombstones)
	if b.pruneInterval > 0 {
		runner.Every("prune", b.pruneInterval, func(ctx context.Context) { b.forgetter.PruneAll(ctx, b.log) })
	}
}
