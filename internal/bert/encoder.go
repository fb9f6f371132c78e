// Package bert tokenizes text and runs BERT and XLM-RoBERTa models: embedders
// that are saved in the sentence-transformers layout, and cross-encoders.
package bert

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
)

// Sequence is one input of a model.
type Sequence struct {
	// IDs are the tokens, with the marks around them.
	IDs []int32
	// second is the index of the first token of type 1, or 0 if there is none.
	second int
}

func countTokens(sequences []Sequence) int {
	total := 0
	for _, sequence := range sequences {
		total += len(sequence.IDs)
	}
	return total
}

// encoder is the transformer that both kinds of model share. It keeps its weights file open.
type encoder struct {
	config
	precision  Precision
	tokenizer  *tokenizer
	words      tensor
	positions  []float32 // with the embedding of token type 0 added
	secondType []float32 // the embedding of token type 1 less that of type 0, if the model has both
	inputNorm  norm
	layers     []layer
	zeros      []float32 // a bias that adds nothing
}

type layer struct {
	query, key, value, mix, up, down linear
	mixNorm, downNorm                norm
}

type norm struct{ gain, bias []float32 }

// open reads the tokenizer and the weights whose names start with prefix, and
// then lets finish read the rest of the model and try it.
func (m *encoder) open(dir, prefix string, precision Precision, finish func(*weightReader) error) (err error) {
	m.precision = precision
	if m.tokenizer, err = readTokenizer(dir, m.Vocabulary); err != nil {
		return err
	}
	file, err := os.Open(filepath.Join(dir, weightsFile))
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			file.Close()
		}
	}()
	tensors, err := readTensorFile(file)
	if err != nil {
		return err
	}
	r := &weightReader{tensors: tensors}
	if err := m.readWeights(r, prefix); err != nil {
		return err
	}
	return finish(r)
}

// Tokenize returns the tokens of all of text, without a frame.
func (m *encoder) Tokenize(text string) []int32 {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if m.lowercase {
		text = strings.ToLower(text)
	}
	return m.tokenizer.encode(text)
}

func (m *encoder) readWeights(r *weightReader, prefix string) error {
	h := m.Hidden
	m.words, r.err = r.tensors.find(prefix+"embeddings.word_embeddings.weight", m.Vocabulary, h)
	m.positions = r.values(prefix+"embeddings.position_embeddings.weight", m.Positions, h)
	types := r.values(prefix+"embeddings.token_type_embeddings.weight", m.TokenTypes, h)
	m.inputNorm = r.norm(prefix+"embeddings.LayerNorm", h)
	// Scaling the queries here saves scaling every attention score.
	scale := float32(1 / math.Sqrt(float64(h/m.Heads)))
	for i := 0; i < m.Layers && r.err == nil; i++ {
		at := fmt.Sprintf("%sencoder.layer.%d.", prefix, i)
		m.layers = append(m.layers, layer{
			query:    r.linear(at+"attention.self.query", h, h, scale, m.precision),
			key:      r.linear(at+"attention.self.key", h, h, 1, m.precision),
			value:    r.linear(at+"attention.self.value", h, h, 1, m.precision),
			mix:      r.linear(at+"attention.output.dense", h, h, 1, m.precision),
			mixNorm:  r.norm(at+"attention.output.LayerNorm", h),
			up:       r.linear(at+"intermediate.dense", m.Inner, h, 1, m.precision),
			down:     r.linear(at+"output.dense", h, m.Inner, 1, m.precision),
			downNorm: r.norm(at+"output.LayerNorm", h),
		})
	}
	if r.err != nil {
		return r.err
	}
	for i := range m.positions {
		m.positions[i] += types[i%h]
	}
	if m.TokenTypes > 1 {
		for i := range h {
			m.secondType = append(m.secondType, types[h+i]-types[i])
		}
	}
	m.zeros = make([]float32, h)
	return nil
}
