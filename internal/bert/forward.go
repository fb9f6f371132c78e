package bert

import (
	"sync"

	"github.com/stemma-memory/stemma/internal/simd"
)

// masked is the attention score of a column that only pads a panel.
const masked = -1e30

// scratch is the working memory of one forward pass. The sequences of a batch
// lie one after another, a row for each token, with no padding.
type scratch struct {
	state, query, key, value, mixed, inner simd.Rows
	keys, scores, mask                     []float32
	bytes                                  []byte
	quantized                              simd.Int8Rows
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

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

func noPause() error { return nil }

// forward leaves the last layer's output in s.state: a row for each token, or
// with poolFirst for each sequence. It calls pause between steps, and stops with its error.
func (m *encoder) forward(s *scratch, sequences []Sequence, pause func() error) error {
	rows := countTokens(sequences)
	s.resize(rows, m.Hidden, m.Inner)
	if err := m.lookUp(s, sequences); err != nil {
		return err
	}
	for i := range m.layers {
		l := &m.layers[i]
		if err := pause(); err != nil {
			return err
		}
		rows = m.selfAttention(s, l, sequences, rows, m.poolFirst && i == len(m.layers)-1)
		if err := pause(); err != nil {
			return err
		}
		l.up.apply(s.inner, m.input(s, s.state, rows))
		simd.GELU(s.inner.Data[:rows*m.Inner])
		if err := pause(); err != nil {
			return err
		}
		m.addTo(s, l.down, l.downNorm, s.inner, rows)
	}
	return nil
}

// input readies the first rows of a matrix for the encoder's linear layers. The
// result is valid until the next call.
func (m *encoder) input(s *scratch, matrix simd.Rows, rows int) input {
	if m.precision == Float32 {
		return input{values: matrix, rows: rows}
	}
	s.quantized.Quantize(matrix, rows, matrix.Stride)
	return input{quantized: &s.quantized}
}

func (m *encoder) lookUp(s *scratch, sequences []Sequence) error {
	next := 0
	for _, sequence := range sequences {
		position := m.firstPosition
		for i, id := range sequence.IDs {
			x := row(s.state, next)
			next++
			if err := m.words.read(x, int(id)*m.Hidden, &s.bytes); err != nil {
				return err
			}
			if sequence.second > 0 && i >= sequence.second {
				for j, v := range m.secondType {
					x[j] += v
				}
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
func (m *encoder) selfAttention(s *scratch, l *layer, sequences []Sequence, rows int, firstOnly bool) int {
	state := m.input(s, s.state, rows)
	l.key.apply(s.key, state)
	l.value.apply(s.value, state)
	if firstOnly {
		first := 0
		for i, sequence := range sequences {
			copy(row(s.state, i), row(s.state, first))
			first += len(sequence.IDs)
		}
		rows = len(sequences)
		state = m.input(s, s.state, rows)
	}
	l.query.apply(s.query, state)

	queryRow, keyRow := 0, 0
	for _, sequence := range sequences {
		queries := len(sequence.IDs)
		if firstOnly {
			queries = 1
		}
		m.attend(s, queryRow, queries, keyRow, len(sequence.IDs))
		queryRow, keyRow = queryRow+queries, keyRow+len(sequence.IDs)
	}
	m.addTo(s, l.mix, l.mixNorm, s.mixed, rows)
	return rows
}

// attend runs every head over one sequence, and writes to s.mixed.
func (m *encoder) attend(s *scratch, queryRow, queries, keyRow, keys int) {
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
func (m *encoder) addTo(s *scratch, project linear, n norm, src simd.Rows, rows int) {
	project.apply(s.query, m.input(s, src, rows))
	for i := range rows {
		simd.AddNorm(row(s.state, i), row(s.query, i), n.gain, n.bias, m.Epsilon)
	}
}
