package index

import (
	"context"

	"github.com/stemma-memory/stemma/internal/keywords"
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
	// Baseline is the model's cosine for unrelated texts.
	Baseline float64
}

// Keywords weighs a query's words by their rarity in a namespace. It fails unless the index can be searched.
func (r *Reader) Keywords(ctx context.Context, namespace, query string) (keywords.Vector, error) {
	if _, err := r.builder.searchable(ctx); err != nil {
		return keywords.Vector{}, err
	}
	rarity, err := r.rarity.of(ctx, namespace)
	if err != nil {
		return keywords.Vector{}, errIndexDown(err)
	}
	return rarity.Query(query).Vector(), nil
}

// Embed runs the model on a query, if it is up and is the one that the index holds.
func (r *Reader) Embed(ctx context.Context, query string) Embedding {
	spec := r.builder.current()
	if spec == nil || !r.builder.embeds(spec) {
		return Embedding{}
	}
	return Embedding{Vector: r.model.query(ctx, query), Space: spec.Space, Baseline: r.model.baseline()}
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
