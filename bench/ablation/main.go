// Command ablation measures what each part of the ranking adds to evidence
// recall@10, on the embedded stores with the local model.
//
//	go run ./bench/ablation FOLDER...
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"log/slog"
	"os"
	"slices"
	"sync"
	"text/tabwriter"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/dataset"
	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/embedder/local"
	"github.com/stemma-memory/stemma/graphrepo/sqlite"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service"
	"github.com/stemma-memory/stemma/vectorrepo/embedded"
)

type variant struct {
	name            string
	without         service.Ablation
	expand, noModel bool
}

// The one without a model comes last, because it drops the vectors.
var variants = []variant{
	{name: "defaults"},
	{name: "with expand", expand: true},
	{name: "without dates", without: service.Ablation{Dates: true}},
	{name: "without neighbours", without: service.Ablation{Neighbours: true}},
	{name: "without either", without: service.Ablation{Neighbours: true, Dates: true}},
	{name: "meaning alone", without: service.Ablation{Keywords: true, Neighbours: true, Dates: true}},
	{name: "keywords alone", without: service.Ablation{Dates: true}, noModel: true},
}

// remembering embeds each query once for all variants.
type remembering struct {
	embedder.Embedder
	queries sync.Map
}

func (r *remembering) Query(ctx context.Context, text string) (embedder.Vector, error) {
	if v, ok := r.queries.Load(text); ok {
		return v.(embedder.Vector), nil
	}
	v, err := r.Embedder.Query(ctx, text)
	if err == nil {
		r.queries.Store(text, v)
	}
	return v, err
}

func main() {
	name := flag.String("model", "", "the local model, if not the default")
	if flag.Parse(); flag.NArg() == 0 {
		log.Fatal("usage: ablation [-model NAME] FOLDER...")
	}
	if err := run(&remembering{Embedder: local.New(local.Options{Model: *name})}, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(model embedder.Embedder, folders []string) error {
	dir, err := os.MkdirTemp("", "stemma-ablation-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer table.Flush()

	sets := make([]dataset.Set, len(folders))
	fmt.Fprint(table, "recall@10 on sqlite and the embedded index")
	for i, folder := range folders {
		if sets[i], err = dataset.Read(folder); err != nil {
			return err
		}
		fmt.Fprint(table, "\t", sets[i].Name)
	}
	for i, v := range variants {
		fmt.Fprint(table, "\n", v.name)
		err := withService(dir, model, v, func(ctx context.Context, s *service.Service) error {
			for _, set := range sets {
				if i == 0 {
					if err := load(ctx, s, set); err != nil {
						return err
					}
				}
				recall, err := measure(ctx, s, set, v.expand)
				if fmt.Fprintf(table, "\t%.3f", recall); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	fmt.Fprintln(table)
	return nil
}

func withService(dir string, model embedder.Embedder, v variant, do func(context.Context, *service.Service) error) error {
	graph, err := sqlite.Open(dir)
	if err != nil {
		return err
	}
	defer graph.Close()
	index, err := embedded.Open(dir)
	if err != nil {
		return err
	}
	defer index.Close()
	if v.noModel {
		model = nil
	}
	s := service.New(service.Config{
		Graph: graph, Index: index, Embedder: model, Policy: memory.DefaultPolicy, Without: v.without, Logger: slog.New(slog.DiscardHandler),
	})
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- s.Run(ctx) }()
	err = do(ctx, s)
	cancel()
	return errors.Join(err, <-ended)
}

// load extracts entities too, which only expand looks at.
func load(ctx context.Context, s *service.Service, set dataset.Set) error {
	bodies := map[string][]api.Statement{}
	for _, m := range set.Memories {
		body := m.Body()
		body.Extract = true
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

func measure(ctx context.Context, s *service.Service, set dataset.Set, expand bool) (float64, error) {
	sum := 0.0
	for _, q := range set.Questions {
		result, err := s.Recall.Search(ctx, q.Namespace, api.Search{Query: q.Query, Limit: new(10), ConfidenceWeight: new(0.0), Touch: new(false), Expand: expand})
		if err != nil {
			return 0, err
		}
		var ids []string
		for _, hit := range result.Hits {
			ids = append(ids, hit.Memory.ID)
		}
		sum += q.Recall(ids, 10)
	}
	return sum / float64(len(set.Questions)), nil
}
