package bert

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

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

// Files lists what Open reads from a folder, smallest first.
var Files = []string{modulesFile, configFile, sentenceFile, poolingFile, tokenizerConfigFile, tokenizerFile, weightsFile}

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
	maxTokens     int  // with the two that frame a sequence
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
	if c.Type == "xlm-roberta" {
		c.firstPosition = c.Pad + 1
	}
	return c, cmp.Or(c.check(), checkModules(dir), c.readWindow(dir), c.readPooling(dir))
}

func (c *config) check() error {
	switch {
	case c.Type != "bert" && c.Type != "xlm-roberta":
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

func (c *config) readWindow(dir string) error {
	var sentence struct {
		Length    float64 `json:"max_seq_length"`
		Lowercase bool    `json:"do_lower_case"`
	}
	var tokenizer struct {
		Length float64 `json:"model_max_length"` // 1e30 when there is no limit
	}
	if err := cmp.Or(readJSON(dir, sentenceFile, &sentence), readJSON(dir, tokenizerConfigFile, &tokenizer)); err != nil {
		return err
	}
	positions := float64(c.Positions - c.firstPosition)
	c.maxTokens = int(min(positions, cmp.Or(sentence.Length, tokenizer.Length, positions)))
	c.lowercase = sentence.Lowercase
	if c.maxTokens <= frameTokens {
		return fmt.Errorf("a window of %d tokens is too small", c.maxTokens)
	}
	return nil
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
