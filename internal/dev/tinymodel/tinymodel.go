// Package tinymodel writes small models with random weights, and has a plain
// forward pass to check the engine against.
package tinymodel

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The architectures.
const (
	BERT    = "bert"
	RoBERTa = "xlm-roberta"
)

// The ids of the marks, of the space before a word, and of "a", which the other letters follow.
const (
	Open, Close = 0, 2
	Space, A    = 4, 5
)

// Tokens is a model's window.
const Tokens = 40

const hidden, inner, headSize, layers = 64, 96, 32, 2

// Model is a model in a temporary folder.
type Model struct {
	Dir string

	kind, pooling      string
	prefix, dense, out string // the names of a cross-encoder's weights
	weights            map[string][]float64
}

// Embedder writes a sentence-transformers model. Its pooling is cls_token or mean_tokens.
func Embedder(t testing.TB, kind, pooling string) Model {
	m := Model{kind: kind, pooling: pooling}.save(t)
	m.Write(t, "modules.json", `[{"type":"models.Transformer"},{"type":"models.Pooling"}]`)
	m.Write(t, "1_Pooling/config.json", fmt.Sprintf(`{"pooling_mode_%s":true}`, pooling))
	m.Write(t, "sentence_bert_config.json", fmt.Sprintf(`{"max_seq_length":%d}`, Tokens))
	m.Write(t, "tokenizer_config.json", `{"model_max_length":1e30}`)
	return m
}

// CrossEncoder writes a sequence classifier with one label.
func CrossEncoder(t testing.TB, kind string) Model {
	m := Model{kind: kind, prefix: "bert.", dense: "bert.pooler.dense", out: "classifier"}
	if kind == RoBERTa {
		m.prefix, m.dense, m.out = "roberta.", "classifier.dense", "classifier.out_proj"
	}
	m = m.save(t)
	m.Write(t, "tokenizer_config.json", fmt.Sprintf(`{"model_max_length":%d}`, Tokens))
	return m
}

func (m Model) save(t testing.TB) Model {
	m.Dir, m.weights = t.TempDir(), map[string][]float64{}
	vocab := []string{`["<s>",0]`, `["<pad>",0]`, `["</s>",0]`, `["<unk>",0]`, `["▁",-1]`}
	for letter := 'a'; letter <= 'z'; letter++ {
		vocab = append(vocab, fmt.Sprintf(`["%c",-2]`, letter))
	}
	m.Write(t, "config.json", fmt.Sprintf(`{"model_type":%q,"hidden_act":"gelu","hidden_size":%d,"intermediate_size":%d,
		"num_attention_heads":%d,"num_hidden_layers":%d,"max_position_embeddings":%d,"vocab_size":%d,"id2label":{"0":"score"}}`,
		m.kind, hidden, inner, hidden/headSize, layers, Tokens+2, len(vocab)))
	m.Write(t, "tokenizer.json", `{"added_tokens":[{"id":0,"content":"<s>"},{"id":2,"content":"</s>"}],
		"pre_tokenizer":{"type":"Metaspace","replacement":"▁"},
		"model":{"type":"Unigram","unk_id":3,"vocab":[`+strings.Join(vocab, ",")+`]}}`)
	m.Write(t, "model.safetensors", m.randomWeights(len(vocab)))
	return m
}

// Read returns one of the model's files.
func (m Model) Read(t testing.TB, name string) string {
	content, err := os.ReadFile(filepath.Join(m.Dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// Write replaces one of the model's files.
func (m Model) Write(t testing.TB, name, content string) {
	path := filepath.Join(m.Dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func (m Model) randomWeights(vocabulary int) string {
	source := rand.New(rand.NewPCG(1, 2))
	var entries []string
	var data []byte
	add := func(name string, mean float64, shape ...int) {
		start, n := len(data), 1
		for _, size := range shape {
			n *= size
		}
		for range n {
			v := float32(mean + source.NormFloat64()/6)
			m.weights[name] = append(m.weights[name], float64(v))
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v))
		}
		entries = append(entries, fmt.Sprintf(`%q:{"dtype":"F32","shape":%s,"data_offsets":[%d,%d]}`,
			name, strings.ReplaceAll(fmt.Sprint(shape), " ", ","), start, len(data)))
	}
	withBias := func(name string, mean float64, shape ...int) {
		add(name+".weight", mean, shape...)
		add(name+".bias", 0, shape[0])
	}
	add(m.prefix+"embeddings.word_embeddings.weight", 0, vocabulary, hidden)
	add(m.prefix+"embeddings.position_embeddings.weight", 0, Tokens+2, hidden)
	add(m.prefix+"embeddings.token_type_embeddings.weight", 0, 2, hidden)
	withBias(m.prefix+"embeddings.LayerNorm", 1, hidden)
	for i := range layers {
		at := fmt.Sprintf("%sencoder.layer.%d.", m.prefix, i)
		for _, name := range []string{"self.query", "self.key", "self.value", "output.dense"} {
			withBias(at+"attention."+name, 0, hidden, hidden)
		}
		withBias(at+"attention.output.LayerNorm", 1, hidden)
		withBias(at+"intermediate.dense", 0, inner, hidden)
		withBias(at+"output.dense", 0, hidden, inner)
		withBias(at+"output.LayerNorm", 1, hidden)
	}
	if m.dense != "" {
		withBias(m.dense, 0, hidden, hidden)
		withBias(m.out, 0, 1, hidden)
	}
	header := "{" + strings.Join(entries, ",") + "}"
	return string(binary.LittleEndian.AppendUint64(nil, uint64(len(header)))) + header + string(data)
}
