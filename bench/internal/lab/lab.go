// Package lab runs the service inside a benchmark's process, on the embedded
// stores, and keeps what the models compute so that a second run is quick.
package lab

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/dataset"
	"github.com/stemma-memory/stemma/graphrepo/sqlite"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service"
	"github.com/stemma-memory/stemma/vectorrepo/embedded"
)

// Lab is a data folder that lasts until Close, with the models.
type Lab struct {
	*Models
	dir string
}

// Open makes an empty lab. Its models are the default ones, unless embedder names another.
func Open(embedder string) (*Lab, error) {
	models, err := openModels(embedder)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "stemma-lab-")
	return &Lab{Models: models, dir: dir}, err
}

// Close removes the data and saves what the models have computed.
func (l *Lab) Close() error { return errors.Join(os.RemoveAll(l.dir), l.save()) }

// Run starts a service on the lab's data, with the settings that adjust leaves, for as long as do takes.
func (l *Lab) Run(adjust func(*service.Config), do func(context.Context, *service.Service) error) error {
	graph, err := sqlite.Open(l.dir)
	if err != nil {
		return err
	}
	defer graph.Close()
	index, err := embedded.Open(l.dir)
	if err != nil {
		return err
	}
	defer index.Close()
	config := service.Config{
		Graph: graph, Index: index, Embedder: l.Embedder, Reranker: l.Reranker, Policy: memory.DefaultPolicy, Logger: slog.New(slog.DiscardHandler),
	}
	if adjust != nil {
		adjust(&config)
	}
	s := service.New(config)
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- s.Run(ctx) }()
	err = do(ctx, s)
	cancel()
	return errors.Join(err, <-ended)
}

// KeywordsAlone takes the embedder away, and with it the lab's vectors.
func KeywordsAlone(c *service.Config) { c.Embedder = nil }

// Load stores memories. With extract, it finds their entities too, which only expand looks at.
func Load(ctx context.Context, s *service.Service, memories []dataset.Memory, extract bool) error {
	bodies := map[string][]api.Statement{}
	for _, m := range memories {
		body := m.Body()
		body.Extract = extract
		bodies[m.Namespace] = append(bodies[m.Namespace], body)
	}
	for namespace, statements := range bodies {
		for batch := range slices.Chunk(statements, 100) {
			result, err := s.Remember.Batch(ctx, namespace, api.Batch{Memories: batch})
			if err != nil {
				return err
			}
			if slices.ContainsFunc(result.Items, func(m api.Memory) bool { return !m.Indexed }) {
				return errors.New("a memory was not indexed; check that the model can be loaded")
			}
		}
	}
	return nil
}
