package neo4j

import (
	"context"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

func (s scope) Heads(ctx context.Context, serials []int64) ([]memory.Head, error) {
	return collect(ctx, s, "memory/heads", params{"serials": serials}, func(r row) memory.Head {
		return memory.Head{
			Memory: decodeMemory(r), Amendments: decodeAmendments(asProperties(r[0])),
			Links: column(asList[row](r[4]), decodeLink), HasChildren: as[bool](r[2]), Asserts: as[bool](r[3]),
		}
	})
}

func decodeLink(r row) memory.PlacedLink {
	return memory.PlacedLink{Position: asInt(r[0]), Link: memory.Link{Parent: as[int64](r[1]), SoleSource: as[string](r[3])}}
}

func (s scope) Statements(ctx context.Context, needs map[int64]memory.Need) (map[int64][]memory.Statement, error) {
	var asked []params
	for serial, need := range needs {
		asked = append(asked, params{"serial": serial, "keys": need.Keys, "prefixes": need.Prefixes, "sources": need.Sources})
	}
	rows, err := collect(ctx, s, "memory/statements", params{"needs": asked}, func(r row) row { return r })
	found := map[int64][]memory.Statement{}
	for _, r := range rows {
		serial := as[int64](r[0])
		found[serial] = append(found[serial], decodeStatement(as[string](r[1]), as[params](r[2])))
	}
	return found, err
}

func (s scope) History(ctx context.Context, serial int64, page graphrepo.HistoryPage) ([]memory.HistoryEntry, error) {
	name := "memory/history"
	if page.NewestFirst {
		name = "memory/history_backwards"
	}
	return collect(ctx, s, name, params{"serial": serial, "after": page.After, "before": page.Before, "limit": page.Limit}, func(r row) memory.HistoryEntry {
		return memory.HistoryEntry{Event: decodeVersion(first[params](r)).Event, Text: as[string](r[1])}
	})
}

func (s scope) SourcesOf(ctx context.Context, serial int64, after string, limit int) ([]string, error) {
	return collect(ctx, s, "source/of_memory", params{"serial": serial, "after": after, "limit": limit}, first[string])
}

func (s scope) StatedBy(ctx context.Context, serials []int64, sources []string) ([]int64, error) {
	return collect(ctx, s, "source/stated", params{"serials": serials, "sources": sources}, first[int64])
}
