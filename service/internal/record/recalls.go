package record

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/locks"
	"github.com/stemma-memory/stemma/internal/outage"
	"github.com/stemma-memory/stemma/internal/panics"
	"github.com/stemma-memory/stemma/service/internal/jobs"
)

const (
	// ExpireInterval is how often Expire should run.
	ExpireInterval = 10 * time.Minute
	// mostPending is how many hits of one namespace may wait to be stored.
	mostPending = 20_000
	// Erasure is the operation of the receipt that erasing a namespace leaves.
	Erasure = "erase"
)

// Recalls collects the records of searches, and stores them off the searches' path.
type Recalls struct {
	store     *Store
	retention time.Duration

	mu      sync.Mutex
	pending map[string][]graphrepo.Recall
	// flushing makes a read wait for the recalls that are being stored.
	flushing locks.ByName
}

// NewRecalls returns a collector that Run empties.
func NewRecalls(s *Store, retention time.Duration) *Recalls {
	return &Recalls{store: s, retention: retention, pending: map[string][]graphrepo.Recall{}}
}

// Note takes a recall, and returns its id. It waits for the store only if that has fallen behind.
func (r *Recalls) Note(ctx context.Context, namespace, reference string, hits []graphrepo.RecallHit) (string, error) {
	r.mu.Lock()
	crowded := len(r.pending[namespace])*max(len(hits), 10) >= mostPending
	r.mu.Unlock()
	if crowded {
		if err := r.flush(ctx, namespace); err != nil {
			return "", err
		}
	}
	// Until it is stored, its Seq is the server's time, which a namespace's clock follows.
	recall := graphrepo.Recall{ID: uuid.NewString(), Seq: time.Now().UnixMicro(), At: r.store.Now().UTC(), Reference: reference, Hits: hits}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.pending[namespace] = append(r.pending[namespace], recall)
	return recall.ID, nil
}

// Run stores recalls until ctx ends, and once more after that.
func (r *Recalls) Run(ctx context.Context) error {
	for jobs.Sleep(ctx, accessInterval) {
		r.flushAll(ctx)
	}
	r.flushAll(context.WithoutCancel(ctx))
	return nil
}

func (r *Recalls) flushAll(ctx context.Context) {
	r.mu.Lock()
	namespaces := lists.SortedKeys(r.pending)
	r.mu.Unlock()
	var group errgroup.Group
	group.SetLimit(4)
	for _, namespace := range namespaces {
		group.Go(panics.Guard(func() error {
			ctx, cancel := context.WithTimeout(ctx, outage.CheckTimeout)
			defer cancel()
			return r.flush(ctx, namespace)
		}))
	}
	if err := group.Wait(); err != nil {
		r.store.log.Debug("some recalls wait for the next round", "error", err)
	}
}

func (r *Recalls) flush(ctx context.Context, namespace string) error {
	unlock, err := r.flushing.Lock(ctx, namespace)
	if err != nil {
		return err
	}
	defer unlock()
	r.mu.Lock()
	batch := r.pending[namespace]
	r.mu.Unlock()
	if len(batch) == 0 {
		return nil
	}
	_, err = r.store.WriteInBackground(ctx, namespace, func(tx *Tx) error {
		first, err := tx.Receipts(ctx, 0, 1)
		if err != nil {
			return err
		}
		erased := func(recall graphrepo.Recall) bool {
			return len(first) > 0 && first[0].Operation == Erasure && first[0].Seq > recall.Seq
		}
		return tx.StoreRecalls(ctx, slices.DeleteFunc(slices.Clone(batch), erased))
	})
	if err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.pending[namespace] = r.pending[namespace][len(batch):]
	if len(r.pending[namespace]) == 0 {
		delete(r.pending, namespace)
	}
	return nil
}

// StoreRecalls adds those that the namespace lacks, in order.
func (tx *Tx) StoreRecalls(ctx context.Context, recalls []graphrepo.Recall) error {
	if len(recalls) == 0 {
		return nil
	}
	idOf := func(r graphrepo.Recall) string { return r.ID }
	stored, err := tx.Recalls(ctx, graphrepo.RecallFilter{IDs: lists.Map(recalls, idOf)})
	if err != nil {
		return err
	}
	known := lists.Set(lists.Map(stored, idOf))
	var fresh []graphrepo.Recall
	for _, recall := range recalls {
		if !known[recall.ID] {
			recall.Seq, known[recall.ID] = tx.Next().Seq, true
			fresh = append(fresh, recall)
		}
	}
	if err := tx.ExtendLease(ctx); err != nil {
		return err
	}
	return tx.AddRecalls(ctx, fresh)
}

// Read returns a reader that has every recall which this replica has noted.
func (r *Recalls) Read(ctx context.Context, namespace string) (graphrepo.Reader, error) {
	reader, err := r.store.Read(ctx, namespace)
	if err != nil {
		return nil, err
	}
	return reader, r.flush(ctx, namespace)
}

// Expired reports whether a recall is past its retention, though it may still be stored.
func (r *Recalls) Expired(recall graphrepo.Recall) bool { return recall.At.Before(r.oldest()) }

func (r *Recalls) oldest() time.Time { return r.store.Now().Add(-r.retention) }

// Expire deletes the recalls that are past their retention.
func (r *Recalls) Expire(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, jobs.RoundTimeout)
	defer cancel()
	for before := r.oldest(); ; {
		namespace, err := r.store.graph.ExpiredNamespace(ctx, before)
		if namespace != "" {
			_, err = r.store.WriteInBackground(ctx, namespace, func(tx *Tx) error {
				_, err := tx.ExpireRecalls(ctx, before, RemovalsPerStep)
				return err
			})
		}
		if err != nil && ctx.Err() == nil {
			r.store.log.Warn("expired recalls stay until the next round", "error", err)
		}
		if namespace == "" || err != nil {
			return
		}
	}
}
