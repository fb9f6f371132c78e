package tinymodel

import (
	"fmt"
	"math"
	"slices"
)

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

func (m Model) linear(name string, x []float64) []float64 {
	y, weights := slices.Clone(m.weights[name+".bias"]), m.weights[name+".weight"]
	for i := range y {
		y[i] += dot(x, weights[i*len(x):])
	}
	return y
}

func (m Model) norm(name string, x []float64) []float64 {
	var mean float64
	for _, v := range x {
		mean += v / hidden
	}
	y, deviation := slices.Clone(m.weights[name+".bias"]), math.Sqrt(dot(x, x)/hidden-mean*mean)
	for i, gain := range m.weights[name+".weight"] {
		y[i] += gain * (x[i] - mean) / deviation
	}
	return y
}

func attention(query []float64, keys, values [][]float64) []float64 {
	mixed := make([]float64, hidden)
	for head := 0; head < hidden; head += headSize {
		var shares []float64
		var total float64
		for j, key := range keys {
			shares = append(shares, math.Exp(dot(query[head:][:headSize], key[head:])/math.Sqrt(headSize)))
			total += shares[j]
		}
		for j, value := range values {
			for d := head; d < head+headSize; d++ {
				mixed[d] += shares[j] / total * value[d]
			}
		}
	}
	return mixed
}

// encode returns the last layer's state of each token. Those from second onwards have type 1.
func (m Model) encode(ids []int32, second int) [][]float64 {
	lookUp := func(table string, i int) []float64 {
		return m.weights[m.prefix+"embeddings."+table+"_embeddings.weight"][i*hidden:][:hidden]
	}
	var state [][]float64
	for position, id := range ids {
		tokenType := 0
		if position >= second {
			tokenType = 1
		}
		if m.kind == RoBERTa {
			position += 2
		}
		x := plus(plus(lookUp("word", int(id)), lookUp("position", position)), lookUp("token_type", tokenType))
		state = append(state, m.norm(m.prefix+"embeddings.LayerNorm", x))
	}
	for layer := range layers {
		at := fmt.Sprintf("%sencoder.layer.%d.", m.prefix, layer)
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
	return state
}

// Embed returns an embedder's unit vector for a sequence.
func (m Model) Embed(ids []int32) []float64 {
	state := m.encode(ids, len(ids))
	pooled := state[0]
	if m.pooling == "mean_tokens" {
		for _, x := range state[1:] {
			pooled = plus(pooled, x)
		}
	}
	length := math.Sqrt(dot(pooled, pooled))
	for i := range pooled {
		pooled[i] /= length
	}
	return pooled
}

// Score returns a cross-encoder's logit for a pair.
func (m Model) Score(ids []int32) float64 {
	second := len(ids)
	if m.kind == BERT {
		second = slices.Index(ids, Close) + 1
	}
	pooled := m.linear(m.dense, m.encode(ids, second)[0])
	for i, v := range pooled {
		pooled[i] = math.Tanh(v)
	}
	return m.linear(m.out, pooled)[0]
}
