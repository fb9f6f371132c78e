package search

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/ranking"
	"github.com/stemma-memory/stemma/reranker"
)

// patience is how long a search waits for the reranker to load and to answer.
const patience = 10 * time.Second

// lazyReranker loads its model when a search first asks for it. The load belongs
// to a background job, since a download outlasts the search that caused it.
type lazyReranker struct {
	// model is nil for none.
	model reranker.Reranker
	log   *slog.Logger
	// wanted hands the job a channel, which it closes when it has tried to load the model.
	wanted          chan chan struct{}
	loaded, failing atomic.Bool
}

// LoadReranker loads the reranker when a search asks for it, until that works or ctx ends.
func (r *Searcher) LoadReranker(ctx context.Context) error {
	lazy := r.reranker
	for {
		select {
		case tried := <-lazy.wanted:
			err := lazy.model.Load(ctx)
			lazy.loaded.Store(err == nil)
			lazy.note(ctx, err)
			close(tried)
		case <-ctx.Done():
			return nil
		}
	}
}

// note logs when the reranker starts to fail, and when it works again.
func (l *lazyReranker) note(ctx context.Context, err error) {
	switch {
	case ctx.Err() != nil || l.failing.Swap(err != nil) == (err != nil):
	case err != nil:
		l.log.Warn("the reranker is not available, so searches answer without it", "error", err)
	default:
		l.log.Info("the reranker is available again")
	}
}

// ready waits for a load that it starts, and for none that is under way.
func (l *lazyReranker) ready(ctx context.Context) bool {
	if l.model == nil || l.loaded.Load() {
		return l.model != nil
	}
	tried := make(chan struct{})
	select {
	case l.wanted <- tried:
	default:
		return false
	}
	select {
	case <-tried:
	case <-ctx.Done():
	}
	return l.loaded.Load()
}

// rerank reports whether the reranker could have its say on the best candidates.
func (l *lazyReranker) rerank(ctx context.Context, query string, measured ranking.Measurements, ranked *ranking.Ranking) bool {
	bounded, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if !l.ready(bounded) {
		return false
	}
	best := ranked.Best(ranking.Reranked)
	if len(best) == 0 {
		return true
	}
	logOdds, err := l.model.Score(bounded, query, lists.Map(best, func(i int) string { return measured.Passages[i] }))
	if l.note(ctx, err); err != nil {
		return false
	}
	ranked.Rerank(best, logOdds)
	return true
}
