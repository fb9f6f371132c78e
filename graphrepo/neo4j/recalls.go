package neo4j

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
)

func (s scope) Recalls(ctx context.Context, f graphrepo.RecallFilter) ([]graphrepo.Recall, error) {
	name := "recall/list"
	switch {
	case len(f.IDs) > 0:
		name = "recall/by_id"
	case f.Reference != "":
		name = "recall/of_reference"
	case f.Serial != 0:
		name = "recall/of_memory"
	}
	p := params{"ids": f.IDs, "reference": f.Reference, "serial": f.Serial, "before": cmp.Or(f.Before, math.MaxInt64), "limit": f.Limit}
	return collect(ctx, s, name, p, func(r row) graphrepo.Recall {
		p := asProperties(r[0])
		recall := graphrepo.Recall{ID: as[string](p["id"]), Seq: as[int64](p["seq"]), At: asTime(p["at"]), Reference: as[string](p["reference"])}
		serials, versions, scores := asList[int64](p["serials"]), asList[int64](p["versions"]), asList[float64](p["scores"])
		for i := range min(len(serials), len(versions), len(scores)) {
			recall.Hits = append(recall.Hits, graphrepo.RecallHit{Serial: serials[i], Version: int(versions[i]), Score: scores[i]})
		}
		return recall
	})
}

func (s scope) AddRecalls(ctx context.Context, recalls []graphrepo.Recall) error {
	return exec(ctx, s, "recall/add", params{"recalls": column(recalls, func(r graphrepo.Recall) params {
		return withoutNulls(params{
			"ns": s.namespace, "id": r.ID, "seq": r.Seq, "at": r.At.UTC(), "reference": orNull(r.Reference),
			"serials":  column(r.Hits, func(h graphrepo.RecallHit) int64 { return h.Serial }),
			"versions": column(r.Hits, func(h graphrepo.RecallHit) int { return h.Version }),
			"scores":   column(r.Hits, func(h graphrepo.RecallHit) float64 { return h.Score }),
		})
	})})
}

func (s scope) ExpireRecalls(ctx context.Context, before time.Time, limit int) (int, error) {
	return one(ctx, s, "recall/expire", params{"before": before.UTC(), "limit": limit}, decodeCount)
}

// ExpiredNamespace implements graphrepo.Store.
func (s *Store) ExpiredNamespace(ctx context.Context, before time.Time) (string, error) {
	return one(ctx, s, "recall/expired_namespace", params{"before": before.UTC()}, first[string])
}
