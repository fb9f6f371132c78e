// Command fit fits the weights of package ranking to retrieval sets. It prints
// the recall@10 of each set under weights that were fitted without it, and what
// each signal adds to that.
//
//	go run ./bench/fit -write ranking/weights.json FOLDER...
package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"log"
	"os"
	"text/tabwriter"

	"github.com/stemma-memory/stemma/bench/internal/dataset"
	"github.com/stemma-memory/stemma/bench/internal/lab"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/ranking"
)

func main() {
	path := flag.String("write", "", "the file for the weights")
	signals := flag.Bool("signals", false, "also fit without each signal in turn")
	questions := flag.Int("rerank", 50, "the questions of each set on which the reranker's weight is fitted; 0 keeps it")
	if flag.Parse(); flag.NArg() < 2 {
		log.Fatal("usage: fit [-write FILE] [-signals] [-rerank N] FOLDER FOLDER...")
	}
	if err := run(flag.Args(), *path, *signals, *questions); err != nil {
		log.Fatal(err)
	}
}

func run(folders []string, path string, signals bool, questions int) (err error) {
	sets := make([]dataset.Set, len(folders))
	for i, folder := range folders {
		if sets[i], err = dataset.Read(folder); err != nil {
			return err
		}
	}
	l, err := lab.Open("")
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, l.Close()) }()
	full, keywords, err := collect(l, sets)
	if err != nil {
		return err
	}

	out := report{tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)}
	defer out.Flush()
	model := *ranking.Default()
	model.Full, model.Keywords = fitProfile(full), fitProfile(keywords)
	out.profile("with the model", full, &model, signals)
	if questions > 0 {
		read, err := rerank(&model, l.Reranker, full.sets, questions)
		if err != nil {
			return err
		}
		fitReranker(&model, read)
		out.row("questions reranked", "%.0f", lists.Map(read, func(samples []reranked) float64 { return float64(len(samples)) }))
		out.row("gain on those", "%+.3f", lists.Map(read, func(samples []reranked) float64 { return rerankerGain(&model, samples) }))
	}
	out.profile("keywords alone", keywords, &model, false)
	if path == "" {
		return nil
	}
	weights, err := json.MarshalIndent(model, "", "  ")
	return cmp.Or(err, os.WriteFile(path, append(weights, '\n'), 0o644))
}
