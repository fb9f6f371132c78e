package bert

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/stemma-memory/stemma/internal/simd"
)

const (
	modulesFile         = "modules.json"
	configFile          = "config.json"
	sentenceFile        = "sentence_bert_config.json"
	poolingFile         = "1_Pooling/config.json"
	tokenizerConfigFile = "tokenizer_config.json"
	tokenizerFile       = "tokenizer.json"
	weightsFile         = "model.safetensors"
)

// config is the shape of a model. The exported fields come from configFile.
type config struct {
	Type         string  `json:"model_type"`
	Activation   string  `json:"hidden_act"`
	PositionType string  `json:"position_embedding_type"`
	Hidden       int     `json:"hidden_size"`
	Inner        int     `json:"intermediate_size"`
	Heads        int     `json:"num_attention_heads"`
	Layers       int     `json:"num_hidden_layers"`
	Positions    int     `json:"max_position_embeddings"`
	TokenTypes   int     `json:"type_vocab_size"`
	Vocabulary   int     `json:"vocab_size"`
	Pad          int     `json:"pad_token_id"`
	Epsilon      float32 `json:"layer_norm_eps"`

	firstPosition int
	maxTokens     int  // with the marks that frame a sequence
	lowercase     bool // before the tokenizer sees the text
	poolFirst     bool // the first token's state, rather than the mean
}

func readJSON[T any](dir, name string, into *T) error {
	data, err := os.ReadFile(filepath.Join(dir, name))
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is missing", name)
	} else if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s is damaged or unsupported: %w", name, err)
	}
	return nil
}

func readConfig(dir string) (config, error) {
	c := config{PositionType: "absolute", Epsilon: 1e-12, TokenTypes: 2, Pad: 1}
	if err := readJSON(dir, configFile, &c); err != nil {
		return c, err
	}
	if c.isRoBERTa() {
		c.firstPosition = c.Pad + 1
	}
	return c, c.check()
}

func (c *config) isRoBERTa() bool { return c.Type == "xlm-roberta" }

func (c *config) check() error {
	switch {
	case c.Type != "bert" && !c.isRoBERTa():
		return fmt.Errorf("model type %q is unsupported: use bert or xlm-roberta", c.Type)
	case c.Activation != "gelu":
		return fmt.Errorf("activation %q is unsupported: use gelu", c.Activation)
	case c.PositionType != "absolute":
		return fmt.Errorf("position embedding %q is unsupported: use absolute", c.PositionType)
	case min(c.Hidden, c.Inner, c.Heads, c.Layers, c.Positions, c.TokenTypes, c.Vocabulary) < 1 || c.firstPosition < 0:
		return fmt.Errorf("%s has a missing or negative size", configFile)
	case c.Hidden%c.Heads != 0 || c.Hidden/c.Heads%simd.Panel != 0 || c.Inner%simd.Panel != 0:
		return fmt.Errorf("head and intermediate sizes must be multiples of %d", simd.Panel)
	}
	return nil
}

// readWindow sets the length of the longest sequence: the one given, or if that
// is 0 the tokenizer's, and never more than the model has positions for.
func (c *config) readWindow(dir string, length float64, marks int) error {
	var tokenizer struct {
		Length float64 `json:"model_max_length"` // 1e30 when there is no limit
	}
	if err := readJSON(dir, tokenizerConfigFile, &tokenizer); err != nil {
		return err
	}
	positions := float64(c.Positions - c.firstPosition)
	c.maxTokens = int(min(positions, cmp.Or(length, tokenizer.Length, positions)))
	if c.maxTokens <= marks {
		return fmt.Errorf("a window of %d tokens is too small", c.maxTokens)
	}
	return nil
}
