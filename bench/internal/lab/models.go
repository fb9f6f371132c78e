package lab

import (
	"context"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/embedder/local"
	"github.com/stemma-memory/stemma/reranker"
	localreranker "github.com/stemma-memory/stemma/reranker/local"
)

// Models are the local ones, behind a cache that is kept in the user's cache folder as stemma/lab.gob.
type Models struct {
	Embedder embedder.Embedder
	Reranker reranker.Reranker

	path  string
	mu    sync.Mutex
	known map[key][]embedder.Vector
}

type key [sha256.Size]byte

func openModels(name string) (*Models, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	m := &Models{path: filepath.Join(cache, "stemma", "lab.gob"), known: map[key][]embedder.Vector{}}
	m.Embedder = cachedEmbedder{local.New(local.Options{Model: name}), m}
	m.Reranker = cachedReranker{localreranker.New(localreranker.Options{}), m}
	if err := m.Embedder.Load(context.Background()); err != nil {
		return nil, err
	}
	return m, m.read()
}

func (m *Models) read() error {
	file, err := os.Open(m.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	return gob.NewDecoder(file).Decode(&m.known)
}

// save keeps what another run has saved meanwhile.
func (m *Models) save() error {
	if err := errors.Join(m.read(), os.MkdirAll(filepath.Dir(m.path), 0o755)); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(m.path), "lab-")
	if err != nil {
		return err
	}
	if err := errors.Join(gob.NewEncoder(file).Encode(m.known), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), m.path)
}

// cached returns the result of a job for each text, and computes those that it lacks.
func (m *Models) cached(job string, texts []string, compute func([]string) ([][]embedder.Vector, error)) ([][]embedder.Vector, error) {
	keyOf := func(text string) key { return sha256.Sum256([]byte(job + "\x00" + text)) }
	results := make([][]embedder.Vector, len(texts))
	var places []int
	var missing []string
	m.mu.Lock()
	for i, text := range texts {
		if results[i] = m.known[keyOf(text)]; results[i] == nil {
			places, missing = append(places, i), append(missing, text)
		}
	}
	m.mu.Unlock()
	if len(missing) == 0 {
		return results, nil
	}
	computed, err := compute(missing)
	if err != nil {
		return nil, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for n, i := range places {
		results[i], m.known[keyOf(texts[i])] = computed[n], computed[n]
	}
	return results, nil
}

type cachedEmbedder struct {
	embedder.Embedder
	models *Models
}

func (c cachedEmbedder) Documents(ctx context.Context, texts []string) ([][]embedder.Vector, error) {
	return c.models.cached(c.Name()+" document", texts, func(texts []string) ([][]embedder.Vector, error) { return c.Embedder.Documents(ctx, texts) })
}

func (c cachedEmbedder) Query(ctx context.Context, text string) (embedder.Vector, error) {
	vectors, err := c.models.cached(c.Name()+" query", []string{text}, func([]string) ([][]embedder.Vector, error) {
		v, err := c.Embedder.Query(ctx, text)
		return [][]embedder.Vector{{v}}, err
	})
	if err != nil {
		return nil, err
	}
	return vectors[0][0], nil
}

type cachedReranker struct {
	reranker.Reranker
	models *Models
}

// Score keeps each score as a vector of one number.
func (c cachedReranker) Score(ctx context.Context, query string, texts []string) ([]float64, error) {
	vectors, err := c.models.cached(c.Name()+" "+query, texts, func(texts []string) (vectors [][]embedder.Vector, err error) {
		scores, err := c.Reranker.Score(ctx, query, texts)
		for _, score := range scores {
			vectors = append(vectors, []embedder.Vector{{float32(score)}})
		}
		return vectors, err
	})
	scores := make([]float64, len(vectors))
	for i, v := range vectors {
		scores[i] = float64(v[0][0])
	}
	return scores, err
}
