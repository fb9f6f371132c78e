package browse

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
)

// The most that a lineage shows: relatives on each side, and edges.
const (
	maxRelatives = 10_000
	maxEdges     = 20_000
	// edgeWork bounds the steps over trails, which may reach one parent by many ways.
	edgeWork = 50 * maxEdges
)

// Lineage returns a memory's ancestors and descendants, each oldest first.
func (b *Memories) Lineage(ctx context.Context, namespace, id string) (lineage api.Lineage, err error) {
	r, err := b.store.Read(ctx, namespace)
	if err != nil {
		return lineage, err
	}
	m, err := record.FindMemory(ctx, r, id)
	if err != nil {
		return lineage, err
	}
	ancestors, err := r.Ancestors(ctx, m.Serial)
	if err != nil {
		return lineage, err
	}
	descendants, err := r.Descendants(ctx, m.Serial)
	if err != nil {
		return lineage, err
	}

	return lineageOf(m.Ref(), ancestors, descendants), nil
}

func lineageOf(self memory.Ref, ancestors, descendants []memory.Node) api.Lineage {
	family := memory.NewFamily(ancestors, descendants)
	above, below := relatives(ancestors, self.Serial), relatives(descendants, self.Serial)
	lineage := api.Lineage{AncestorCount: len(above), DescendantCount: len(below), Depth: family.Depth(self.Serial)}

	// The latest ancestors and the earliest descendants are the nearest in time.
	above = above[max(0, len(above)-maxRelatives):]
	below = below[:min(len(below), maxRelatives)]
	lineage.Ancestors, lineage.Descendants = memory.IDs(above), memory.IDs(below)
	shown := slices.Concat(above, []memory.Ref{self}, below)
	parents, complete := parentsOf(family, shown, len(above))
	lineage.Edges = []api.LineageEdge{}
	for i, child := range shown {
		for _, parent := range parents[i] {
			lineage.Edges = append(lineage.Edges, api.LineageEdge{Child: child.ID, Parent: parent.ID})
		}
	}
	lineage.Truncated = !complete || len(shown) <= lineage.AncestorCount+lineage.DescendantCount
	return lineage
}

// parentsOf returns the shown parents of each shown memory. It works outwards
// from the one in the middle, so that the cap takes the edges furthest from it.
func parentsOf(family *memory.Family, shown []memory.Ref, middle int) (parents [][]memory.Ref, complete bool) {
	order := []int{middle}
	for distance := 1; len(order) < len(shown); distance++ {
		if middle-distance >= 0 {
			order = append(order, middle-distance)
		}
		if middle+distance < len(shown) {
			order = append(order, middle+distance)
		}
	}
	isShown := lists.Set(shown)
	parents = make([][]memory.Ref, len(shown))
	room, work := maxEdges, edgeWork
	for _, i := range order {
		all, complete := family.ParentsWithin(shown[i].Serial, &work)
		all = slices.DeleteFunc(slices.Clone(all), func(p memory.Ref) bool { return !isShown[p] })
		parents[i] = all[:min(len(all), room)]
		if !complete || len(all) > room {
			return parents, false
		}
		room -= len(all)
	}
	return parents, true
}

func relatives(nodes []memory.Node, self int64) []memory.Ref {
	return memory.Living(slices.DeleteFunc(memory.Refs(nodes), func(r memory.Ref) bool { return r.Serial == self }))
}
