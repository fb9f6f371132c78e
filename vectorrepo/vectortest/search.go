package vectortest

import (
	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// The weights in this file are sums of powers of two, so scores are exact.

func hit(p vectorrepo.Point, score float64) vectorrepo.Hit {
	return vectorrepo.Hit{Summary: p.Summary, Score: score}
}

func denseScores(f fixture) {
	long, short, opposite := newPoint(home, 1, 1), newPoint(home, 2, 1), newPoint(home, 3, 1)
	long.Dense = [][]float32{{0.5, 0.5, 0.5, 0.5}, {1, 0, 0, 0}, {-1, 0, 0, 0}, {0, 1, 0, 0}}
	short.Dense = [][]float32{{0.5, 0.5, 0.5, 0.5}}
	opposite.Dense = [][]float32{{-1, 0, 0, 0}, {-0.5, 0.5, 0.5, 0.5}}
	f.upsert(opposite, short, long)

	want := []vectorrepo.Hit{hit(long, 1), hit(short, 0.5), hit(opposite, -0.5)}
	for _, exact := range []bool{true, false} {
		for limit := 1; limit <= len(want); limit++ {
			got := f.search(vectorrepo.Query{Namespace: home, Dense: []float32{1, 0, 0, 0}, Limit: limit, Exact: exact})
			equal(f, "results", got, vectorrepo.Results{Dense: want[:limit]})
		}
	}
}

func keywordScores(f fixture) {
	both, one, neither := newPoint(home, 1, 1), newPoint(home, 2, 1), newPoint(home, 3, 1)
	both.Keywords = keywords.Vector{Terms: []uint32{1, 2, 3}, Weights: []float32{2, 1, 8}}
	one.Keywords = keywords.Vector{Terms: []uint32{2}, Weights: []float32{0.5}}
	f.upsert(neither, one, both)

	query := keywords.Vector{Terms: []uint32{1, 2, 4}, Weights: []float32{0.25, 0.5, 0.25}}
	want := []vectorrepo.Hit{hit(both, 1), hit(one, 0.25)}
	for _, limit := range []int{1, plenty} {
		got := f.search(vectorrepo.Query{Namespace: home, Keywords: query, Limit: limit})
		equal(f, "results", got, vectorrepo.Results{Keywords: want[:min(limit, len(want))]})
	}
}

func missingVectors(f fixture) {
	wordless := newPoint(home, 1, 2)
	wordless.Keywords = keywords.Vector{}
	unembedded := withoutDense(newPoint(home, 2, 2))
	f.upsert(newPoint(home, 1, 1), newPoint(home, 2, 1))
	f.upsert(wordless, unembedded)

	f.holds(wordless, unembedded)
	equal(f, "results", f.search(everything(home)),
		vectorrepo.Results{Dense: []vectorrepo.Hit{hit(wordless, 1)}, Keywords: []vectorrepo.Hit{hit(unembedded, 1)}})
	equal(f, "size of the sample", len(f.sample(home, plenty)), 2)
}

func filterCostsNoHits(f fixture) {
	var points []vectorrepo.Point
	for serial := int64(1); serial <= 100; serial++ {
		p := newPoint(home, serial, 1)
		closeness := 1 - float32(serial)/128
		p.Dense[0][0], p.Keywords.Weights[0] = closeness, closeness
		if serial > 95 {
			p.Labels = append(p.Labels, "tag:far")
		}
		points = append(points, p)
	}
	f.upsert(points...)

	q := everything(home)
	q.Limit, q.Filter.Labels = 3, [][]string{{"tag:far"}}
	results := f.search(q)
	equal(f, "dense hits", serialsOf(results.Dense), []int64{96, 97, 98})
	equal(f, "keyword hits", serialsOf(results.Keywords), []int64{96, 97, 98})
}
