//go:build unix

package main

import (
	"context"
	"encoding/json"
	"os"

	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/embedder/local"
	localreranker "github.com/stemma-memory/stemma/reranker/local"
)

type request struct {
	Query string   `json:"query"` // for the reranker
	Texts []string `json:"texts"`
	Batch bool     `json:"batch"` // one call of Documents, rather than a Query for each text
}

type reply struct {
	Tokens  [][]int32         `json:"tokens"`
	Vectors []embedder.Vector `json:"vectors"`
	Scores  []float64         `json:"scores"`
	Seconds float64           `json:"seconds"` // of processor time, with tokenizing
}

// serve loads a model, and then answers each line of standard input with a line of standard output.
func serve(ctx context.Context, load func(context.Context) error, answer func(request) (reply, error)) error {
	if err := load(ctx); err != nil {
		return err
	}
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for in.More() {
		var req request
		if err := in.Decode(&req); err != nil {
			return err
		}
		rep, err := answer(req)
		if err != nil {
			return err
		}
		if err := out.Encode(rep); err != nil {
			return err
		}
	}
	return nil
}

func serveEmbedder(ctx context.Context, engine *local.Embedder) error {
	return serve(ctx, engine.Load, func(req request) (rep reply, err error) {
		start := cpuTime()
		if rep.Vectors, err = embed(ctx, engine, req); err != nil {
			return rep, err
		}
		rep.Seconds = (cpuTime() - start).Seconds()
		rep.Tokens, err = tokens(req.Texts, engine.Tokens)
		return rep, err
	})
}

func serveReranker(ctx context.Context, engine *localreranker.Reranker) error {
	return serve(ctx, engine.Load, func(req request) (rep reply, err error) {
		start := cpuTime()
		if rep.Scores, err = engine.Score(ctx, req.Query, req.Texts); err != nil {
			return rep, err
		}
		rep.Seconds = (cpuTime() - start).Seconds()
		rep.Tokens, err = tokens(req.Texts, func(text string) ([]int32, error) { return engine.Tokens(req.Query, text) })
		return rep, err
	})
}

func tokens(texts []string, tokenize func(string) ([]int32, error)) (all [][]int32, err error) {
	all = make([][]int32, len(texts))
	for i, text := range texts {
		if all[i], err = tokenize(text); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func embed(ctx context.Context, engine *local.Embedder, req request) ([]embedder.Vector, error) {
	var vectors []embedder.Vector
	if req.Batch {
		documents, err := engine.Documents(ctx, req.Texts)
		for _, parts := range documents {
			vectors = append(vectors, parts[0])
		}
		return vectors, err
	}
	for _, text := range req.Texts {
		vector, err := engine.Query(ctx, text)
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, vector)
	}
	return vectors, nil
}
