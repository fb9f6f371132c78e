package embedded

import (
	"cmp"
	"slices"
	"sort"

	"github.com/stemma-memory/stemma/vectorrepo"
)

// shelf is a namespace's segments, in order of serial. A write replaces it.
type shelf []*segment

// edit stores a point, or removes one if point is nil.
type edit struct {
	serial int64
	point  *vectorrepo.Point
}

// apply makes those of the edits, which are in order of serial, that fall in
// the same segment as the first. It returns the new shelf and the other edits.
func (s shelf) apply(edits []edit) (shelf, []edit) {
	to := sort.Search(len(s), func(i int) bool { return i > 0 && s[i].rows[0].Serial > edits[0].serial })
	from, n := max(to-1, 0), len(edits)
	if to < len(s) {
		n = sort.Search(n, func(i int) bool { return edits[i].serial >= s[to].rows[0].Serial })
	}
	var points []vectorrepo.Point
	if len(s) > 0 {
		points = s[from].unpack()
	}
	points = merge(points, edits[:n])

	// Taking in a neighbour that fits keeps removals from leaving many small segments.
	size := 0
	for i := range points {
		size += sizeOf(&points[i])
	}
	if from > 0 && fits(len(points)+len(s[from-1].rows), size+s[from-1].size) {
		from--
		points = append(s[from].unpack(), points...)
	} else if to < len(s) && fits(len(points)+len(s[to].rows), size+s[to].size) {
		points = append(points, s[to].unpack()...)
		to++
	}
	return slices.Concat(s[:from], packAll(points), s[to:]), edits[n:]
}

func merge(points []vectorrepo.Point, edits []edit) []vectorrepo.Point {
	merged := make([]vectorrepo.Point, 0, len(points)+len(edits))
	for _, e := range edits {
		i, found := slices.BinarySearchFunc(points, e.serial, func(p vectorrepo.Point, serial int64) int { return cmp.Compare(p.Serial, serial) })
		merged, points = append(merged, points[:i]...), points[i:]
		if found {
			points = points[1:]
		}
		if e.point != nil {
			merged = append(merged, *e.point)
		}
	}
	return append(merged, points...)
}

func packAll(points []vectorrepo.Point) (s shelf) {
	for len(points) > 0 {
		n, size := 1, sizeOf(&points[0])
		for ; n < len(points) && fits(n+1, size+sizeOf(&points[n])); n++ {
			size += sizeOf(&points[n])
		}
		s, points = append(s, pack(points[:n])), points[n:]
	}
	return s
}
