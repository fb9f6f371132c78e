package neo4j

import (
	"cmp"
	"context"
	"slices"

	"github.com/stemma-memory/stemma/cypher"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/migrate"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

func decodeWitnesses(count, latest any) graphrepo.Witnesses {
	witnesses := graphrepo.Witnesses{Count: asInt(count)}
	for _, r := range asList[row](latest) {
		// One that a commit is deleting has no id.
		if id := first[string](r); id != "" {
			witnesses.Latest = append(witnesses.Latest, graphrepo.Witness{ID: id, Since: as[int64](r[1])})
		}
	}
	return witnesses
}

func (s scope) Summaries(ctx context.Context, keys []string, limit int) (map[string]graphrepo.Summary, error) {
	found := map[string]graphrepo.Summary{}
	return found, each(ctx, s, cypher.Get("evidence/summaries"), params{"keys": keys, "limit": limit}, func(r row) {
		summary := graphrepo.Summary{
			Last:     knowledge.Testimony{Seq: as[int64](r[1]), At: asTime(r[2]), Weight: as[float64](r[3])},
			Sources:  decodeWitnesses(r[4], r[5]),
			Memories: decodeWitnesses(r[6], r[7]),
			Validity: decodeValidity(as[params](r[9])),
		}
		merged := asList[row](r[10])
		slices.SortFunc(merged, func(a, b row) int { return cmp.Compare(as[int64](a[2]), as[int64](b[2])) })
		for _, entity := range merged {
			summary.Merged = append(summary.Merged, decodeEntity(entity))
		}
		for _, d := range asList[row](r[8]) {
			summary.Descriptions = append(summary.Descriptions,
				knowledge.Testimony{Seq: first[int64](d), Meta: memory.Metadata(as[string](d[1])), Aliases: asList[string](d[2])})
		}
		found[first[string](r)] = summary
	})
}

func (s scope) CountWitnesses(ctx context.Context, changes []graphrepo.WitnessChange) error {
	if len(changes) == 0 {
		return nil
	}
	return exec(ctx, s, "evidence/count_witnesses", params{"changes": column(changes, func(c graphrepo.WitnessChange) params {
		return params{"subject": c.Subject, "role": string(c.Role), "id": c.ID, "since": c.Since, "by": c.By}
	})})
}

// lookupProperties put an assertion in the indexes that it belongs in.
func lookupProperties(a knowledge.Assertion) params {
	p := params{"subject": a.Key()}
	if a.Merge {
		p["merges"], p["merges_into"] = a.Subject.Source.Key(), a.Subject.Target.Key()
	}
	if a.Memory == 0 {
		p["speaker"] = a.Source
	}
	if a.Active && a.IsRelation() {
		p["attests"] = a.Key()
	}
	if a.Active && a.Size() > 0 {
		p["describes"] = a.Key()
	}
	return p
}

// indexStoredEvidence gives a batch of the assertions that format 1 stored their lookups and their witnesses.
func indexStoredEvidence(ctx context.Context, in scope, after int64) (int64, error) {
	batch, err := in.Assertions(ctx, graphrepo.Selector{All: true, After: after, Limit: migrate.BatchSize})
	if err != nil || len(batch) == 0 {
		return 0, err
	}
	lookups := column(batch, func(a knowledge.Assertion) params { return params{"seq": a.Seq, "properties": lookupProperties(a)} })
	if err := exec(ctx, in, "migration/assertion_lookups", params{"assertions": lookups}); err != nil {
		return 0, err
	}
	last := slices.Max(column(batch, func(a knowledge.Assertion) int64 { return a.Seq }))
	return last, in.CountWitnesses(ctx, graphrepo.WitnessChanges(nil, batch))
}
