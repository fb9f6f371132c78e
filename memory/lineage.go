package memory

import (
	"cmp"
	"math"
	"slices"
)

// Node is a memory or a trail with its parents. A trail has no ID.
type Node struct {
	Ref
	Parents []int64
}

// Family answers questions about a part of the lineage, stepping over trails.
// Each answer is remembered, so stacked diamonds cost no more than their size.
type Family struct {
	nodes   map[int64]Node
	parents map[int64][]Ref
	depths  map[int64]int
}

// NewFamily indexes nodes. A parent that is not among them is ignored.
func NewFamily(groups ...[]Node) *Family {
	f := &Family{nodes: map[int64]Node{}, parents: map[int64][]Ref{}, depths: map[int64]int{}}
	for _, nodes := range groups {
		for _, n := range nodes {
			f.nodes[n.Serial] = n
		}
	}
	return f
}

// Parents returns a node's nearest ancestors that are not trails, oldest first.
func (f *Family) Parents(serial int64) []Ref {
	refs, _ := f.ParentsWithin(serial, new(math.MaxInt))
	return refs
}

// ParentsWithin is Parents for a caller that bounds the work: a trail joins each
// of its children to each of its parents. Every parent that is handled takes one
// from work. When that runs out, the answer is not complete.
func (f *Family) ParentsWithin(serial int64, work *int) (refs []Ref, complete bool) {
	refs, known := f.parents[serial]
	if known {
		return refs, true
	}
	f.parents[serial] = nil // A read that races with writes may see a cycle.
	complete = true
	for _, p := range f.nodes[serial].Parents {
		reached := []Ref{f.nodes[p].Ref}
		if reached[0].ID == "" {
			reached, complete = f.ParentsWithin(p, work)
		}
		if len(reached) > *work {
			reached = reached[:*work]
			complete = false
		}
		*work -= len(reached)
		refs = append(refs, reached...)
		if !complete {
			break
		}
	}
	slices.SortFunc(refs, func(a, b Ref) int { return cmp.Compare(a.Serial, b.Serial) })
	refs = slices.Compact(refs)
	if complete {
		f.parents[serial] = refs
	} else {
		delete(f.parents, serial)
	}
	return refs, complete
}

// Depth is the longest way from a node to a root.
func (f *Family) Depth(serial int64) int {
	depth, known := f.depths[serial]
	if known {
		return depth
	}
	f.depths[serial] = 0
	for _, p := range f.nodes[serial].Parents {
		step := 0
		if f.nodes[p].ID != "" {
			step = 1
		}
		depth = max(depth, f.Depth(p)+step)
	}
	f.depths[serial] = depth
	return depth
}
