package local

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	tinyHidden, tinyInner, tinyHead = 64, 96, 32
	tinyLayers, tinyTokens          = 2, 40
)

// tinyModel is a small model with random weights, and a plain forward pass to
// check the engine against.
type tinyModel struct {
	dir, kind, pooling string
	weights            map[string][]float64
}

func newTinyModel(t *testing.T, kind, pooling string) tinyModel {
	m := tinyModel{t.TempDir(), kind, pooling, map[string][]float64{}}
	vocab := []string{`["<s>",0]`, `["<pad>",0]`, `["</s>",0]`, `["<unk>",0]`, `["▁",-1]`}
	for letter := 'a'; letter <= 'z'; letter++ {
		vocab = append(vocab, fmt.Sprintf(`["%c",-2]`, letter))
	}
	for name, content := range map[string]string{
		"config.json": fmt.Sprintf(`{"model_type":%q,"hidden_act":"gelu","hidden_size":%d,"intermediate_size":%d,
			"num_attention_heads":%d,"num_hidden_layers":%d,"max_position_embeddings":%d,"vocab_size":%d}`,
			kind, tinyHidden, tinyInner, tinyHidden/tinyHead, tinyLayers, tinyTokens+2, len(vocab)),
		"modules.json":              `[{"type":"models.Transformer"},{"type":"models.Pooling"}]`,
		"1_Pooling/config.json":     fmt.Sprintf(`{"pooling_mode_%s":true}`, pooling),
		"sentence_bert_config.json": fmt.Sprintf(`{"max_seq_length":%d}`, tinyTokens),
		"tokenizer_config.json":     `{"model_max_length":1e30}`,
		"tokenizer.json": `{"added_tokens":[{"id":0,"content":"<s>"},{"id":2,"content":"</s>"}],
			"pre_tokenizer":{"type":"Metaspace","replacement":"▁"},
			"model":{"type":"Unigram","unk_id":3,"vocab":[` + strings.Join(vocab, ",") + `]}}`,
		"model.safetensors": m.randomWeights(len(vocab)),
	} {
		m.write(t, name, content)
	}
	return m
}

func (m tinyModel) write(t *testing.T, name, content string) {
	path := filepath.Join(m.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func (m tinyModel) randomWeights(vocabulary int) string {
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
	add("embeddings.word_embeddings.weight", 0, vocabulary, tinyHidden)
	add("embeddings.position_embeddings.weight", 0, tinyTokens+2, tinyHidden)
	add("embeddings.token_type_embeddings.weight", 0, 2, tinyHidden)
	withBias("embeddings.LayerNorm", 1, tinyHidden)
	for i := range tinyLayers {
		at := fmt.Sprintf("encoder.layer.%d.", i)
		for _, name := range []string{"self.query", "self.key", "self.value", "output.dense"} {
			withBias(at+"attention."+name, 0, tinyHidden, tinyHidden)
		}
		withBias(at+"attention.output.LayerNorm", 1, tinyHidden)
		withBias(at+"intermediate.dense", 0, tinyInner, tinyHidden)
		withBias(at+"output.dense", 0, tinyHidden, tinyInner)
		withBias(at+"output.LayerNorm", 1, tinyHidden)
	}
	header := "{" + strings.Join(entries, ",") + "}"
	return string(binary.LittleEndian.AppendUint64(nil, uint64(len(header)))) + header + string(data)
}

func dot(a, b []float64) (sum float64) {
	for i, v := range a {
		sum += v * b[i]
	}
	return sum
}

func plus(a, b []float64) []float64 {
	sum := slices.Clone(a)
	for i := range sum {
		sum[i] += b[i]
	}
	return sum
}

func (m tinyModel) linear(name string, x []float64) []float64 {
	y, weights := slices.Clone(m.weights[name+".bias"]), m.weights[name+".weight"]
	for i := range y {
		y[i] += dot(x, weights[i*len(x):])
	}
	return y
}

func (m tinyModel) norm(name string, x []float64) []float64 {
	var mean float64
	for _, v := range x {
		mean += v / tinyHidden
	}
	y, deviation := slices.Clone(m.weights[name+".bias"]), math.Sqrt(dot(x, x)/tinyHidden-mean*mean)
	for i, gain := range m.weights[name+".weight"] {
		y[i] += gain * (x[i] - mean) / deviation
	}
	return y
}

func attention(query []float64, keys, values [][]float64) []float64 {
	mixed := make([]float64, tinyHidden)
	for head := 0; head < tinyHidden; head += tinyHead {
		var shares []float64
		var total float64
		for j, key := range keys {
			shares = append(shares, math.Exp(dot(query[head:][:tinyHead], key[head:])/math.Sqrt(tinyHead)))
			total += shares[j]
		}
		for j, value := range values {
			for d := head; d < head+tinyHead; d++ {
				mixed[d] += shares[j] / total * value[d]
			}
		}
	}
	return mixed
}

// embed returns the pooled state, which is not of unit length.
func (m tinyModel) embed(ids []int32) []float64 {
	lookUp := func(table string, i int) []float64 {
		return m.weights["embeddings."+table+"_embeddings.weight"][i*tinyHidden:][:tinyHidden]
	}
	var state [][]float64
	for position, id := range ids {
		if m.kind == "xlm-roberta" {
			position += 2
		}
		x := plus(plus(lookUp("word", int(id)), lookUp("position", position)), lookUp("token_type", 0))
		state = append(state, m.norm("embeddings.LayerNorm", x))
	}
	for layer := range tinyLayers {
		at := fmt.Sprintf("encoder.layer.%d.", layer)
		var keys, values [][]float64
		for _, x := range state {
			keys = append(keys, m.linear(at+"attention.self.key", x))
			values = append(values, m.linear(at+"attention.self.value", x))
		}
		for i, x := range state {
			mixed := attention(m.linear(at+"attention.self.query", x), keys, values)
			x = m.norm(at+"attention.output.LayerNorm", plus(x, m.linear(at+"attention.output.dense", mixed)))
			inner := m.linear(at+"intermediate.dense", x)
			for j, v := range inner {
				inner[j] = v * math.Erfc(-v/math.Sqrt2) / 2
			}
			state[i] = m.norm(at+"output.LayerNorm", plus(x, m.linear(at+"output.dense", inner)))
		}
	}
	if m.pooling == "mean_tokens" {
		for _, x := range state[1:] {
			state[0] = plus(state[0], x)
		}
	}
	return state[0]
}
