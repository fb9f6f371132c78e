// Package bert tokenizes text and runs BERT and XLM-RoBERTa sentence models
// that are saved in the sentence-transformers layout.
package bert

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/stemma-memory/stemma/internal/simd"
)

// frameTokens counts the marks that open and close every sequence.
const frameTokens = 2

// Model is safe for concurrent use. It keeps its weights file open.
type Model struct {
	config
	tokenizer *tokenizer
	words     tensor
	positions []float32 // with the embedding of token type 0 added
	inputNorm norm
	layers    []layer
	zeros     []float32 // a bias that adds nothing
	scratch   sync.Pool
}

type layer struct {
	query, key, value, mix, up, down linear
	mixNorm, downNorm                norm
}

type linear struct {
	weights simd.Operand
	bias    []float32
}

type norm struct{ gain, bias []float32 }

// Open reads the model in dir.
func Open(dir string) (*Model, error) {
	c, err := readConfig(dir)
	if err != nil {
		return nil, err
	}
	m := &Model{config: c, scratch: sync.Pool{New: func() any { return new(scratch) }}}
	if m.tokenizer, err = readTokenizer(dir, c.Vocabulary); err != nil {
		return nil, err
	}
	file, err := os.Open(filepath.Join(dir, weightsFile))
	if err != nil {
		return nil, err
	}
	if err := m.readWeights(file); err != nil {
		file.Close()
		return nil, err
	}
	return m, nil
}

// Window is the most tokens of text that one sequence holds.
func (m *Model) Window() int { return m.maxTokens - frameTokens }

// Tokenize returns the tokens of all of text, without a frame.
func (m *Model) Tokenize(text string) []int32 {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if m.lowercase {
		text = strings.ToLower(text)
	}
	return m.tokenizer.encode(text)
}

// Frame makes a sequence for Embed from as many of tokens as fit the window.
func (m *Model) Frame(tokens []int32) []int32 {
	return slices.Concat([]int32{m.tokenizer.open}, tokens[:min(len(tokens), m.Window())], []int32{m.tokenizer.close})
}

func (m *Model) readWeights(file *os.File) error {
	tensors, err := readTensorFile(file)
	if err != nil {
		return err
	}
	h := m.Hidden
	if m.words, err = tensors.find("embeddings.word_embeddings.weight", m.Vocabulary, h); err != nil {
		return err
	}
	r := weightReader{tensors: tensors}
	m.positions = r.values("embeddings.position_embeddings.weight", m.Positions, h)
	types := r.values("embeddings.token_type_embeddings.weight", m.TokenTypes, h)
	m.inputNorm = r.norm("embeddings.LayerNorm", h)
	// Scaling the queries here saves scaling every attention score.
	scale := float32(1 / math.Sqrt(float64(h/m.Heads)))
	for i := 0; i < m.Layers && r.err == nil; i++ {
		at := fmt.Sprintf("encoder.layer.%d.", i)
		m.layers = append(m.layers, layer{
			query:    r.linear(at+"attention.self.query", h, h, scale),
			key:      r.linear(at+"attention.self.key", h, h, 1),
			value:    r.linear(at+"attention.self.value", h, h, 1),
			mix:      r.linear(at+"attention.output.dense", h, h, 1),
			mixNorm:  r.norm(at+"attention.output.LayerNorm", h),
			up:       r.linear(at+"intermediate.dense", m.Inner, h, 1),
			down:     r.linear(at+"output.dense", h, m.Inner, 1),
			downNorm: r.norm(at+"output.LayerNorm", h),
		})
	}
	if r.err != nil {
		return r.err
	}
	for i := range m.positions {
		m.positions[i] += types[i%h]
	}
	m.zeros = make([]float32, h)
	// Damaged values would otherwise show only when the first text arrives.
	_, err = m.Embed([][]int32{m.Frame(nil)}, func() error { return nil })
	return err
}

// weightReader remembers its first error, and reads nothing after it.
type weightReader struct {
	tensors *tensorFile
	buf     []byte
	err     error
}

func (r *weightReader) values(name string, shape ...int) []float32 {
	var t tensor
	if r.err == nil {
		t, r.err = r.tensors.find(name, shape...)
	}
	if r.err != nil {
		return nil
	}
	values := make([]float32, t.length)
	r.err = t.read(values, 0, &r.buf)
	return values
}

func (r *weightReader) norm(name string, size int) norm {
	return norm{r.values(name+".weight", size), r.values(name+".bias", size)}
}

func (r *weightReader) linear(name string, out, in int, scale float32) linear {
	weights, bias := r.values(name+".weight", out, in), r.values(name+".bias", out)
	if r.err != nil {
		return linear{}
	}
	for _, values := range [][]float32{weights, bias} {
		for i := range values {
			values[i] *= scale
		}
	}
	return linear{simd.Transpose(simd.Aligned(out*in), simd.Rows{Data: weights, Stride: in}, out, in), bias}
}
