package browse

import (
	"slices"
	"strconv"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/memory"
)

func node(serial int64, parents ...int64) memory.Node {
	return memory.Node{Ref: memory.Ref{Serial: serial, ID: "m" + strconv.FormatInt(serial, 10)}, Parents: parents}
}

func TestALineageAcrossAWideTrailIsCut(t *testing.T) {
	const width, trail = 1000, 5000
	root := node(1)
	nodes := []memory.Node{root}
	var parents []int64
	for i := range int64(width) {
		parents = append(parents, 2+i)
		nodes = append(nodes, node(2+i, 1), node(trail+1+i, trail))
	}
	nodes = append(nodes, memory.Node{Ref: memory.Ref{Serial: trail}, Parents: parents})

	l := lineageOf(root.Ref, []memory.Node{root}, nodes)
	if !l.Truncated || len(l.Edges) != maxEdges || len(l.Descendants) != 2*width || l.DescendantCount != 2*width {
		t.Errorf("truncated: %v, with %d edges and %d of %d descendants", l.Truncated, len(l.Edges), len(l.Descendants), l.DescendantCount)
	}
	if !slices.Contains(l.Edges, api.LineageEdge{Child: "m1001", Parent: "m1"}) {
		t.Error("an edge to the memory itself was cut")
	}
}

func TestALongLineageShowsTheNearest(t *testing.T) {
	chain := []memory.Node{node(1)}
	for serial := int64(2); serial <= maxRelatives+2; serial++ {
		chain = append(chain, node(serial, serial-1))
	}
	last := len(chain) - 1
	l := lineageOf(chain[last].Ref, chain, chain[last:])
	if !l.Truncated || l.AncestorCount != last || l.Depth != last || l.Ancestors[0] != "m2" || len(l.Edges) != maxRelatives {
		t.Errorf("truncated: %v, %d ancestors from %s, depth %d, %d edges", l.Truncated, l.AncestorCount, l.Ancestors[0], l.Depth, len(l.Edges))
	}
	if l = lineageOf(chain[last-1].Ref, chain[:last], chain[last-1:]); l.Truncated || len(l.Edges) != last {
		t.Errorf("at the cap: truncated: %v, with %d edges", l.Truncated, len(l.Edges))
	}
}
