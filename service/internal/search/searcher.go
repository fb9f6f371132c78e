// Package search ranks memories for a query. It takes candidates from the index
// and the entity graph, applies the signals in signals.go, and checks each hit
// against the record. It changes nothing but the time of the last access.
package search

import (
	"context"
	"log/slog"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/ptr"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/knowledge/rules"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/reranker"
	"github.com/stemma-memory/stemma/service/internal/index"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/view"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// Config holds what a search uses.
type Config struct {
	Store    *record.Store
	Accesses *record.Accesses
	Index    *index.Reader
	// Reranker is nil for none.
	Reranker reranker.Reranker
	Policy   memory.Policy
	// Rules find the dates and the entities that a query names.
	Rules    *rules.Rules
	TimeZone *time.Location
	Without  Ablation
	Log      *slog.Logger
}

// Searcher searches memories.
type Searcher struct {
	store    *record.Store
	accesses *record.Accesses
	index    *index.Reader
	policy   memory.Policy
	rules    *rules.Rules
	zone     *time.Location
	without  Ablation
}

// New returns a searcher.
func New(c Config) *Searcher {
	return &Searcher{store: c.Store, accesses: c.Accesses, index: c.Index, policy: c.Policy, rules: c.Rules, zone: c.TimeZone, without: c.Without}
}

// Search returns the best memories that pass the filters.
func (r *Searcher) Search(ctx context.Context, namespace string, request api.Search) (result api.SearchResult, err error) {
	q, err := newQuestion(request, r.zone)
	if err != nil {
		return result, err
	}
	reader, err := r.store.Read(ctx, namespace)
	if err != nil {
		return result, err
	}
	words, err := r.index.Keywords(ctx, namespace, q.text)
	if err != nil {
		return result, err
	}

	s := &search{
		question: q, reader: reader, index: r.index, policy: r.policy, now: r.store.Now().UTC(),
		query:      vectorrepo.Query{Namespace: namespace, Keywords: words, Filter: q.filter.index},
		neighbours: !r.without.Neighbours, candidates: map[int64]*candidate{}, stated: map[int64]bool{},
	}
	if from, to, found := r.rules.Period(q.text, s.now); found && !r.without.Dates {
		s.period = []time.Time{from, to}
	}
	if r.without.Keywords {
		s.query.Keywords = keywords.Vector{}
	}
	if request.Expand {
		if s.leads, err = findLeads(ctx, reader, r.rules, q.text); err != nil {
			return result, err
		}
	}

	hits, err := s.run(ctx, func() {
		embedding := r.index.Embed(ctx, q.text)
		s.query.Dense = embedding.Vector
		s.fusion = fusion{dense: embedding.Vector != nil, space: embedding.Space, baseline: embedding.Baseline}
	})
	if err != nil {
		return result, err
	}
	result.Degraded = []string{}
	if !s.fusion.dense || r.index.LacksVectors() {
		result.Degraded = []string{"embedder"}
	}
	var keys []string
	for _, c := range hits {
		keys = append(keys, lists.Map(s.leads[c.Serial].via, knowledge.Edge.Key)...)
	}
	evidence, err := view.ReadEvidence(ctx, reader, keys)
	if err != nil {
		return result, err
	}
	var budget view.Budget
	result.Hits = lists.Map(hits, func(c *candidate) api.Hit {
		if ptr.Or(request.Touch, true) {
			r.accesses.Note(namespace, c.Serial, s.now)
		}
		via, _ := evidence.Edges(s.leads[c.Serial].via)
		return api.Hit{Memory: view.Memory(&budget, r.policy, c.memory, s.now), Relevance: memory.Round(c.relevance), Score: memory.Round(s.scoreOf(c)), Via: via}
	})
	return result, nil
}
