package neo4j

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/migrate"
	"github.com/stemma-memory/stemma/memory"
)

func decodeRival(r row) memory.Rival {
	p := first[params](r)
	rival := memory.Rival{
		Ref: decodeRef(row{p["serial"], p["id"]}), Claim: decodeClaim(p), Rank: decodeRank(p), Status: memory.Status(as[string](p["status"])),
		Sightings: fromJSON[memory.Sighting](p["sightings"]), Expires: p["expires_at"] != nil, Timeline: decodeTimeline(p),
	}
	for _, link := range asList[row](r[1]) {
		if rival.Successors == nil {
			rival.Successors = map[int64]memory.Successor{}
		}
		rival.Successors[first[int64](link)] = memory.Successor{Observation: memory.Observation{At: asTime(link[1]), Seq: as[int64](link[2])}, Expires: as[bool](link[3])}
	}
	rival.SupersededBy = lists.SortedKeys(rival.Successors)
	return rival
}

func (s scope) Rivals(ctx context.Context, serials []int64, topics []string) ([]memory.Rival, error) {
	return collect(ctx, s, "conflict/rivals", params{"serials": serials, "topics": topics}, decodeRival)
}

func (s scope) SomeRivals(ctx context.Context, by graphrepo.RivalSelector) ([]memory.Rival, error) {
	return collect(ctx, s, "conflict/some_rivals", params{
		"serials":   by.Serials,
		"reaching":  column(lists.SortedKeys(by.Reaching), func(topic string) row { return row{topic, by.Reaching[topic]} }),
		"outranked": column(by.Outranked, func(c graphrepo.ClaimKeys) row { return row{c.Topic, c.Value} }),
	}, decodeRival)
}

func (s scope) Strongest(ctx context.Context, topics []string, page graphrepo.RivalPage) ([]memory.Rival, error) {
	return collect(ctx, s, "conflict/strongest", params{"topics": topics, "below": page.Ceiling(), "except": page.Except, "limit": page.Limit}, decodeRival)
}

func (s scope) Disputed(ctx context.Context, after string, limit int) ([]string, error) {
	return s.topics(ctx, "conflict/disputed", after, limit)
}

func (s scope) Topics(ctx context.Context, after string, limit int) ([]string, error) {
	return s.topics(ctx, "conflict/topics", after, limit)
}

// topics reads a stretch of the index at a time, and starts the next one
// after the last topic. So it steps over the memories of a crowded topic.
func (s scope) topics(ctx context.Context, statement, after string, limit int) ([]string, error) {
	var topics []string
	for len(topics) < limit {
		stretch := 2 * limit
		found, err := collect(ctx, s, statement, params{"after": after, "limit": stretch}, first[string])
		if err != nil {
			return nil, err
		}
		ended := len(found) < stretch
		topics = append(topics, slices.Compact(found)...)
		if ended {
			break
		}
		after = topics[len(topics)-1]
	}
	return topics[:min(len(topics), limit)], nil
}

// fillClaimKeys gives the memories of format 1 the keys by which claims are indexed.
func fillClaimKeys(ctx context.Context, in scope, after int64) (last int64, err error) {
	memories, err := collect(ctx, in, "migration/claims", params{"after": after, "limit": migrate.BatchSize}, decodeRival)
	if err != nil {
		return 0, err
	}
	keys := []params{}
	for _, m := range memories {
		last = max(last, m.Serial)
		if m.Claim != nil {
			keys = append(keys, params{"serial": m.Serial, "standing": m.Rank.SortKey(), "value_key": m.Claim.ValueKey()})
		}
	}
	return last, exec(ctx, in, "migration/set_claim_keys", params{"keys": keys})
}

func (s scope) SetStatuses(ctx context.Context, statuses map[int64]memory.Status, stamp graphrepo.Stamp) error {
	changes := make([]params, 0, len(statuses))
	for serial, status := range statuses {
		changes = append(changes, params{"serial": serial, "status": string(status)})
	}
	return exec(ctx, s, "conflict/set_statuses", params{"changes": changes, "revision": stamp.Revision, "due": stamp.Due.UnixMilli()})
}
