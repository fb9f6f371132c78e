package bert

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/internal/simd"
)

// frameTokens counts the marks that open and close a single text.
const frameTokens = 2

// EmbedderFiles lists what OpenEmbedder reads from a folder, smallest first.
var EmbedderFiles = []string{modulesFile, configFile, sentenceFile, poolingFile, tokenizerConfigFile, tokenizerFile, weightsFile}

// Embedder turns texts into vectors. It is safe for concurrent use.
type Embedder struct{ encoder }

// OpenEmbedder reads the sentence-transformers model in dir.
func OpenEmbedder(dir string, precision Precision) (*Embedder, error) {
	c, err := readConfig(dir)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(checkModules(dir), c.readSentence(dir), c.readPooling(dir)); err != nil {
		return nil, err
	}
	m := &Embedder{encoder{config: c}}
	err = m.open(dir, "", precision, func(*weightReader) error {
		// Damaged values would otherwise show only when the first text arrives.
		_, err := m.Embed([]Sequence{m.Frame(nil)}, noPause)
		return err
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}

// Window is the most tokens of text that one sequence holds.
func (m *Embedder) Window() int { return m.maxTokens - frameTokens }

// Frame makes a sequence for Embed from as many of tokens as fit the window.
func (m *Embedder) Frame(tokens []int32) Sequence {
	return Sequence{IDs: slices.Concat([]int32{m.tokenizer.open}, tokens[:min(len(tokens), m.Window())], []int32{m.tokenizer.close})}
}

// Embed returns a unit vector for each sequence, which must come from Frame. It
// calls pause between steps, and stops with its error.
func (m *Embedder) Embed(sequences []Sequence, pause func() error) ([][]float32, error) {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	if err := m.forward(s, sequences, pause); err != nil {
		return nil, err
	}
	return m.pool(s, sequences)
}

func (m *Embedder) pool(s *scratch, sequences []Sequence) ([][]float32, error) {
	vectors := make([][]float32, len(sequences))
	next := 0
	for i, sequence := range sequences {
		sum := slices.Clone(row(s.state, next))
		next++
		if !m.poolFirst {
			for range len(sequence.IDs) - 1 {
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

func checkModules(dir string) error {
	var modules []struct{ Type string }
	if err := readJSON(dir, modulesFile, &modules); err != nil {
		return err
	}
	for _, module := range modules {
		switch kind := module.Type[strings.LastIndex(module.Type, ".")+1:]; kind {
		case "Transformer", "Pooling", "Normalize":
		default:
			return fmt.Errorf("module %q is unsupported", kind)
		}
	}
	return nil
}

func (c *config) readSentence(dir string) error {
	var sentence struct {
		Length    float64 `json:"max_seq_length"`
		Lowercase bool    `json:"do_lower_case"`
	}
	if err := readJSON(dir, sentenceFile, &sentence); err != nil {
		return err
	}
	c.lowercase = sentence.Lowercase
	return c.readWindow(dir, sentence.Length, frameTokens)
}

// readPooling reads either spelling: "pooling_mode": "cls", or one flag for each mode.
func (c *config) readPooling(dir string) error {
	var fields map[string]json.RawMessage
	if err := readJSON(dir, poolingFile, &fields); err != nil {
		return err
	}
	var modes []string
	for key, value := range fields {
		if key == "pooling_mode" {
			modes = append(modes, strings.Trim(string(value), `"`))
		} else if mode, ok := strings.CutPrefix(key, "pooling_mode_"); ok && string(value) == "true" {
			modes = append(modes, mode)
		}
	}
	switch mode := strings.Join(modes, "+"); mode {
	case "cls", "cls_token":
		c.poolFirst = true
	case "mean", "mean_tokens":
	default:
		return fmt.Errorf("pooling %q is unsupported: use cls or mean", mode)
	}
	return nil
}
