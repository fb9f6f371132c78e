// Package synthetic makes seeded memories, and embeds them without a model.
package synthetic

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/simd"
)

// Dimensions is the size of a vector.
const Dimensions = 384

const vocabulary = 30_000

// Writer makes texts whose words follow Zipf's law. It is not safe for concurrent use.
type Writer struct {
	random *rand.Rand
	words  *rand.Zipf
	count  int
}

// NewWriter returns a writer whose output depends only on the seed and the date.
func NewWriter(seed uint64) *Writer {
	random := rand.New(rand.NewPCG(seed, seed))
	return &Writer{random: random, words: rand.NewZipf(random, 1.1, 3, vocabulary-1)}
}

// Text returns n words.
func (w *Writer) Text(n int) string {
	words := make([]string, n)
	for i := range words {
		words[i] = fmt.Sprintf("w%d", w.words.Uint64())
	}
	return strings.Join(words, " ")
}

// Statements returns memories of 10 to 30 words, ten to a source, of three
// source types, with a tag, and observed within the last 60 days.
func (w *Writer) Statements(n int) []api.Statement {
	statements := make([]api.Statement, n)
	for i := range statements {
		age := time.Duration(w.random.Int64N(int64(60 * 24 * time.Hour)))
		statements[i] = api.Statement{
			Text: w.Text(10 + w.random.IntN(21)), Tags: []string{fmt.Sprint("topic-", w.random.IntN(20))},
			Origin: api.Origin{
				SourceID:   new(fmt.Sprint("conversation-", w.count/10)),
				SourceType: new([]string{"user_input", "agent", "tool_output"}[w.random.IntN(3)]),
				ObservedAt: new(time.Now().Add(-age).UTC().Format(time.RFC3339)),
			},
		}
		w.count++
	}
	return statements
}

// Embedder gives each word a random vector, and a text the direction of their sum.
type Embedder struct{ words sync.Map }

// Vector returns a text's vector, of unit length unless the text has no word.
func (e *Embedder) Vector(text string) []float32 {
	sum := make([]float32, Dimensions)
	for word := range strings.FieldsSeq(text) {
		for i, v := range e.word(word) {
			sum[i] += v
		}
	}
	simd.Normalize(sum)
	return sum
}

func (e *Embedder) word(word string) []float32 {
	if known, ok := e.words.Load(word); ok {
		return known.([]float32)
	}
	hash := fnv.New64a()
	hash.Write([]byte(word))
	random, vector := rand.New(rand.NewPCG(hash.Sum64(), 0)), make([]float32, Dimensions)
	for i := range vector {
		vector[i] = random.Float32() - 0.5
	}
	e.words.Store(word, vector)
	return vector
}

// ServeHTTP answers any path as an OpenAI-compatible embeddings endpoint.
func (e *Embedder) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Input []string `json:"input"`
	}
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	items := make([]string, len(request.Input))
	for i, text := range request.Input {
		// Whole numbers are quick to print and to parse, and the service scales a vector itself.
		var values []byte
		for _, v := range e.Vector(text) {
			values = append(strconv.AppendInt(values, int64(v*1e5), 10), ',')
		}
		items[i] = fmt.Sprintf(`{"index":%d,"embedding":[%s]}`, i, values[:len(values)-1])
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"data":[%s]}`, strings.Join(items, ","))
}
