package bert

import (
	"errors"
	"slices"

	"github.com/stemma-memory/stemma/internal/simd"
)

// masked is the attention score of a column that only pads a panel.
const masked = -1e30

// scratch is the working memory of one call of Embed. The sequences of a batch
// lie one after another, a row for each token, with no padding.
type scratch struct {
	state, query, key, value, mixed, inner simd.Rows
	keys, scores, mask                     []float32
	bytes                                  []byte
}

func reserve(buf *[]float32, n int) []float32 {
	if len(*buf) < n {
		*buf = simd.Aligned(n + n/4)
	}
	return (*buf)[:n]
}

func (s *scratch) resize(rows, hidden, inner int) {
	for _, matrix := range []*simd.Rows{&s.state, &s.query, &s.key, &s.value, &s.mixed} {
		reserve(&matrix.Data, rows*hidden)
		matrix.Stride = hidden
	}
	reserve(&s.inner.Data, rows*inner)
	s.inner.Stride = inner
}

func row(matrix simd.Rows, i int) []float32 {
	return matrix.Data[i*matrix.Stride:][:matrix.Stride]
}

// Embed returns a unit vector for each sequence, which must come from Frame. It
// calls pause between steps, and stops with its error.
func (m *Model) Embed(sequences [][]int32, pause func() error) ([][]float32, error) {
	rows := 0
	for _, sequence := range sequences {
		rows += len(sequence)
	}
	s := m.scratch.Get().(*scratch)
	defer m.scratch.Put(s)
	s.resize(rows, m.Hidden, m.Inner)
	if err := m.lookUp(s, sequences); err != nil {
		return nil, err
	}
	for i := range m.layers {
		l := &m.layers[i]
		if err := pause(); err != nil {
			return nil, err
		}
		rows = m.selfAttention(s, l, sequences, rows, m.poolFirst && i == len(m.layers)-1)
		if err := pause(); err != nil {
			return nil, err
		}
		l.up.apply(s.inner, s.state, rows)
		simd.GELU(s.inner.Data[:rows*m.Inner])
		if err := pause(); err != nil {
			return nil, err
		}
		m.addTo(s, l.down, l.downNorm, s.inner, rows)
	}
	return m.pool(s, sequences)
}

func (l linear) apply(dst, src simd.Rows, rows int) { simd.MatMul(dst, src, rows, l.weights, l.bias) }

func (m *Model) lookUp(s *scratch, sequences [][]int32) error {
	next := 0
	for _, sequence := range sequences {
		position := m.firstPosition
		for _, id := range sequence {
			x := row(s.state, next)
			next++
			if err := m.words.read(x, int(id)*m.Hidden, &s.bytes); err != nil {
				return err
			}
			at := position
			if m.firstPosition > 0 && int(id) == m.Pad {
				at = m.Pad // RoBERTa does not count a padding token, even one spelt in the text
			} else {
				position++
			}
			simd.AddNorm(x, m.positions[at*m.Hidden:], m.inputNorm.gain, m.inputNorm.bias, m.Epsilon)
		}
	}
	return nil
}

// selfAttention updates the state and returns how many rows it now has. With
// firstOnly it keeps only the first row of each sequence.
func (m *Model) selfAttention(s *scratch, l *layer, sequences [][]int32, rows int, firstOnly bool) int {
	l.key.apply(s.key, s.state, rows)
	l.value.apply(s.value, s.state, rows)
	if firstOnly {
		first := 0
		for i, sequence := range sequences {
			copy(row(s.state, i), row(s.state, first))
			first += len(sequence)
		}
		rows = len(sequences)
	}
	l.query.apply(s.query, s.state, rows)

	queryRow, keyRow := 0, 0
	for _, sequence := range sequences {
		queries := len(sequence)
		if firstOnly {
			queries = 1
		}
		m.attend(s, queryRow, queries, keyRow, len(sequence))
		queryRow, keyRow = queryRow+queries, keyRow+len(sequence)
	}
	m.addTo(s, l.mix, l.mixNorm, s.mixed, rows)
	return rows
}

// attend runs every head over one sequence, and writes to s.mixed.
func (m *Model) attend(s *scratch, queryRow, queries, keyRow, keys int) {
	size, width := m.Hidden/m.Heads, simd.Padded(keys)
	mask := reserve(&s.mask, width)
	clear(mask)
	for i := keys; i < width; i++ {
		mask[i] = masked
	}
	scores := simd.Rows{Data: reserve(&s.scores, queries*width), Stride: width}
	for col := 0; col < m.Hidden; col += size {
		transposed := simd.Transpose(reserve(&s.keys, size*width), s.key.From(keyRow, col), keys, size)
		simd.MatMul(scores, s.query.From(queryRow, col), queries, transposed, mask)
		for i := range queries {
			simd.Softmax(row(scores, i))
		}
		values := simd.View(s.value.From(keyRow, col), keys, size)
		simd.MatMul(s.mixed.From(queryRow, col), scores, queries, values, m.zeros)
	}
}

// addTo projects src, adds it to the state and normalises. It overwrites s.query.
func (m *Model) addTo(s *scratch, project linear, n norm, src simd.Rows, rows int) {
	project.apply(s.query, src, rows)
	for i := range rows {
		simd.AddNorm(row(s.state, i), row(s.query, i), n.gain, n.bias, m.Epsilon)
	}
}

func (m *Model) pool(s *scratch, sequences [][]int32) ([][]float32, error) {
	vectors := make([][]float32, len(sequences))
	next := 0
	for i, sequence := range sequences {
		sum := slices.Clone(row(s.state, next))
		next++
		if !m.poolFirst {
			for range len(sequence) - 1 {
				for j, v := range row(s.state, next) {
					sum[j] += v
				}
				next++
			}
		}
		if !simd.Normalize(sum) {
			return nil, errors.New("the weights are damaged: they give a vector that is zero or not finite")
		}
		vectors[i] = sum
	}
	return vectors, nil
}
