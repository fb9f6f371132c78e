package embedded

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/stemma-memory/stemma/internal/fair"
	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// Search implements vectorrepo.Index. It is always exact, and of equal scores the higher serial comes first.
func (x *Index) Search(ctx context.Context, q vectorrepo.Query) (results vectorrepo.Results, err error) {
	release, err := fair.Processor.Acquire(ctx, 1)
	if err != nil {
		return results, err
	}
	defer release()
	segments, dimensions, err := x.view(idOf(q.Namespace))
	switch {
	case err != nil:
		return results, err
	case len(q.Dense) > 0 && len(q.Dense) != dimensions:
		return results, errDimensions(len(q.Dense), dimensions)
	case len(q.Keywords.Terms) != len(q.Keywords.Weights):
		return results, errKeywords
	case q.Limit < 1:
		return results, nil
	}
	dense, sparse, query := newRanking(q.Limit), newRanking(q.Limit), newProbe(q.Dense)
	for _, s := range segments {
		if err := ctx.Err(); err != nil {
			return results, err
		}
		admitted := s.admit(q.Filter)
		if admitted == (rowSet{}) {
			continue
		}
		if len(q.Dense) > 0 {
			s.rankDense(query, &admitted, &dense)
		}
		s.rankKeywords(q.Keywords, &admitted, &sparse)
	}
	return vectorrepo.Results{Dense: dense.best(), Keywords: sparse.best()}, nil
}

// admit matches labels and numbers for all rows at once, and leaves the rest to the filter.
func (s *segment) admit(f vectorrepo.Filter) (admitted rowSet) {
	var labelled rowSet
	for i := range s.rows {
		labelled.add(i)
	}
	for _, group := range f.Labels {
		labelled.keep(s.withLabel(group))
	}
	labelled.remove(s.withLabel(f.Without))
	for _, interval := range f.Numbers {
		labelled.keep(s.withNumber(interval))
	}
	for _, interval := range f.WithoutNumbers {
		labelled.remove(s.withNumber(interval))
	}
	f.Labels, f.Without, f.Numbers, f.WithoutNumbers = nil, nil, nil, nil
	if !f.HasRanges() {
		return labelled
	}
	var p vectorrepo.Point
	for i := range labelled.all {
		r := &s.rows[i]
		p.Serial, p.Strength, p.Observed, p.AlsoObserved = r.Serial, r.Strength, r.observed, r.alsoObserved
		if f.Admits(&p) {
			admitted.add(i)
		}
	}
	return admitted
}

// withLabel returns the rows that have any of the labels.
func (s *segment) withLabel(names []string) (rows rowSet) {
	for _, name := range names {
		if i, found := slices.BinarySearchFunc(s.labels, name, func(l label, name string) int { return cmp.Compare(l.name, name) }); found {
			for w := range rows {
				rows[w] |= s.labels[i].rows[w]
			}
		}
	}
	return rows
}

func (s *segment) withNumber(interval vectorrepo.Interval) (rows rowSet) {
	for j, number := range s.numbers {
		if interval.Contains(number) {
			rows.add(int(s.numberRows[j]))
		}
	}
	return rows
}

func (s *segment) rankDense(query *probe, admitted *rowSet, top *ranking) {
	for i := range admitted.all {
		r := &s.rows[i]
		score, scored := float32(math.Inf(-1)), false
		for part := r.from; part < r.to; part++ {
			if s.dense.ceiling(part, query) >= top.bar {
				score, scored = max(score, s.dense.score(part, query)), true
			}
		}
		if scored && score >= top.bar {
			top.add(r, score)
		}
	}
}

func (s *segment) rankKeywords(query keywords.Vector, admitted *rowSet, top *ranking) {
	var scores [maxRows]float32
	var matched rowSet
	for k, term := range query.Terms {
		j, _ := slices.BinarySearch(s.terms, term)
		for ; j < len(s.terms) && s.terms[j] == term; j++ {
			scores[s.termRows[j]] += query.Weights[k] * s.weights[j]
			matched.add(int(s.termRows[j]))
		}
	}
	for i := range matched.all {
		if scores[i] >= top.bar && admitted.has(i) {
			top.add(&s.rows[i], scores[i])
		}
	}
}

// ranking keeps the best rows. It lets twice as many gather before it sorts them.
type ranking struct {
	limit  int
	scored []scored
	// bar is a score below which a row can't be among the best.
	bar float32
}

type scored struct {
	row   *row
	score float32
}

func newRanking(limit int) ranking { return ranking{limit: limit, bar: float32(math.Inf(-1))} }

func (t *ranking) add(r *row, score float32) {
	t.scored = append(t.scored, scored{r, score})
	if len(t.scored)/2 >= t.limit {
		t.trim()
		t.bar = t.scored[t.limit-1].score
	}
}

func (t *ranking) trim() {
	slices.SortFunc(t.scored, func(a, b scored) int {
		if a.score != b.score {
			return cmp.Compare(b.score, a.score)
		}
		return cmp.Compare(b.row.Serial, a.row.Serial)
	})
	t.scored = t.scored[:min(len(t.scored), t.limit)]
}

func (t *ranking) best() []vectorrepo.Hit {
	t.trim()
	hits := make([]vectorrepo.Hit, len(t.scored))
	for i, s := range t.scored {
		hits[i] = vectorrepo.Hit{Summary: s.row.Summary, Score: float64(s.score)}
	}
	return hits
}
