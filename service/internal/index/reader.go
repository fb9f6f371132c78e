package index

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/simd"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// Reader finds candidates for a search. What it finds may lag behind the record.
type Reader struct {
	vectors vectorrepo.Index
	builder *Builder
	model   *model
	rarity  *rarityCache
}

// Embedding is a query's vector, with what is needed to read its scores.
type Embedding struct {
	// Vector is nil if the query could not be embedded.
	Vector []float32
	// Space is that of the points whose vectors compare with it.
	Space string
	// unrelated is the score of a text that has nothing to do with the query, and same that of the query itself.
	unrelated, same float64
}

// Meaning puts a point's score on a scale that is alike for all models: 0 for an unrelated text, and 1 for the query's own.
func (e Embedding) Meaning(score float64) float64 {
	return (score - e.unrelated) / (e.same - e.unrelated)
}

// Keywords weighs a query's words by their rarity in a namespace. It fails unless the index can be searched.
func (r *Reader) Keywords(ctx context.Context, namespace, query string) (*keywords.Query, error) {
	if _, err := r.builder.searchable(ctx); err != nil {
		return nil, err
	}
	rarity, err := r.rarity.of(ctx, namespace)
	if err != nil {
		return nil, errIndexDown(err)
	}
	return rarity.Query(query), nil
}

// Embed runs the model on a query, if it is up and is the one that the index holds.
func (r *Reader) Embed(ctx context.Context, query string) Embedding {
	spec := r.builder.current()
	if spec == nil || !r.builder.embeds(spec) {
		return Embedding{}
	}
	vector := r.model.query(ctx, query)
	if vector == nil {
		return Embedding{}
	}
	e := r.model.profile.Load().aim(vector)
	e.Space = spec.Space
	return e
}

// NearestParts says where in each long text the part nearest to a query lies, from 0
// for its start to 1 for its end. It leaves out what the index can't tell.
func (r *Reader) NearestParts(ctx context.Context, namespace string, query Embedding, serials []int64) map[int64]float64 {
	if query.Vector == nil || len(serials) == 0 {
		return nil
	}
	positions := map[int64]float64{}
	_ = call(ctx, func(ctx context.Context) error {
		points, err := r.vectors.Get(ctx, namespace, serials)
		for _, p := range points {
			if p.Space == query.Space && len(p.Dense) > 1 {
				scores := lists.Map(p.Dense, func(part []float32) float32 { return simd.Dot(part, query.Vector) })
				positions[p.Serial] = float64(slices.Index(scores, slices.Max(scores))) / float64(len(scores)-1)
			}
		}
		return err
	})
	return positions
}

// LacksVectors reports whether some memories still wait for their vectors.
func (r *Reader) LacksVectors() bool { return r.model.behind.Load() }

// Search asks the index.
func (r *Reader) Search(ctx context.Context, query vectorrepo.Query) (results vectorrepo.Results, err error) {
	err = call(ctx, func(ctx context.Context) (err error) {
		results, err = r.vectors.Search(ctx, query)
		return err
	})
	if err != nil {
		return vectorrepo.Results{}, errIndexDown(err)
	}
	return results, nil
}
