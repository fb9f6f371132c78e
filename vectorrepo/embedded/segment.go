package embedded

import (
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/vectorrepo"
)

// These bound what a write of one point copies. A row's number fits in a byte.
const (
	maxRows         = 256
	maxSegmentBytes = 1 << 20
)

func fits(rows, size int) bool { return rows <= maxRows && size <= maxSegmentBytes }

// sizeOf is about how many bytes a point takes.
func sizeOf(p *vectorrepo.Point) int {
	size := 80 + 9*len(p.Keywords.Terms) + 9*len(p.Numbers)
	for _, label := range p.Labels {
		size += len(label) + 1
	}
	for _, part := range p.Dense {
		size += 8 + bytesPerValue*len(part)
	}
	return size
}

// segment holds what a search needs of a run of points, in slices of the exact
// size. It never changes, so searches take no lock, and what a write removes
// is freed with the segment that it replaces.
type segment struct {
	rows  []row
	size  int
	dense vectors
	// The postings are in order of term: row termRows[i] has terms[i] with weights[i].
	terms    []uint32
	termRows []uint8
	weights  []float32
	// labels are distinct and in order.
	labels []label
	// Row numberRows[i] has numbers[i].
	numbers    []int64
	numberRows []uint8
}

type row struct {
	vectorrepo.Summary
	observed, alsoObserved int64
	// The row's vectors have the numbers from this up to that.
	from, to uint32
}

type label struct {
	name string
	rows rowSet
}

type rowSet [maxRows / 64]uint64

func (s *rowSet) add(i int)      { s[i/64] |= 1 << (i % 64) }
func (s *rowSet) has(i int) bool { return s[i/64]&(1<<(i%64)) != 0 }

func (s *rowSet) keep(others rowSet) {
	for w := range s {
		s[w] &= others[w]
	}
}

func (s *rowSet) remove(others rowSet) {
	for w := range s {
		s[w] &^= others[w]
	}
}

func (s *rowSet) all(yield func(int) bool) {
	for w, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(64*w + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// pack copies at least one point, in order of serial, into a segment.
func pack(points []vectorrepo.Point) *segment {
	s := &segment{rows: make([]row, len(points))}
	var parts, dimensions, postings int
	for i := range points {
		s.size += sizeOf(&points[i])
		postings += len(points[i].Keywords.Terms)
		for _, part := range points[i].Dense {
			parts, dimensions = parts+1, len(part)
		}
	}
	s.dense = newVectors(parts, dimensions)
	for i := range points {
		r := row{Summary: points[i].Summary, observed: points[i].Observed, alsoObserved: points[i].AlsoObserved, from: s.dense.count()}
		for _, part := range points[i].Dense {
			s.dense.add(part)
		}
		r.to = s.dense.count()
		if i > 0 && r.Space == s.rows[i-1].Space {
			r.Space = s.rows[i-1].Space // One copy serves both.
		}
		s.rows[i] = r
	}
	s.packTerms(points, postings)
	s.packLabels(points)
	s.packNumbers(points)
	return s
}

func (s *segment) packTerms(points []vectorrepo.Point, postings int) {
	// Each of these is a term, a row and the term's position in that row, in 32, 8 and 24 bits.
	order := make([]uint64, 0, postings)
	for i := range points {
		for position, term := range points[i].Keywords.Terms {
			order = append(order, uint64(term)<<32|uint64(i)<<24|uint64(position))
		}
	}
	slices.Sort(order)
	s.terms, s.termRows, s.weights = make([]uint32, postings), make([]uint8, postings), make([]float32, postings)
	for j, posting := range order {
		i := uint8(posting >> 24)
		s.terms[j], s.termRows[j], s.weights[j] = uint32(posting>>32), i, points[i].Keywords.Weights[posting&(maxTerms-1)]
	}
}

// maxTerms is the most that packTerms can number in one point, and far more than a text has.
const maxTerms = 1 << 24

func (s *segment) packLabels(points []vectorrepo.Point) {
	sets := map[string]rowSet{}
	for i := range points {
		for _, name := range points[i].Labels {
			set := sets[name]
			set.add(i)
			sets[name] = set
		}
	}
	s.labels = make([]label, len(sets))
	for i, name := range slices.Sorted(maps.Keys(sets)) {
		s.labels[i] = label{strings.Clone(name), sets[name]}
	}
}

func (s *segment) packNumbers(points []vectorrepo.Point) {
	count := 0
	for i := range points {
		count += len(points[i].Numbers)
	}
	s.numbers, s.numberRows = make([]int64, 0, count), make([]uint8, 0, count)
	for i := range points {
		for _, number := range points[i].Numbers {
			s.numbers, s.numberRows = append(s.numbers, number), append(s.numberRows, uint8(i))
		}
	}
}

// unpack returns points that pack can take.
func (s *segment) unpack() []vectorrepo.Point {
	var counts [maxRows]int
	for _, i := range s.termRows {
		counts[i]++
	}
	points := make([]vectorrepo.Point, len(s.rows))
	for i, r := range s.rows {
		p := &points[i]
		p.Summary, p.Observed, p.AlsoObserved = r.Summary, r.observed, r.alsoObserved
		p.Keywords.Terms, p.Keywords.Weights = make([]uint32, 0, counts[i]), make([]float32, 0, counts[i])
		for part := r.from; part < r.to; part++ {
			p.Dense = append(p.Dense, s.dense.restore(part, make([]float32, s.dense.dimensions)))
		}
	}
	for j, i := range s.termRows {
		v := &points[i].Keywords
		v.Terms, v.Weights = append(v.Terms, s.terms[j]), append(v.Weights, s.weights[j])
	}
	for j, i := range s.numberRows {
		points[i].Numbers = append(points[i].Numbers, s.numbers[j])
	}
	for _, l := range s.labels {
		for i := range l.rows.all {
			points[i].Labels = append(points[i].Labels, l.name)
		}
	}
	return points
}
