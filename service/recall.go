package service

import (
	"context"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/knowledge/rules"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// Recall searches memories.
type Recall struct {
	ledger   *ledger
	keeper   *keeper
	model    *model
	rarities *rarities
	accesses *accesses
	view     presenter
	rules    *rules.Rules
	without  Ablation
}

// Search returns the best memories that pass the filters.
func (r *Recall) Search(ctx context.Context, namespace string, request api.Search) (result api.SearchResult, err error) {
	q, err := newQuestion(request)
	if err != nil {
		return result, err
	}
	record, err := r.ledger.read(ctx, namespace)
	if err != nil {
		return result, err
	}
	spec, err := r.keeper.searchable(ctx)
	if err != nil {
		return result, err
	}
	rarity, err := r.rarities.of(ctx, namespace)
	if err != nil {
		return result, errIndexDown(err)
	}

	s := &search{
		question: q, record: record, index: r.keeper.index, policy: r.view.policy, now: r.view.now().UTC(),
		query:      vectorrepo.Query{Namespace: namespace, Keywords: rarity.Query(q.text), Filter: q.filter},
		neighbours: !r.without.Neighbours, candidates: map[int64]*candidate{},
	}
	if from, to, found := r.rules.Period(q.text, s.now); found && !r.without.Dates {
		s.period = []time.Time{from, to}
	}
	if r.without.Keywords {
		s.query.Keywords = keywords.Vector{}
	}
	if request.Expand {
		if s.leads, err = findLeads(ctx, record, r.rules, q.text); err != nil {
			return result, err
		}
	}

	hits, err := s.run(ctx, func() {
		if r.keeper.embeds(spec) {
			s.query.Dense = r.model.query(ctx, q.text)
			s.fusion = fusion{dense: s.query.Dense != nil, space: spec.Space, baseline: r.model.profile.Load().baseline}
		}
	})
	if err != nil {
		return result, err
	}
	if result.Degraded = []string{}; !s.fusion.dense || r.model.behind.Load() {
		result.Degraded = []string{"embedder"}
	}
	var keys []string
	for _, c := range hits {
		keys = append(keys, mapped(s.leads[c.Serial].via, edgeKey)...)
	}
	edges, err := edgesByKey(ctx, record, keys)
	if err != nil {
		return result, err
	}
	result.Hits = mapped(hits, func(c *candidate) api.Hit {
		if or(request.Touch, true) {
			r.accesses.note(namespace, c.Serial, s.now)
		}
		via, _ := pickEdges(edges, s.leads[c.Serial].via)
		return api.Hit{Memory: r.view.memory(c.memory, s.now), Relevance: memory.Round(c.relevance), Score: memory.Round(s.scoreOf(c)), Via: via}
	})
	return result, nil
}
