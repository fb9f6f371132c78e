// Package service does what the API promises, and keeps the index in step with
// the record. It only wires together the packages in service/internal, each of
// which has one job, and it is the one place that hands them the stores.
package service

import (
	"cmp"
	"log/slog"
	"time"

	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/extractor"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/knowledge/facts"
	"github.com/stemma-memory/stemma/knowledge/rules"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/reranker"
	"github.com/stemma-memory/stemma/service/internal/browse"
	"github.com/stemma-memory/stemma/service/internal/converse"
	"github.com/stemma-memory/stemma/service/internal/forget"
	"github.com/stemma-memory/stemma/service/internal/index"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/search"
	"github.com/stemma-memory/stemma/service/internal/transfer"
	"github.com/stemma-memory/stemma/service/internal/write"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// Config holds a service's stores and settings.
type Config struct {
	Graph graphrepo.Store
	Index vectorrepo.Index
	// Embedder is nil for keywords alone. EmbedderKind is what /readyz calls it.
	Embedder     embedder.Embedder
	EmbedderKind string
	// Reranker is nil for none. It is loaded when a search first asks for it.
	Reranker reranker.Reranker

	Policy            memory.Policy
	DefaultSourceType memory.SourceType
	// Rules are those of extraction and inference. They default to the built-in ones.
	Rules *rules.Rules
	// Facts are the rules for what people say about themselves. They default to the built-in ones.
	Facts *facts.Rules
	// Extractor is the language model that finds facts, or nil. It reads up to ExtractorWorkers turns at once, by default 4.
	Extractor        extractor.Extractor
	ExtractorWorkers int
	// TimeZone is that of requests which name none. It defaults to UTC.
	TimeZone *time.Location
	// PruneInterval is zero for pruning on request only.
	PruneInterval time.Duration

	// JournalFile is "" for no journal.
	JournalFile string
	// RecallRetention is how long the record of a search lasts. It defaults to 30 days.
	RecallRetention time.Duration
	// KeepCountsFrom is the number of memories from which a namespace's stats are cached. It defaults to 20,000.
	KeepCountsFrom int
	// Without is for benchmarks.
	Without Ablation

	Logger *slog.Logger
	// Now is the clock that memories age by. It defaults to time.Now.
	Now func() time.Time
}

type (
	// Remember writes memories.
	Remember = write.Memories
	// Relate asserts entities and relations outside any memory.
	Relate = write.Graph
	// Converse appends to conversations.
	Converse = converse.Conversations
	// Recall searches memories.
	Recall = search.Searcher
	// Ablation switches parts of the ranking off, to measure what each is worth.
	Ablation = search.Ablation
	// Inspect reads memories, sources and receipts.
	Inspect = browse.Memories
	// Explore reads the entity graph.
	Explore = browse.Graph
	// Forget removes memories and all that came from them.
	Forget = forget.Forgetter
	// Journal keeps what has been forgotten from coming back.
	Journal = forget.Journal
	// Recalls reads the records of searches.
	Recalls = browse.Recalls
	// Transfer moves a namespace out and in.
	Transfer = transfer.Transfer
	// Admin checks and rebuilds the index.
	Admin = index.Verifier
)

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
	Converse *Converse
	Journal  *Journal
	Recalls  *Recalls

	background *background
}

// New wires a service. It does no I/O.
func New(c Config) *Service {
	if c.Now == nil {
		c.Now = time.Now
	}
	if c.Rules == nil {
		c.Rules = rules.Default()
	}
	if c.Facts == nil {
		c.Facts = facts.Default()
	}
	log, zone := cmp.Or(c.Logger, slog.Default()), cmp.Or(c.TimeZone, time.UTC)

	store := record.New(c.Graph, c.Now, log)
	outbox := record.NewOutbox(store)
	accesses := record.NewAccesses(store)
	idx := index.New(index.Config{Vectors: c.Index, Embedder: c.Embedder, Store: store, Outbox: outbox, Policy: c.Policy, Log: log})
	memories := write.NewMemories(store, idx.Syncer, c.Policy, c.Rules, cmp.Or(c.DefaultSourceType, memory.UserInput))
	recalls := record.NewRecalls(store, cmp.Or(c.RecallRetention, 30*24*time.Hour))
	journal := forget.NewJournal(store, c.JournalFile, log)
	forgetter := forget.New(store, idx.Syncer, journal, c.Policy, zone)
	searcher := search.New(search.Config{
		Store: store, Accesses: accesses, Recalls: recalls, Index: idx.Reader, Reranker: c.Reranker,
		Policy: c.Policy, Rules: c.Rules, TimeZone: zone, Without: c.Without, Log: log,
	})

	conversations := converse.New(converse.Config{
		Store: store, Memories: memories, Rules: c.Facts, Model: c.Extractor, Workers: cmp.Or(c.ExtractorWorkers, 4), Policy: c.Policy, TimeZone: zone, Log: log,
	})
	return &Service{
		Converse: conversations,
		Journal:  journal,
		Recalls:  browse.NewRecalls(recalls),
		Remember: memories,
		Relate:   write.NewGraph(store, c.Rules),
		Recall:   searcher,
		Inspect:  browse.NewMemories(store, c.Policy, zone, cmp.Or(c.KeepCountsFrom, 20_000)),
		Explore:  browse.NewGraph(store, c.Rules.Chains(), zone),
		Forget:   forgetter,
		Transfer: transfer.New(store, idx.Syncer, memories, journal, recalls),
		Admin:    idx.Verifier,
		Monitor:  &Monitor{store: store, outbox: outbox, index: idx.Reconciler, journal: journal, embedderKind: c.EmbedderKind},
		background: &background{
			store: store, accesses: accesses, reconciler: idx.Reconciler, forgetter: forgetter, searcher: searcher,
			conversations: conversations, journal: journal, recalls: recalls, pruneInterval: c.PruneInterval, log: log,
		},
	}
}
