package apitest

import (
	"cmp"
	"context"
	"errors"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"unicode"

	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/internal/simd"
)

// Words is a quick embedder for tests. A text's vector is the sum of a random
// vector for each word, and the words of each pair in synonyms share one, so a
// test can tell a match by meaning from a match by keyword.
type Words struct {
	// Seed and Dimensions make it another model. Its name stays the same.
	Seed       uint64
	Dimensions int
	// Down makes every call fail.
	Down atomic.Bool
	// Embedded counts the texts of Documents.
	Embedded atomic.Int64
}

// Rejected is a word that Words refuses to embed.
const Rejected = "unembeddable"

var synonyms = map[string]string{"automobile": "car", "puppy": "dog", "physician": "doctor"}

// Name implements embedder.Embedder.
func (w *Words) Name() string { return "words" }

// Load implements embedder.Embedder.
func (w *Words) Load(context.Context) error {
	if w.Down.Load() {
		return errors.New("the test has taken the embedder down")
	}
	return nil
}

// Documents implements embedder.Embedder.
func (w *Words) Documents(ctx context.Context, texts []string) ([][]embedder.Vector, error) {
	vectors := make([][]embedder.Vector, len(texts))
	for i, text := range texts {
		v, err := w.Query(ctx, text)
		if err != nil {
			return nil, err
		}
		vectors[i] = []embedder.Vector{v}
	}
	w.Embedded.Add(int64(len(texts)))
	return vectors, nil
}

// Query implements embedder.Embedder.
func (w *Words) Query(ctx context.Context, text string) (embedder.Vector, error) {
	if err := w.Load(ctx); err != nil {
		return nil, err
	}
	if strings.Contains(text, Rejected) {
		return nil, embedder.ErrRejected
	}
	var spaced strings.Builder
	for _, r := range strings.ToLower(text) {
		if spaced.WriteRune(r); unicode.Is(unicode.Han, r) {
			spaced.WriteByte(' ')
		}
	}
	words := strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		words = []string{text}
	}

	v := make(embedder.Vector, cmp.Or(w.Dimensions, 64))
	for _, word := range words {
		h := fnv.New64a()
		h.Write([]byte(cmp.Or(synonyms[word], word)))
		random := rand.NewPCG(h.Sum64(), w.Seed)
		for i := range v {
			v[i] += float32(int32(random.Uint64())) / math.MaxInt32
		}
	}
	length := float32(math.Sqrt(float64(simd.Dot(v, v))))
	for i := range v {
		v[i] /= length
	}
	return v, nil
}
