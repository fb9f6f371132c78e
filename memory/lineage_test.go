package memory

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func node(serial int64, parents ...int64) Node {
	return Node{Ref{serial, fmt.Sprint("m", serial)}, parents}
}

func trail(serial int64, parents ...int64) Node { return Node{Ref{Serial: serial}, parents} }

func checkFamily(t *testing.T, f *Family, serial int64, depth int, parents ...int64) {
	t.Helper()
	if gotDepth, got := f.Depth(serial), Serials(f.Parents(serial)); gotDepth != depth || !slices.Equal(got, parents) {
		t.Fatalf("%d: got depth %d and parents %v, want %d and %v", serial, gotDepth, got, depth, parents)
	}
}

func TestLineageStepsOverTrails(t *testing.T) {
	f := NewFamily([]Node{node(1), node(2, 1), trail(3, 2, 1)}, []Node{trail(4), node(5, 4, 3, 1, 404), node(6, 4)})
	checkFamily(t, f, 1, 0)
	checkFamily(t, f, 5, 2, 1, 2)
	checkFamily(t, f, 6, 0)
}

// A walk of every path would take 2^40 steps.
func TestStackedDiamonds(t *testing.T) {
	const diamonds, tip = 40, 1000
	stack := func(kind func(int64, ...int64) Node) *Family {
		nodes := []Node{node(1), node(tip, 3*diamonds+1)}
		for top := int64(1); top < 3*diamonds; top += 3 {
			nodes = append(nodes, kind(top+1, top), kind(top+2, top), kind(top+3, top+1, top+2))
		}
		return NewFamily(nodes)
	}
	checkFamily(t, stack(node), tip, 2*diamonds+1, 3*diamonds+1)
	checkFamily(t, stack(trail), tip, 1, 1)
}

func TestALongChain(t *testing.T) {
	var nodes []Node
	for serial := range int64(10_000) {
		nodes = append(nodes, node(serial+1, serial))
	}
	checkFamily(t, NewFamily(nodes), 10_000, 9999, 9999)
}

func TestACycleEnds(t *testing.T) {
	checkFamily(t, NewFamily([]Node{node(1), trail(2, 3, 1), trail(3, 2), node(4, 3)}), 4, 1, 1)
}

func TestFamilyAgreesWithAWalkOfEveryPath(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	for range 300 {
		nodes := make([]Node, 10)
		for i := range nodes {
			nodes[i] = pick(r, node, node, trail)(int64(i))
			for _, parent := range r.Perm(i)[:min(i, r.IntN(4))] {
				nodes[i].Parents = append(nodes[i].Parents, int64(parent))
			}
		}
		f := NewFamily(nodes)
		for _, start := range r.Perm(len(nodes)) {
			var nearest []int64
			depth := 0
			var walk func(from int64, met int)
			walk = func(from int64, met int) {
				depth = max(depth, met)
				for _, p := range nodes[from].Parents {
					if nodes[p].ID == "" {
						walk(p, met)
						continue
					}
					if met == 0 {
						nearest = append(nearest, p)
					}
					walk(p, met+1)
				}
			}
			walk(int64(start), 0)
			slices.Sort(nearest)
			checkFamily(t, f, int64(start), depth, slices.Compact(nearest)...)
		}
	}
}
