package browse

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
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

	family := memory.NewFamily(ancestors, descendants)
	above, below := relatives(ancestors, m.Serial), relatives(descendants, m.Serial)
	lineage = api.Lineage{Ancestors: memory.IDs(above), Descendants: memory.IDs(below), Depth: family.Depth(m.Serial), Edges: []api.LineageEdge{}}
	for _, child := range slices.Concat(above, []memory.Ref{m.Ref()}, below) {
		for _, parent := range family.Parents(child.Serial) {
			lineage.Edges = append(lineage.Edges, api.LineageEdge{Child: child.ID, Parent: parent.ID})
		}
	}
	return lineage, nil
}

func relatives(nodes []memory.Node, self int64) []memory.Ref {
	return memory.Living(slices.DeleteFunc(memory.Refs(nodes), func(r memory.Ref) bool { return r.Serial == self }))
}
