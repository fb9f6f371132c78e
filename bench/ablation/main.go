// Command ablation measures evidence recall@10 under changes to the ranking, the
// request and the data, on the embedded stores with the local models.
//
//	go run ./bench/ablation FOLDER...
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"text/tabwriter"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/dataset"
	"github.com/stemma-memory/stemma/bench/internal/lab"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/service"
)

func main() {
	model := flag.String("model", "", "the local embedder, if not the default")
	rerank := flag.Bool("rerank", false, "measure the reranker too, which takes about a second a question")
	if flag.Parse(); flag.NArg() == 0 {
		log.Fatal("usage: ablation [-model NAME] [-rerank] FOLDER...")
	}
	chosen := slices.DeleteFunc(variants(), func(v variant) bool { return v.request.Rerank && !*rerank })
	if err := run(*model, chosen, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(model string, variants []variant, folders []string) (err error) {
	rows := [][]string{{"recall@10 on sqlite and the embedded index"}}
	for _, v := range variants {
		rows = append(rows, []string{v.name})
	}
	for _, folder := range folders {
		set, err := dataset.Read(folder)
		if err != nil {
			return err
		}
		figures, err := measureSet(model, variants, set)
		if err != nil {
			return err
		}
		rows[0] = append(rows[0], set.Name)
		for i, figure := range figures {
			rows[i+1] = append(rows[i+1], fmt.Sprintf("%.3f", figure))
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for _, cell := range row {
			fmt.Fprint(table, cell, "\t")
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}

func measureSet(model string, variants []variant, set dataset.Set) (figures []float64, err error) {
	l, err := lab.Open(model)
	if err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(err, l.Close()) }()
	err = l.Run(nil, func(ctx context.Context, s *service.Service) error { return lab.Load(ctx, s, set.Memories, true) })
	for i := 0; i < len(variants) && err == nil; i++ {
		v, data := variants[i], set
		err = l.Run(func(c *service.Config) { v.configure(c, set) }, func(ctx context.Context, s *service.Service) error {
			if v.change != nil {
				data = copyOf(v.change(set), fmt.Sprint("variant", i, "-"))
				if err := lab.Load(ctx, s, data.Memories, false); err != nil {
					return err
				}
			}
			figure, err := v.measure(ctx, s, data)
			figures = append(figures, figure)
			return err
		})
	}
	return figures, err
}

// copyOf moves a set into namespaces of its own.
func copyOf(set dataset.Set, prefix string) dataset.Set {
	set.Memories = lists.Map(set.Memories, func(m dataset.Memory) dataset.Memory { m.Namespace = prefix + m.Namespace; return m })
	set.Questions = lists.Map(set.Questions, func(q dataset.Question) dataset.Question { q.Namespace = prefix + q.Namespace; return q })
	return set
}

// measure returns the mean recall@10, or for off-topic questions the share that have no hit.
func (v variant) measure(ctx context.Context, s *service.Service, set dataset.Set) (float64, error) {
	questions := set.Questions
	if v.offTopic != nil {
		questions = set.Everywhere(v.offTopic)
	}
	sum := 0.0
	for _, q := range questions {
		request := v.request
		request.Query, request.Limit, request.Touch = q.Query, cmp.Or(request.Limit, new(10)), new(false)
		result, err := s.Recall.Search(ctx, q.Namespace, request)
		switch {
		case err != nil:
			return 0, err
		case slices.Contains(result.Degraded, "reranker"):
			return 0, fmt.Errorf("%s: the reranker did not answer", set.Name)
		case v.offTopic == nil:
			sum += q.Recall(lists.Map(result.Hits, func(h api.Hit) string { return h.Memory.ID }), 10)
		case len(result.Hits) == 0:
			sum++
		}
	}
	return sum / float64(len(questions)), nil
}
