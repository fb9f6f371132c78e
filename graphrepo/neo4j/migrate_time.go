package neo4j

import (
	"context"

	"github.com/stemma-memory/stemma/graphrepo/derive"
	"github.com/stemma-memory/stemma/internal/migrate"
	"github.com/stemma-memory/stemma/knowledge"
)

// foldRelations gives relations today's keys. Where two then have one key, one stays and answers to both ids.
func foldRelations(ctx context.Context, in scope, after string) (last string, err error) {
	rows, err := collect(ctx, in, "migration/read_relations", params{"after": after, "limit": migrate.BatchSize}, func(r row) row { return r })
	// The n-th spelling of a relation goes in the n-th statement, which then sees the first.
	var rounds [][]params
	spellings := map[string]int{}
	for _, r := range rows {
		edge, old := decodeEdge(r), as[string](r[6])
		last = max(last, old)
		if key := edge.Key(); key != old {
			if spellings[key] == len(rounds) {
				rounds = append(rounds, nil)
			}
			rounds[spellings[key]] = append(rounds[spellings[key]], params{"old": old, "key": key, "kind": knowledge.RelKind(edge.Rel)})
			spellings[key]++
		}
	}
	for i := 0; i < len(rounds) && err == nil; i++ {
		err = exec(ctx, in, "migration/fold_relations", params{"relations": rounds[i]})
	}
	return last, err
}

// derived returns a step that takes a backfill through each namespace.
func derived(name string, do derive.Backfill) step {
	return backfillFunc(name, func(ctx context.Context, in scope, after int64) (int64, error) { return do(ctx, in, after) })
}
