package search

import "github.com/stemma-memory/stemma/vectorrepo"

const (
	// meaningShare is the weight of meaning in relevance. Keywords have the rest.
	meaningShare = 0.6
	// unrelated is the meaning score at the model's baseline.
	unrelated = 0.05
)

// fusion joins meaning and keywords into a relevance from 0 to 1. Each is put
// on a scale of its own that does not depend on what else was found, so two
// memories that match equally well are equally relevant however few there are.
type fusion struct {
	// dense is false if the search has no vector.
	dense    bool
	space    string
	baseline float64
}

// horizon describes the points that pass the filter and were not returned.
type horizon struct {
	more bool
	// relevance is the most that one of them can have.
	relevance float64
}

func (f fusion) fuse(results vectorrepo.Results, pool int) (map[int64]*candidate, horizon) {
	// A point that is missing from a full list scores at most what that list's last one does.
	var unseen horizon
	leastCosine, leastKeywords := -1.0, 0.0
	if len(results.Dense) >= pool {
		unseen.more, leastCosine = true, results.Dense[len(results.Dense)-1].Score
	}
	if len(results.Keywords) >= pool {
		unseen.more, leastKeywords = true, results.Keywords[len(results.Keywords)-1].Score
	}
	unseen.relevance = f.relevance(leastCosine, leastKeywords)

	candidates, cosines := map[int64]*candidate{}, map[int64]float64{}
	for _, hit := range results.Dense {
		if hit.Space == f.space {
			cosines[hit.Serial] = hit.Score
			candidates[hit.Serial] = &candidate{Summary: hit.Summary, relevance: f.relevance(hit.Score, leastKeywords)}
		}
	}
	for _, hit := range results.Keywords {
		cosine, known := cosines[hit.Serial]
		if !known {
			cosine = leastCosine
		}
		candidates[hit.Serial] = &candidate{Summary: hit.Summary, relevance: f.relevance(cosine, hit.Score)}
	}
	return candidates, unseen
}

func (f fusion) relevance(cosine, bm25 float64) float64 {
	// BM25 passes 1 for short or repetitive texts, so it is bent to stay below.
	words := bm25 / (1 + bm25*0.55)
	if !f.dense {
		return min(1, words)
	}
	meaning := unrelated * (cosine + 1) / (f.baseline + 1)
	if cosine > f.baseline {
		meaning = unrelated + (1-unrelated)*(cosine-f.baseline)/(1-f.baseline)
	}
	return min(1, max(0, meaningShare*meaning+(1-meaningShare)*words))
}
