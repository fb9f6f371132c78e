package view

import (
	"cmp"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/lists"
)

// Census returns the reply for the number of entities of each type and of relations of each name.
func Census(byType, byRel map[string]int) api.GraphStats {
	return api.GraphStats{
		Nodes: total(byType), Edges: total(byRel), ByType: mostCommon(byType), ByRel: mostCommon(byRel),
		Truncated: max(len(byType), len(byRel)) > MaxList,
	}
}

func total(counts map[string]int) (sum int) {
	for _, n := range counts {
		sum += n
	}
	return sum
}

func mostCommon(counts map[string]int) map[string]int {
	names := lists.SortedKeys(counts)
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(counts[b], counts[a]) })
	kept := map[string]int{}
	for _, name := range names[:min(len(names), MaxList)] {
		kept[name] = counts[name]
	}
	return kept
}
