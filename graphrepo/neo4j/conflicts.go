package neo4j

import (
	"context"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

func (s scope) Rivals(ctx context.Context, serials []int64, topics []string) ([]memory.Rival, error) {
	return collect(ctx, s, "conflict/rivals", params{"serials": serials, "topics": topics}, func(r row) memory.Rival {
		p := first[params](r)
		return memory.Rival{
			Ref: decodeRef(row{p["serial"], p["id"]}), Claim: decodeClaim(p), Rank: decodeRank(p),
			Status: memory.Status(as[string](p["status"])), SupersededBy: asList[int64](r[1]),
		}
	})
}

func (s scope) Disputed(ctx context.Context, after string, limit int) ([]string, error) {
	return collect(ctx, s, "conflict/disputed", params{"after": after, "limit": limit}, first[string])
}

func (s scope) SetStatuses(ctx context.Context, statuses map[int64]memory.Status, stamp graphrepo.Stamp) error {
	changes := make([]params, 0, len(statuses))
	for serial, status := range statuses {
		changes = append(changes, params{"serial": serial, "status": string(status)})
	}
	return exec(ctx, s, "conflict/set_statuses", params{"changes": changes, "revision": stamp.Revision, "due": stamp.Due.UnixMilli()})
}
