package neo4j

import (
	"context"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

func decodeNode(r row) memory.Node {
	return memory.Node{Ref: decodeRef(r), Parents: asList[int64](r[2])}
}

func (s scope) Ancestors(ctx context.Context, serial int64) ([]memory.Node, error) {
	return collect(ctx, s, "lineage/ancestors", params{"serial": serial}, decodeNode)
}

func (s scope) Descendants(ctx context.Context, serial int64) ([]memory.Node, error) {
	return collect(ctx, s, "lineage/descendants", params{"serial": serial}, decodeNode)
}

func (s scope) Derived(ctx context.Context) ([]memory.Node, error) {
	return collect(ctx, s, "lineage/derived", nil, decodeNode)
}

func (s scope) Trails(ctx context.Context) ([]graphrepo.Trail, error) {
	return collect(ctx, s, "lineage/trails", nil, func(r row) graphrepo.Trail {
		return graphrepo.Trail{Node: decodeNode(r), Followed: as[bool](r[3])}
	})
}

func (s scope) Leading(ctx context.Context, tie graphrepo.Tie, candidates []int64, target int64) ([]int64, error) {
	name := "lineage/deriving"
	if tie == graphrepo.Supersedes {
		name = "lineage/superseding"
	}
	return collect(ctx, s, name, params{"candidates": candidates, "target": target}, first[int64])
}

func (s scope) MarkStale(ctx context.Context, ancestor, since int64) error {
	return exec(ctx, s, "lineage/mark_stale", params{"serial": ancestor, "since": since})
}

func (s scope) Kin(ctx context.Context, serials []int64) ([]memory.Kin, error) {
	below, err := s.DescendantsOf(ctx, serials)
	if err != nil {
		return nil, err
	}
	return reach(ctx, s, upwards, memory.Serials(below), func(r row) memory.Kin {
		return memory.Kin{Node: decodeNode(r), ReplacedBy: as[int64](r[3]), ReplacedSince: as[int64](r[4]), UnderminedSince: as[int64](r[5])}
	})
}

func (s scope) SetUndermined(ctx context.Context, since map[int64]int64) error {
	changes := make([]row, 0, len(since))
	for serial, reading := range since {
		changes = append(changes, row{serial, orNull(reading)})
	}
	return exec(ctx, s, "lineage/set_undermined", params{"changes": changes})
}
