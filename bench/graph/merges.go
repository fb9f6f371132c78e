package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/url"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/timing"
)

// mergedPaths times the same paths before and after as many merges of random pairs.
func (b *bench) mergedPaths(ctx context.Context) error {
	before, err := b.timePaths(ctx)
	if err != nil {
		return err
	}
	var merging timing.Samples
	order := rand.New(rand.NewPCG(2, 2)).Perm(len(b.nouns.entities))
	for i := 0; i < b.walks && 2*i+1 < len(order); i++ {
		from, into := b.nouns.entities[order[2*i]], b.nouns.entities[order[2*i+1]]
		merge := api.Merge{Into: into.ID(), Speaker: speaker}
		if err := merging.Time(func() error { return post(ctx, b.Route(namespace, "entities/"+from.ID()+"/merge"), merge) }); err != nil {
			return err
		}
	}
	after, err := b.timePaths(ctx)
	fmt.Fprintf(b.out, "%d merges: %v\n  paths before: %v\n  paths after: %v; %s\n",
		len(merging), merging, before, after, timing.Against(after.Median()/before.Median(), 1.5, "×"))
	return err
}

func (b *bench) timePaths(ctx context.Context) (took timing.Samples, err error) {
	random, entities := rand.New(rand.NewPCG(3, 3)), b.nouns.entities
	for i := 0; i < b.walks && err == nil; i++ {
		query := url.Values{"from": {entities[random.IntN(len(entities))].Name}, "to": {entities[random.IntN(len(entities))].Name}, "max_depth": {fmt.Sprint(pathDepth)}}
		err = took.Time(func() error {
			_, err := process.Get[api.Path](ctx, b.Route(namespace, "path?"+query.Encode()))
			return err
		})
	}
	return took, err
}
