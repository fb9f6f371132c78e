package bert

import (
	"errors"
	"math"
	"slices"

	"github.com/stemma-memory/stemma/internal/simd"
)

// CrossEncoderFiles lists what OpenCrossEncoder reads from a folder, smallest first.
var CrossEncoderFiles = []string{configFile, tokenizerConfigFile, tokenizerFile, weightsFile}

// CrossEncoder gives a pair of texts one score. It is safe for concurrent use.
type CrossEncoder struct {
	encoder
	pairLayout
	// The score is out·tanh(dense(the first token's state)) + outBias.
	dense        linear
	out, outBias []float32
}

// pairLayout is where the two architectures differ.
type pairLayout struct {
	prefix, denseName, outName string // in the weights file
	separators                 int    // between the two texts
	typed                      bool   // the second text has token type 1
}

var (
	bertPairs    = pairLayout{"bert.", "bert.pooler.dense", "classifier", 1, true}
	robertaPairs = pairLayout{"roberta.", "classifier.dense", "classifier.out_proj", 2, false}
)

// OpenCrossEncoder reads the sequence classifier in dir, which must have one
// label. A pair will have at most maxTokens, or the model's window if that is less.
func OpenCrossEncoder(dir string, precision Precision, maxTokens int) (*CrossEncoder, error) {
	c, err := readConfig(dir)
	if err != nil {
		return nil, err
	}
	if err := checkLabels(dir); err != nil {
		return nil, err
	}
	m := &CrossEncoder{encoder: encoder{config: c}, pairLayout: bertPairs}
	if c.isRoBERTa() {
		m.pairLayout = robertaPairs
	}
	if err := m.readWindow(dir, 0, m.marks()); err != nil {
		return nil, err
	}
	m.maxTokens = min(m.maxTokens, maxTokens)
	m.poolFirst = true
	if err := m.open(dir, m.prefix, precision, m.readHead); err != nil {
		return nil, err
	}
	return m, nil
}

func checkLabels(dir string) error {
	var c struct {
		Labels map[string]string `json:"id2label"`
	}
	if err := readJSON(dir, configFile, &c); err != nil {
		return err
	}
	if len(c.Labels) != 1 {
		return errors.New("it is not a cross-encoder with one score: " + configFile + " must have exactly one label in id2label")
	}
	return nil
}

func (m *CrossEncoder) readHead(r *weightReader) error {
	m.dense = r.linear(m.denseName, m.Hidden, m.Hidden, 1, Float32)
	m.out = r.values(m.outName+".weight", 1, m.Hidden)
	m.outBias = r.values(m.outName+".bias", 1)
	return r.err
}

func (m *CrossEncoder) marks() int { return frameTokens + m.separators }

// Pair makes a sequence for Score. If the two do not fit, the longer is cut
// first, as Hugging Face's tokenizers do.
func (m *CrossEncoder) Pair(query, text []int32) Sequence {
	room := m.maxTokens - m.marks()
	if len(query) > len(text) {
		text, query = fitPair(text, query, room)
	} else {
		query, text = fitPair(query, text, room)
	}
	open, end := []int32{m.tokenizer.open}, []int32{m.tokenizer.close}
	sequence := Sequence{IDs: slices.Concat(open, query, slices.Repeat(end, m.separators), text, end)}
	if m.typed {
		sequence.second = len(query) + frameTokens
	}
	return sequence
}

// fitPair gives the shorter text up to half of the room, and the longer the rest.
func fitPair(shorter, longer []int32, room int) ([]int32, []int32) {
	shorter = shorter[:min(len(shorter), room/2)]
	return shorter, longer[:min(len(longer), room-len(shorter))]
}

// Score returns the logit of each sequence, which must come from Pair. It calls
// pause between steps, and stops with its error.
func (m *CrossEncoder) Score(sequences []Sequence, pause func() error) ([]float64, error) {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	if err := m.forward(s, sequences, pause); err != nil {
		return nil, err
	}
	m.dense.apply(s.mixed, input{values: s.state, rows: len(sequences)})
	scores := make([]float64, len(sequences))
	for i := range scores {
		pooled := row(s.mixed, i)
		for j, v := range pooled {
			pooled[j] = float32(math.Tanh(float64(v)))
		}
		score := simd.Dot(pooled, m.out) + m.outBias[0]
		if notFinite(score) {
			return nil, errors.New("the weights are damaged: they give a score that is not finite")
		}
		scores[i] = float64(score)
	}
	return scores, nil
}
