// Package service does what the API promises, and keeps the index in step with the record.
package service

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/knowledge/rules"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// Config holds a service's stores and settings.
type Config struct {
	Graph graphrepo.Store
	Index vectorrepo.Index
	// Embedder is nil for keywords alone. EmbedderKind is what /readyz calls it.
	Embedder     embedder.Embedder
	EmbedderKind string

	Policy            memory.Policy
	DefaultSourceType memory.SourceType
	// Rules are those of extraction and inference. They default to the built-in ones.
	Rules *rules.Rules
	// PruneInterval is zero for pruning on request only.
	PruneInterval time.Duration

	// Without is for benchmarks.
	Without Ablation

	Logger *slog.Logger
	// Now is the clock that memories age by. It defaults to time.Now.
	Now func() time.Time
}

// Service has a part for each job. They answer once Run has started it.
type Service struct {
	Remember *Remember
	Recall   *Recall
	Inspect  *Inspect
	Relate   *Relate
	Explore  *Explore
	Forget   *Forget
	Transfer *Transfer
	Admin    *Admin
	Monitor  *Monitor

	reconciler *reconciler
}

// New wires a service. It does no I/O.
func New(c Config) *Service {
	if c.Now == nil {
		c.Now = time.Now
	}
	if c.Rules == nil {
		c.Rules = rules.Default()
	}
	log := cmp.Or(c.Logger, slog.Default())
	ledger := newLedger(c.Graph, c.Now, log)
	model := newModel(c.Embedder, log)
	keeper := newKeeper(c.Index, ledger, model, c.Policy.HalfLife, log)
	rarities := newRarities(c.Index)
	indexer := &indexer{ledger: ledger, keeper: keeper, model: model, rarities: rarities, policy: c.Policy, log: log}
	accesses := &accesses{ledger: ledger}
	view := presenter{policy: c.Policy, now: c.Now}
	remember := &Remember{ledger: ledger, indexer: indexer, view: view, rules: c.Rules, defaultType: cmp.Or(c.DefaultSourceType, memory.UserInput)}
	forget := &Forget{ledger: ledger, indexer: indexer, policy: c.Policy}

	return &Service{
		Remember: remember,
		Transfer: &Transfer{remember},
		Recall:   &Recall{ledger: ledger, keeper: keeper, model: model, rarities: rarities, accesses: accesses, view: view, rules: c.Rules, without: c.Without},
		Inspect:  &Inspect{ledger: ledger, view: view},
		Relate:   &Relate{ledger: ledger, rules: c.Rules},
		Explore:  &Explore{ledger: ledger, chains: c.Rules.Chains()},
		Forget:   forget,
		Admin:    &Admin{ledger: ledger, keeper: keeper, indexer: indexer},
		Monitor:  &Monitor{ledger: ledger, keeper: keeper, model: model, embedderKind: c.EmbedderKind},
		reconciler: &reconciler{
			ledger: ledger, keeper: keeper, model: model, indexer: indexer, accesses: accesses,
			forget: forget, pruneInterval: c.PruneInterval, log: log,
		},
	}
}

// Run waits for the stores, prepares them, and does the background work until
// ctx ends. It returns early only if a store can't be used at all.
func (s *Service) Run(ctx context.Context) error { return s.reconciler.run(ctx) }
