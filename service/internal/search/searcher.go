// Package search finds memories for a query. It takes candidates from the index
// and the entity graph, checks each against the record, and has package ranking
// order them. It changes nothing but the time of the last access, and the records of recalls.
package search

import (
	"context"
	"log/slog"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/ptr"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge/rules"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/ranking"
	"github.com/stemma-memory/stemma/reranker"
	"github.com/stemma-memory/stemma/service/internal/index"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// Config holds what a search uses.
type Config struct {
	Store    *record.Store
	Accesses *record.Accesses
	Recalls  *record.Recalls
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

// Ablation switches parts of the ranking off, to measure what each is worth.
type Ablation struct {
	Keywords, Neighbours, Dates bool
}

// Searcher searches memories.
type Searcher struct {
	store    *record.Store
	accesses *record.Accesses
	recalls  *record.Recalls
	index    *index.Reader
	reranker *lazyReranker
	policy   memory.Policy
	rules    *rules.Rules
	zone     *time.Location
	without  Ablation
}

// New returns a searcher.
func New(c Config) *Searcher {
	return &Searcher{
		store: c.Store, accesses: c.Accesses, recalls: c.Recalls, index: c.Index, policy: c.Policy, rules: c.Rules, zone: c.TimeZone, without: c.Without,
		reranker: &lazyReranker{model: c.Reranker, log: c.Log, wanted: make(chan chan struct{})},
	}
}

// Search returns the best memories that pass the filters.
func (r *Searcher) Search(ctx context.Context, namespace string, request api.Search) (result api.SearchResult, err error) {
	if err := checkQuery(request.Query); err != nil {
		return result, err
	}
	s, err := r.open(ctx, namespace, request)
	if err != nil {
		return result, err
	}
	hits, degraded, err := r.rank(ctx, s, request, s.limit)
	if err != nil {
		return result, err
	}
	hits = lists.First(hits, s.limit)
	result.Degraded = degraded
	if result.Hits, err = s.show(ctx, hits, request.Explain); err != nil {
		return result, err
	}
	result.RecallID, err = r.noteReturned(ctx, s, request, lists.Map(hits, func(h hit) graphrepo.RecallHit { return recalled(h.memory, h.score) }))
	return result, err
}

func checkQuery(query string) error { return text.Check("query", query, text.MaxText) }

// rank returns the hits, best first: at least wanted of them if there are as many. It also says what it had to do without.
func (r *Searcher) rank(ctx context.Context, s *search, request api.Search, wanted int) (hits []hit, degraded []string, err error) {
	if err := r.readQuery(ctx, s, request.Expand); err != nil {
		return nil, nil, err
	}
	candidates, err := s.findHead(ctx)
	if err != nil {
		return nil, nil, err
	}
	measured := s.measure(candidates)
	ranked := ranking.Default().Rank(measured)
	degraded = []string{}
	if !s.asked.HasVector || r.index.LacksVectors() {
		degraded = append(degraded, "embedder")
	}
	if request.Rerank && !r.reranker.rerank(ctx, s.text, measured, ranked) {
		degraded = append(degraded, "reranker")
	}
	hits = s.hitsOf(candidates, measured, ranked)
	if wanted > head && len(hits) >= head {
		if err := s.fill(ctx, wanted+head); err != nil {
			return nil, nil, err
		}
		hits = s.withTail(hits, candidates, lists.Without(s.passed(), candidates), ranked)
	}
	return hits, degraded, nil
}

func recalled(m *memory.Memory, score float64) graphrepo.RecallHit {
	return graphrepo.RecallHit{Serial: m.Serial, Version: m.Version, Score: memory.Round(score)}
}

// noteReturned counts memories as accessed and records them, as far as the request asks. It returns the recall's id, or "".
func (r *Searcher) noteReturned(ctx context.Context, s *search, request api.Search, hits []graphrepo.RecallHit) (string, error) {
	if ptr.Or(request.Touch, true) {
		for _, h := range hits {
			r.accesses.Note(s.query.Namespace, h.Serial, s.now)
		}
	}
	if !request.Record {
		return "", nil
	}
	return r.recalls.Note(ctx, s.query.Namespace, request.Reference, hits)
}

// Measure returns the ids of a search's candidates and their signals, to which weights can be fitted.
func (r *Searcher) Measure(ctx context.Context, namespace string, request api.Search) ([]string, ranking.Measurements, error) {
	s, err := r.open(ctx, namespace, request)
	if err == nil {
		err = r.readQuery(ctx, s, request.Expand)
	}
	if err != nil {
		return nil, ranking.Measurements{}, err
	}
	candidates, err := s.findHead(ctx)
	return lists.Map(candidates, func(c *candidate) string { return c.memory.ID }), s.measure(candidates), err
}

// open checks a request in all but its query, and gets a reader.
func (r *Searcher) open(ctx context.Context, namespace string, request api.Search) (*search, error) {
	q, err := newQuestion(request, r.store.Now().UTC(), r.zone)
	if err != nil {
		return nil, err
	}
	reader, err := r.store.Read(ctx, namespace)
	if err != nil {
		return nil, err
	}
	s := &search{
		question: q, reader: reader, index: r.index, policy: r.policy, now: q.viewpoint.Now,
		asked:      ranking.Query{Text: q.text, Isolated: r.without.Neighbours},
		query:      vectorrepo.Query{Namespace: namespace},
		candidates: map[int64]*candidate{}, stated: map[int64]bool{},
	}
	if !r.without.Dates {
		s.asked.Periods = r.rules.Periods(q.text, s.now.In(q.zone))
	}
	return s, nil
}

// readQuery finds the query's keywords, and with expand what its entities lead to.
func (r *Searcher) readQuery(ctx context.Context, s *search, expand bool) error {
	words, err := r.index.Keywords(ctx, s.query.Namespace, s.text)
	if err != nil {
		return err
	}
	if r.without.Keywords {
		words = &keywords.Query{}
	}
	s.asked.Keywords, s.query.Keywords, s.query.Filter = words, words.Vector(), s.filter.index
	if expand {
		s.leads, err = findLeads(ctx, s.reader, r.rules, s.text, s.viewpoint)
	}
	return err
}
