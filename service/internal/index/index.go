// Package index owns the search index and the embedder. It builds the index
// from the record, keeps it in step, checks it, and answers queries for
// candidates. It ranks nothing.
//
// No other package holds a vectorrepo.Index or an embedder. This one reads the
// record and changes its outbox, and never calls either under a namespace's lock.
package index

import (
	"context"
	"log/slog"
	"time"

	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/internal/migrate"
	"github.com/stemma-memory/stemma/internal/outage"
	"github.com/stemma-memory/stemma/internal/panics"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// indexTimeout bounds one call to the index.
const indexTimeout = 10 * time.Second

// Config holds what the index is made from.
type Config struct {
	Vectors vectorrepo.Index
	// Embedder is nil for keywords alone.
	Embedder embedder.Embedder
	Store    *record.Store
	Outbox   *record.Outbox
	Policy   memory.Policy
	Log      *slog.Logger
}

// Parts has one part for each kind of user.
type Parts struct {
	Reader     *Reader
	Syncer     *Syncer
	Verifier   *Verifier
	Reconciler *Reconciler
}

// New wires the parts. It does no I/O.
func New(c Config) Parts {
	model := newModel(c.Embedder, c.Log)
	rarity := newRarityCache(c.Vectors)
	checkpoints := newCheckpointer(c)
	builder := &Builder{
		vectors: c.Vectors, store: c.Store, outbox: c.Outbox, model: model, halfLife: c.Policy.HalfLife, log: c.Log,
		outage: outage.NewTracker("the vector store", c.Log), checkpoints: checkpoints,
	}
	syncer := &Syncer{
		vectors: c.Vectors, store: c.Store, outbox: c.Outbox, builder: builder, model: model, rarity: rarity, policy: c.Policy, log: c.Log,
		checkpoints: checkpoints,
	}
	return Parts{
		Reader:   &Reader{vectors: c.Vectors, builder: builder, model: model, rarity: rarity},
		Syncer:   syncer,
		Verifier: &Verifier{vectors: c.Vectors, store: c.Store, outbox: c.Outbox, builder: builder, syncer: syncer, policy: c.Policy},
		Reconciler: &Reconciler{
			vectors: c.Vectors, store: c.Store, outbox: c.Outbox, builder: builder, syncer: syncer, model: model, log: c.Log,
			queue: record.NewMarkQueue(c.Outbox, text.MaxItems), modelTried: make(chan struct{}), checkpoints: checkpoints,
			migrator: &migrator{builder: builder, outbox: c.Outbox, log: c.Log, report: migrate.Log(c.Log, "the index")},
		},
	}
}

// call runs one call to the index, within indexTimeout. A panic counts as a refusal, so that one point can't stop the rest.
func call(ctx context.Context, do func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, indexTimeout)
	defer cancel()
	return panics.Catch(func() error { return do(ctx) })
}
